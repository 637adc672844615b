"""These parts only show something: headings, words, figures, pictures and the row of keys."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box
from apple2ui.machine.sprites import DOTS_A_PIXEL, Sprite, illustration
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.commands import Command
from apple2ui.ui.layout import Part, Row, Stack

MOST_KEYS = 5
CARD_COLORS = (Color.GREEN, Color.ORANGE, Color.PINK)
_KEYS_APART = range(14, 29)
_FIXED_PITCH = 10  # dots to each character of a diagram
_AFTER_A_NAME = 14  # dots, before a rule or a bar


class Heading(Part):
    """Shows the screen's name across its top."""

    def __init__(self, text: str) -> None:
        self._text = text

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.heading_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.heading(box, self._text)


class Line(Part):
    """Shows one line, with words at its left and perhaps its right. The left is cut to fit."""

    def __init__(
        self, left: str, right: str = "", *, align: Align = Align.LEFT, color: Color = Color.WHITE
    ) -> None:
        self._left, self._right, self._align, self._color = left, right, align, color

    def width(self, canvas: Canvas) -> int:
        return canvas.width_of(f"{self._left}  {self._right}".rstrip())

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box, room = canvas.line(box, 0), box.width
        if self._right:
            canvas.write(box, self._right, Align.RIGHT, self._color)
            room -= canvas.width_of(f" {self._right}")
        canvas.write(box, canvas.fitted(self._left, room), self._align, self._color)


class Words(Part):
    """Shows running text, wrapped to fit. A click on it may give a command."""

    def __init__(
        self,
        text: str,
        *,
        align: Align = Align.LEFT,
        color: Color = Color.WHITE,
        command: Command | None = None,
    ) -> None:
        self._text = text
        self._align, self._color, self._command = align, color, command
        self.is_flush_left = align is Align.LEFT

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(len(canvas.wrapped(self._text, width)))

    def draw(self, canvas: Canvas, box: Box) -> None:
        with canvas.screen.transcript.saying(" ".join(self._text.split())):
            for number, line in enumerate(canvas.wrapped(self._text, box.width)):
                canvas.write(canvas.line(box, number), line, self._align, self._color)
        if self._command:
            canvas.small_target(box, canvas.screen.button_for(self._command))


class Diagram(Part):
    """Shows lines whose characters must stand under one another, even in proportional letters.

    Whatever follows a line's last three spaces is a caption, and is written as ordinary text.
    """

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(len(self._lines))

    def draw(self, canvas: Canvas, box: Box) -> None:
        pitch = max(_FIXED_PITCH, canvas.grain.x)
        for number, line in enumerate(self._lines):
            drawing, _, words = line.rstrip().rpartition("   ")
            place = canvas.line(box, number)
            for column, char in enumerate(drawing):
                if char != " ":
                    canvas.write(place.cut(column * pitch, pitch), char, Align.CENTRE)
            canvas.write(place.cut((len(drawing) + 3) * pitch), words)


def prose(text: str) -> Part:
    """Make parts from paragraphs between blank lines. An indented paragraph is a `Diagram`."""
    blocks = (list(lines) for is_text, lines in groupby(text.splitlines(), bool) if is_text)
    return Stack(*(Diagram(b) if b[0].startswith(" ") else Words(" ".join(b)) for b in blocks))


class Large(Part):
    """Shows a few words so that they stand out."""

    def __init__(self, text: str, color: Color, align: Align = Align.CENTRE) -> None:
        self._text, self._color, self._align = text, color, align

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.large_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.large(box, self._text, self._color, self._align)


class Framed(Part):
    """Puts a coloured frame round another part."""

    def __init__(self, part: Part, color: Color) -> None:
        self._part, self._color = part, color

    def width(self, canvas: Canvas) -> int:
        return self._part.width(canvas) + 2 * canvas.grain.x

    def height(self, canvas: Canvas, width: int) -> int:
        return self._part.height(canvas, width) + 2 * canvas.padding

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.frame(box, self._color)
        self._part.draw(canvas, box.grown(-3 * canvas.padding, -canvas.padding))


def figures(*named: tuple[str, str]) -> Part:
    """Make a row of three large figures, each above its name, from (figure, name) pairs."""
    cards = (
        Framed(Stack(Large(figure, color), Line(name, align=Align.CENTRE, color=Color.GREY)), color)
        for (figure, name), color in zip(named, CARD_COLORS, strict=True)
    )
    return Row(*cards)


class Section(Part):
    """Names what follows, with a rule after the name."""

    def __init__(self, text: str) -> None:
        self._text = text

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        words = canvas.write(box, self._text, color=Color.GREY)
        canvas.rule(words._replace(width=box.width).cut(words.width + _AFTER_A_NAME))


