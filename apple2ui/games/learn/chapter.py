"""Reads the course's chapters, which are text files. docs/development.md gives their format."""

import re
from enum import StrEnum
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from apple2ui.engine.grid import Grid, Squares
from apple2ui.engine.layout import Layout
from apple2ui.machine.computer import Machine

_FOLDER = Path(__file__).parent / "chapters"
_SETTING = re.compile(r"^(title|drills|ask): *(.*)$", re.MULTILINE)
_ROW = re.compile(r"^ +(\S+)$", re.MULTILINE)
_PRAISE = re.compile(r"^> *(.*)$", re.MULTILINE)

_HOW = {
    "open": ("click it, or press SPACE on it", "go to it, and press (A)", "tap it"),
    "flag": (
        "right-click it, or press RETURN on it",
        "go to it, and press (B)",
        "hold your finger on it",
    ),
    "go on": ("Click, or press SPACE,", "Press (A)", "Tap the field"),
}


def in_words(text: str, machine: Machine) -> str:
    """Replace each move named in braces with how to make it: by mouse or keys, pad or finger."""
    way = 1 if machine.is_pad_in_hand else 2 if machine.is_touched else 0
    return text.format_map({move: ways[way] for move, ways in _HOW.items()})


class Ask(StrEnum):
    """Says what a page asks the player to do."""

    MOVES = "moves"
    CHORD = "chord"
    FIRST_CLICK = "first click"
    GUESS = "guess"
    GAME = "game"


class CoursePage(NamedTuple):
    """Teaches one idea: it holds a position, what is said of it, and the moves to make."""

    text: str
    praise: str
    ask: Ask
    layout: Layout
    flagged: Squares
    lit: Squares
    shaded: Squares
    to_open: Squares
    to_flag: Squares


class Chapter(NamedTuple):
    """Holds some pages, and the kind of drill that follows them."""

    name: str
    """What the records call it: its file's name, less the number that gives its place."""
    title: str
    drills: str
    pages: list[CoursePage]

    @property
    def taught(self) -> list[str]:
        """List the topics of this chapter, and of those before it."""
        earlier = takewhile(lambda chapter: chapter.name != self.name, course())
        return [chapter.drills for chapter in (*earlier, self)]


@cache
def course() -> list[Chapter]:
    return [_read_chapter(path) for path in sorted(_FOLDER.glob("*.txt"))]


def _read_chapter(path: Path) -> Chapter:
    head, *pages = path.read_text(encoding="utf-8-sig").split("\n---\n")
    settings = dict(_SETTING.findall(head))
    name = path.stem.partition("-")[2]
    return Chapter(name, settings["title"], settings.get("drills", ""), [*map(_read_page, pages)])


def _read_page(page: str) -> CoursePage:
    rows = _ROW.findall(page)
    grid = Grid(len(rows[0]), len(rows))
    text = _SETTING.sub("", _PRAISE.sub("", _ROW.sub("", page)))
    return CoursePage(
        " ".join(text.split()),
        " ".join(_PRAISE.findall(page)),
        Ask(dict(_SETTING.findall(page)).get("ask", Ask.MOVES)),
        Layout(grid, grid.find(rows, "*F!="), opened=grid.find(rows, "oO")),
        flagged=grid.find(rows, "F"),
        lit=grid.find(rows, "O"),
        shaded=grid.find(rows, "-="),
        to_open=grid.find(rows, "+"),
        to_flag=grid.find(rows, "!"),
    )
