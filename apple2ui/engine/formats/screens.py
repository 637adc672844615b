"""Our own screen, as Ctrl+C or `--keys` prints it, read back as a position."""

import re
from itertools import product
from typing import NamedTuple

from apple2ui.engine.formats.blanks import blank_beside_covered, framed_rows
from apple2ui.engine.formats.lines import WORD, Lines
from apple2ui.errors import InputError

_COLUMNS, _ROWS = 40, 24
_LONGEST_TEXT = 20_000
_COUNTERS = re.compile(r" *MINES (?P<left>\d{3})  SQUARES (?P<covered>\d{3})  TIME [\d:]+ *")
_SMILEY = re.compile(r" *MINES (?P<left>-?\d{2,3}) +[:8]-[()|] +TIME [\d.]+ *")
_FLAGS = re.compile(r" *FLAGS (?P<left>-?\d{1,3})     TIME \d+ *")
_SHAPE = re.compile(r".{13} {1,4}MINES -?\d{1,3} {8,13}\d\d:\d\d *")
_LABELLED = re.compile(r" *([A-R]) (.+) \1 *")
_ENDED = re.compile(r"YOU WIN|BOOM|ABORTED|8-\)|:-\(")
_COUNTER_ROLLS_AT = 1000
_UNRULED_HEIGHTS = range(19, 23)
_WIDEST_DOUBLED = 20
_NARROW = {**{symbol: symbol for symbol in ":#.12345678"}, " ": "."}
_WIDE = {"[]": ":", "::": ":", "??": ":", "##": "#", **{f" {s}": _NARROW[s] for s in " .12345678"}}


class Screenful(NamedTuple):
    """A field in a position's symbols, and its total of mines."""

    rows: Lines
    mine_count: int


def is_screen(text: str) -> bool:
    return _status_line(text) is not None


def read_screen(text: str) -> Screenful | None:
    """None if the text is not the screen of a game."""
    found = _status_line(text)
    if not found:
        return None
    number, status = found
    if status.re is _SHAPE:
        raise InputError(
            f"line {number}: a shape's screen does not tell its scenery from its field"
        )
    lines = list(enumerate(text.splitlines(), 1))
    top = number - _ROWS if status.re is _COUNTERS else number - 1
    screen = lines[max(top, 0) : top + _ROWS]
    _require_a_game_in_play(screen)
    if status.re is _COUNTERS:
        rows = _counted_field(screen, int(status["covered"]))
    else:
        rows = _smiley_field(screen) if status.re is _SMILEY else _labelled_field(screen)
    marks = sum(row.count("#") for _, row in rows)
    return Screenful(rows, (int(status["left"]) + marks) % _COUNTER_ROLLS_AT)


def _status_line(text: str) -> tuple[int, re.Match[str]] | None:
    lines = text.splitlines() if len(text) <= _LONGEST_TEXT else []
    found = [
        (number, status)
        for number, line in enumerate(lines, 1)
        for pattern in (_COUNTERS, _SMILEY, _FLAGS, _SHAPE)
        if len(line) <= 2 * _COLUMNS and (status := pattern.fullmatch(line))
    ]
    if len(found) > 1:
        raise InputError(f"line {found[1][0]}: a second screen; give one at a time")
    return found[0] if found else None


def _require_a_game_in_play(screen: Lines) -> None:
    for number, line in screen:
        if "RESUME" in line:
            raise InputError(f"line {number}: the game is paused, which hides its field")
        if _ENDED.search(line):
            raise InputError(f"line {number}: the game is over; `minefield review` judges it")


def _require_all_of(screen: Lines) -> None:
    if len(screen) < _ROWS or not screen[0][1].strip() or not screen[-1][1].strip():
        raise InputError(f"line {screen[0][0]}: the screen is not whole; copy all {_ROWS} lines")