class Meter(Part):
    """Shows a bar that is filled to some share of its length, after an optional name."""

    def __init__(self, share: float, color: Color, name: str = "") -> None:
        self._share, self._color, self._name = share, color, name

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.height_of(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        name = canvas.fitted(self._name, box.width // 2)
        canvas.write(box, name)
        bar = box.cut(canvas.width_of(name) + _AFTER_A_NAME) if name else box
        canvas.meter(bar, self._share, self._color)


class Picture(Part):
    """Shows a drawing from a file. On the text page it takes no room."""

    def __init__(self, path: Path, align: Align = Align.CENTRE, *, grows: bool = False) -> None:
        """With `grows`, the drawing is doubled on an upright screen, which has height to spare."""
        self._path, self._align, self._grows = path, align, grows

    def width(self, canvas: Canvas) -> int:
        return self._drawing(canvas.bitmap).width if canvas.bitmap else 0

    def height(self, canvas: Canvas, width: int) -> int:
        return self._drawing(canvas.bitmap).height if canvas.bitmap else 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        if bitmap := canvas.bitmap:
            left = canvas.placed(box, self.width(canvas), self._align).x
            bitmap.put_rows(left - left % canvas.grain.x, box.y, self._drawing(bitmap).rows)

    def _drawing(self, bitmap: Bitmap) -> Sprite:
        drawing = illustration(self._path, in_color=bitmap.in_color)
        if self._grows and bitmap.glass.is_upright:
            return drawing.stretched(2 * drawing.width, 2 * drawing.height, DOTS_A_PIXEL)
        return drawing


class Illustrated(Part):
    """Puts a drawing at the left of another part. The text page shows only that part."""

    _APART = 12

    def __init__(self, path: Path, part: Part) -> None:
        self._picture, self._part = Picture(path, Align.LEFT, grows=True), part

    def height(self, canvas: Canvas, width: int) -> int:
        beside = self._part.height(canvas, width - self._indent(canvas))
        return max(self._picture.height(canvas, width), beside)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self._picture.draw(canvas, box)
        self._part.draw(canvas, box.cut(self._indent(canvas)))

    def _indent(self, canvas: Canvas) -> int:
        return self._picture.width(canvas) + self._APART if canvas.bitmap else 0


class Keys(Part):
    """Shows the chief keys that work just now, as buttons. F1 lists the rest."""

    def __init__(self, *commands: Command | None, buttons: Sequence[Command] | None = None) -> None:
        """If the `commands` do not all fit, the last is kept and those before it are dropped.

        On a touch screen they go in the bar of buttons instead. Give `buttons` if the bar should
        have different ones.
        """
        self._commands, self._buttons = commands, buttons

    def buttons(self) -> Sequence[Command]:
        if self._buttons is not None:
            return self._buttons
        return [command for command in self._commands if command and not command.needs_cursor]

    def height(self, canvas: Canvas, width: int) -> int:
        return 0 if canvas.glass.finger else len(self._rows(canvas, width)) * canvas.key_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        for number, row in enumerate(self._rows(canvas, box.width)):
            spare = box.width - sum(row.values())
            apart = min(spare // max(len(row) - 1, 1), _KEYS_APART[-1])
            apart -= apart % canvas.grain.x
            line = Box(box.x, box.y + number * canvas.key_height, box.width, canvas.key_height)
            line = canvas.placed(line, sum(row.values()) + apart * (len(row) - 1), Align.CENTRE)
            for command, width in row.items():
                canvas.key(line.cut(0, width), *canvas.screen.legend_of(command))
                canvas.screen.add_button(line.cut(0, width).grown(apart // 2, 0), command)
                line = line.cut(width + apart)

    def _rows(self, canvas: Canvas, width: int) -> list[dict[Command, int]]:
        """Arrange the keys that fit in rows, with their widths. Only text may take two rows."""
        offered = canvas.screen.commands()
        listed = [command for command in self._commands if command and command in offered]
        widths = {c: canvas.key_width(*canvas.screen.legend_of(c)) for c in listed}

        def fits(row: Iterable[Command]) -> bool:
            return (
                sum(widths[command] + _KEYS_APART[0] for command in row) <= width + _KEYS_APART[0]
            )

        while True:
            half = (len(listed) + 1) // 2
            rows = [listed] if fits(listed) or canvas.bitmap else [listed[:half], listed[half:]]
            if len(listed) <= MOST_KEYS and all(map(fits, rows)):
                return [{command: widths[command] for command in row} for row in rows if row]
            del listed[-2]  # the last key is kept
