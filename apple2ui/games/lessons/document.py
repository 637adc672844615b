"""Lays out for the screen a plain text with boards in it. docs/files.md gives the format."""

import difflib
import re
import textwrap
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import layout_from
from apple2ui.errors import InputError
from apple2ui.games.mines.levels import LEVELS
from apple2ui.play.catalog import CUSTOM_SIZES, custom_mines
from apple2ui.text import to_ascii

TEXT_WIDTH = 38
MOST_BOARDS = 200
COURSE_PLACES = [f"board {number} of 9849aac3" for number in range(1, 9)]
"""Versions 1 and 2 of the records came with another text. Its saved games may wait here."""

_BOARD_LINE = re.compile(r"\s*@\s*board(?![a-z]) *[:=]?(.*)", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[^a-z@]*@ *([a-z]+)")
_BOARD_AT_END = re.compile(
    rf"@ ?board[ :]+({'|'.join(LEVELS)}|\d+ ?[x*] ?\d+[ ,]+\d+|[*.osxm]+(/[*.osxm]+)+)[`*]*$"
)
_OTHER_MINES = str.maketrans("XM", "**")
_SIZE = re.compile(r"([0-9]{1,9}) *[X*] *([0-9]{1,9})[ ,]+(?:WITH +)?([0-9]{1,9})(?: +MINES?)?")
_KEEPS_ITS_LINE = re.compile(r"\s|[-*] |[0-9]+[.)] ")
_wrap = textwrap.TextWrapper(TEXT_WIDTH, break_on_hyphens=False).wrap
_USAGE = "write @board, then beginner, advanced, expert, size and mines (12x8 15) or rows (.*/oo)"


class LessonLine(NamedTuple):
    """Holds one row of the text, wrapped to fit the screen."""

    text: str
    heading: bool = False


class Element(NamedTuple):
    """Places a board inside the text."""

    field: Field
    top: int
    """The line that its first row lies on. Its dotted frame takes one above and one below."""


class LessonText(NamedTuple):
    """Holds a text that is laid out, with blank lines where its boards lie."""

    lines: list[LessonLine]
    elements: list[Element]


def sample() -> LessonText:
    return read_document(
        Path(__file__).with_name("sample.txt").read_text(encoding="ascii"), "sample"
    )


def with_boards(document: LessonText, heading: str, fields: Sequence[Field]) -> LessonText:
    """Return the text with more boards at its end, under a heading."""
    lines, elements = (
        [*document.lines, LessonLine(""), LessonLine(heading, heading=True)],
        [*document.elements],
    )
    for field in fields:
        elements.append(Element(field, len(lines) + 1))
        lines += [LessonLine("")] * (field.grid.height + 2)
    return LessonText(lines, elements) if fields else document


def read_document(text: str, name: str = "") -> LessonText:
    """Lay out a text. Saved games know it by `name`, or else by a fingerprint of its words."""
    lines: list[LessonLine] = []
    elements: list[Element] = []
    paragraph: list[str] = []
    name = name or f"{zlib.crc32(' '.join(text.split()).encode()):08x}"

    def end_paragraph() -> None:
        lines.extend(map(LessonLine, _wrap(" ".join(paragraph))))
        paragraph.clear()

    after_blank = False
    for number, raw in enumerate(text.rstrip().splitlines(), 1):
        line = to_ascii(raw.expandtabs(4)).rstrip()
        board = _BOARD_LINE.fullmatch(line)
        if not board and _is_meant_as_board(line.lower()):
            raise InputError(f"line {number}: a board is a line of its own that starts with @board")
        if board or not line or line.startswith("# ") or _KEEPS_ITS_LINE.match(line):
            end_paragraph()
        if board:
            field = _read_board(board[1].strip().upper(), number, len(elements))
            # With this a saved game finds its board in this same text again.
            place = f"board {len(elements) + 1} of {name}"
            elements.append(Element(field._replace(place=place), len(lines) + 1))
            lines += [LessonLine("")] * (field.grid.height + 2)
        elif line.startswith("# "):
            lines += [LessonLine(part, heading=True) for part in _wrap(line[2:])]
        elif line:
            paragraph.append(line)
        elif lines and not after_blank:
            lines.append(LessonLine(""))
        after_blank = not line
    end_paragraph()
    if not lines:
        raise InputError("the file is empty; it should hold text and @board lines")
    return LessonText(lines, elements)


def _is_meant_as_board(line: str) -> bool:
    """Tell whether @board is misspelt or follows a bullet. A sentence may still mention it."""
    first = _FIRST_WORD.match(line)
    word = first[1] if first else ""
    is_alike = word.startswith("board") or difflib.get_close_matches(word, ["board"], cutoff=0.8)
    return bool(is_alike or _BOARD_AT_END.search(line))


def _read_board(words: str, number: int, index: int) -> Field:
    try:
        if index == MOST_BOARDS:
            raise InputError(f"a text may hold at most {MOST_BOARDS} boards")
        return _field_from(words)
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None


def _field_from(words: str) -> Field:
    """Read the words after @board: a level's name, a size and mines, or drawn rows."""
    widths, heights = CUSTOM_SIZES
    if words.lower() in LEVELS:
        return LEVELS[words.lower()]
    if size := _SIZE.fullmatch(words):
        width, height, mines = map(int, size.groups())
        if width not in widths or height not in heights:
            raise InputError(
                f"a size is from {widths[0]}x{heights[0]} to {widths[-1]}x{heights[-1]}"
            )
        if mines not in (allowed := custom_mines(width, height)):
            raise InputError(f"{width}x{height} takes from 1 to {allowed[-1]} mines")
        return Field.sized(width, height, mines)

    rows = words.replace(" ", "").translate(_OTHER_MINES).split("/")
    if not re.fullmatch(r"[*.OS]+", "".join(rows)):
        raise InputError(_USAGE)
    if len(set(map(len, rows))) > 1:
        raise InputError("every row of a drawn board must be the same length")
    if len(rows[0]) > widths[-1] or len(rows) > heights[-1]:
        raise InputError(f"a board is at most {widths[-1]}x{heights[-1]}")
    layout = layout_from(rows)
    if layout.opened == layout.safe:
        raise InputError("a drawn board needs a safe square (.) that is still covered")
    return Field.given(layout)
