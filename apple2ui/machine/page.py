"""Programs draw on the 40x24 text page, and hosts take snapshots of it, called frames."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from apple2ui.machine.charset import FLASHING, Charset, Style, decode, encode
from apple2ui.machine.colors import PLAIN
from apple2ui.machine.glass import Glass
from apple2ui.machine.keys import Cell

COLUMNS, ROWS = 40, 24
_BLANK = b"\xa0"
_STEADY_CODES = bytes(code for code in range(256) if code not in FLASHING)


class Graphics(NamedTuple):
    """Holds a finished double hi-res picture."""

    bits: bytes
    """A byte for each dot, 0 or 1."""
    color_bytes: bytes | None
    """A byte for each seven dots: 1 if they show as colour. None means all are black and white."""
    glass: Glass


class Frame(NamedTuple):
    """Records the screen at one moment. Equal frames look the same."""

    codes: bytes
    colors: bytes | None
    """None unless the colour page is being shown."""
    charset: Charset
    flash_inverse: bool
    graphics: Graphics | None = None
    """The picture, if the screen is showing one in place of its text."""
    focus: Cell = Cell(0, 0)

    def cells(self) -> Iterator[tuple[str, bool, int]]:
        """Each cell's character, whether it is inverse just now, and its colours."""
        for code, color in zip(self.codes, self.colors or [PLAIN] * len(self.codes), strict=True):
            char, style = decode(code, self.charset)
            yield (
                char,
                self.flash_inverse if style is Style.FLASH else style is Style.INVERSE,
                color,
            )

    def lines(self) -> list[str]:
        text = self.codes.decode("latin-1").translate(_characters(self.charset))
        return [text[start : start + COLUMNS] for start in range(0, len(text), COLUMNS)]


@cache
def _characters(charset: Charset) -> str:
    """List the character of each screen code, in order."""
    return "".join(decode(code, charset)[0] for code in range(256))


class Page:
    """Holds the screen codes and colours of a text screen while it is being drawn."""

    def __init__(
        self, *, lower_case: bool = False, mousetext: bool = False, as_dots: bool = True
    ) -> None:
        self.codes = bytearray(_BLANK * COLUMNS * ROWS)
        self.colors = bytearray([PLAIN]) * (COLUMNS * ROWS)
        self.charset = Charset(lower_case)
        self.focus = Cell(0, 0)
        """The square or the item that is selected."""
        self._has_mousetext = mousetext
        self._as_dots = as_dots
        self._flashed_by_hand: dict[int, int] = {}
        """The normal code of each cell that we flash ourselves, as the alternate set cannot."""

    @property
    def flashes(self) -> bool:
        if self.charset.alternate:
            return bool(self._flashed_by_hand)
        return bool(self.codes.translate(None, _STEADY_CODES))

    @property
    def shows_mousetext(self) -> bool:
        """Whether MouseText's shapes will be seen as drawn. A terminal has only stand-ins."""
        return self.charset.alternate and self._as_dots

    def codes_in_phase(self, inverse: bool) -> bytes:
        """Return the screen codes for the inverse or the normal half of a flash."""
        codes = bytearray(self.codes)
        for place, normal in () if inverse else self._flashed_by_hand.items():
            codes[place] = normal
        return bytes(codes)

    def use_alternate_set(self) -> None:
        """Turn on MouseText, on a machine that has it. Call it before writing."""
        self.charset = self.charset._replace(alternate=self._has_mousetext)

    def drain_color(self) -> None:
        """Make all that has been drawn white on black."""
        self.colors[:] = bytes([PLAIN]) * len(self.colors)

    def write(
        self, column: int, row: int, text: str, style: Style = Style.NORMAL, color: int = PLAIN
    ) -> None:
        self.poke(column, row, encode(text, style, self.charset), bytes([color]) * len(text))
        if style is Style.FLASH and self.charset.alternate and 0 <= row < ROWS:
            for across, normal in enumerate(encode(text, Style.NORMAL, self.charset), column):
                if 0 <= across < COLUMNS:
                    self._flashed_by_hand[row * COLUMNS + across] = normal

    def light_up(self, column: int, row: int, color: int) -> None:
        """Show whatever is in a cell in inverse, and in another colour."""
        if 0 <= column < COLUMNS and 0 <= row < ROWS:
            char, _ = decode(self.codes[row * COLUMNS + column], self.charset)
            self.write(column, row, char, Style.INVERSE, color)

    def centre(self, row: int, text: str, style: Style = Style.NORMAL, color: int = PLAIN) -> None:
        self.write(max(COLUMNS - len(text), 0) // 2, row, text, style, color)

    def poke(self, column: int, row: int, codes: bytes, colors: bytes) -> None:
        """Store a run of screen codes. Whatever falls off the page is dropped."""
        skip, stop = max(-column, 0), min(len(codes), COLUMNS - column)
        if 0 <= row < ROWS and skip < stop:
            place = slice(row * COLUMNS + column + skip, row * COLUMNS + column + stop)
            self.codes[place] = codes[skip:stop]
            self.colors[place] = colors[skip:stop]
            for overwritten in range(place.start, place.stop) if self._flashed_by_hand else ():
                self._flashed_by_hand.pop(overwritten, None)