def _counted_field(screen: Lines, covered: int) -> Lines:
    """The classic game's or the sequel's, whose count of covered squares checks the reading."""
    if framed := framed_rows(screen):
        rows = _squares(framed, _NARROW)
    else:
        _require_all_of(screen)
        is_sequel = "N=NEW" in screen[0][1]
        rows = _squares(_stripped(screen[2:21]) if is_sequel else _full_width(screen), _NARROW)
    if (shown := sum(row.count(":") + row.count("#") for _, row in rows)) != covered:
        raise InputError(
            f"line {screen[-1][0]} counts {covered} covered squares, but the screen shows {shown}"
        )
    return rows


def _full_width(screen: Lines) -> Lines:
    """A classic field too wide for sides, and perhaps too tall for rules above and below."""
    rules = [at for at, (_, line) in enumerate(screen) if line.startswith("-" * (_COLUMNS - 1))]
    if len(rules) > 1:
        width = len(screen[rules[0]][1].rstrip())
        return [(n, line.rstrip().ljust(width)) for n, line in screen[rules[0] + 1 : rules[-1]]]
    drawn = [(n, line) for n, line in screen[1:-1] if line.strip() and not WORD.search(line)]
    _squares(drawn, _NARROW)
    fits = []
    for width, height in product((_COLUMNS - 1, _COLUMNS), _UNRULED_HEIGHTS):
        lines = screen[(_ROWS - height) // 2 :][:height]
        rows = [(number, line.rstrip().ljust(width)) for number, line in lines]
        holds_all = set(drawn) == {(n, line) for n, line in lines if line.strip()}
        if holds_all and all(len(row) == width for _, row in rows):
            fits.append(rows)
    if len(fits) > 1:
        # A wrong mark can stand beside an empty square, so this only chooses between sizes.
        fits = [rows for rows in fits if not _has_false_edge(rows)]
    if len(fits) != 1:
        raise InputError(
            f"line {screen[1][0]}: this field has no frame, and its blanks hide where it ends"
        )
    return fits[0]


def _has_false_edge(rows: Lines) -> bool:
    last_columns = [(number, row[-2:]) for number, row in rows]
    edges = [
        (rows[0][1], rows[:2]),
        (rows[-1][1], rows[-2:]),
        ("".join(row[-1] for _, row in rows), last_columns),
    ]
    return any(edge.isspace() and blank_beside_covered(strip) for edge, strip in edges)


def _smiley_field(screen: Lines) -> Lines:
    _require_all_of(screen)
    rows = _stripped(screen[2:20])
    if any(len(row) <= _WIDEST_DOUBLED or "[" in row or " " in row for _, row in rows):
        return _squares([(n, " " * (len(row) % 2) + row) for n, row in rows], _WIDE)
    return _squares(rows, _NARROW | {"?": ":"})


def _labelled_field(screen: Lines) -> Lines:
    _require_all_of(screen)
    rows = []
    for number, line in screen[3:21]:
        if labelled := _LABELLED.fullmatch(line[: 2 * _COLUMNS]):
            rows.append((number, labelled[2]))
        elif line.strip(" .!0123456789"):
            raise InputError(f"line {number}: a row needs its letter at both ends")
    has_ruler = any("!...!" in line for _, line in screen)
    return _squares(rows, _NARROW if has_ruler else _WIDE)


def _stripped(lines: Lines) -> Lines:
    return [(number, line.strip()) for number, line in lines if line.strip()]


def _squares(rows: Lines, faces: dict[str, str]) -> Lines:
    pitch = len(next(iter(faces)))
    read = []
    for number, row in rows:
        cells = [row[at : at + pitch] for at in range(0, len(row), pitch)]
        if strays := [cell for cell in cells if cell not in faces]:
            raise InputError(
                f"line {number}: {strays[0].strip()!r} hides a square; "
                "copy the screen without the coach's signs"
            )
        read.append((number, "".join(faces[cell] for cell in cells)))
    return read
