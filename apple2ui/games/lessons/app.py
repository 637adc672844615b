"""Runs Mines-Elements: shows its title, and puts saved games back in their places in the text."""

from collections.abc import Callable
from functools import cached_property

from apple2ui.games.lessons.document import (
    COURSE_PLACES,
    LessonText,
    read_document,
    sample,
    with_boards,
)
from apple2ui.games.lessons.reader import Reader
from apple2ui.games.mines.play import MinesPlay
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.session import Session
from apple2ui.records.games import WaitingGame
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_blocks

_GUIDE = f"""{RULES}
[finger] Drag the text to read on.

[finger] Tap a board to play it. Tap a square, or use the arrows, to put the cursor on it. Then
tap Open or Mark.

[keys] Read on with SPACE or the wheel.

[keys] Click a board, or press RETURN, to
play it. Then a click or SPACE opens a
square, and a right click or RETURN
flags it.

[keys] N starts the board again.
ESC goes back to reading.
"""

_OPEN_BOOK = [
    "...@@@@@@@......@@@@@@@...",
    "@@@@@@@@@@@@..@@@@@@@@@@@@",
    "@@@@@@@@@@@@..@@@@@@@@@@@@",
    "@@@@@@@@@@@@..@@@@@@@@@@@@",
    "@@@@@@@@@@@@..@@@@@@@@@@@@",
    "@@@@@@@@@@@@..@@@@@@@@@@@@",
    "@@@.......@@..@@.......@@@",
]
_PAGES = [
    ("==========", "=========="),
    ("=======", ""),
    ("", "  # : #"),
    ("==========", "  1 2 1"),
    ("=====", ""),
]


class LessonsTitle(Title):
    """Draws the title screen, which shows an open book."""

    banner = "ELEMENTS"
    stripes = (Color.WHITE, Color.AQUA, Color.AQUA, Color.GREEN, Color.GREEN)
    name = "MINES-ELEMENTS"
    credit = "RALF DEGNER'S BOARDS INSIDE A TEXT"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _OPEN_BOOK)
        for row, (left, right) in enumerate(_PAGES, 9):
            page.write(8, row, left, Style.INVERSE)
            page.write(22, row, right, Style.INVERSE)


class Lessons(GameApp):
    """Runs a text, with a game in progress on each of its boards."""

    guide = _GUIDE

    def read_file(self, text: str, name: str) -> None:
        self._document = read_document(text)

    def title(self, then: Callable[[], None]) -> Screen:
        return LessonsTitle(self.stack, then)

    def leave_title(self) -> None:
        """Open the text, with its saved games. Another text's games wait until it is opened."""
        saved = [self.claim(element.field.place) for element in self._document.elements]
        is_sample = self.name not in self.context.own_files
        # The sample also gives a home to games that were begun in the sample of an early version.
        older = [*filter(None, map(self.claim, COURSE_PLACES if is_sample else ()))]
        fields = [session.field for session in older]
        self._read(with_boards(self._document, "Your unfinished boards", fields), [*saved, *older])

    def go_on_with(self, game: WaitingGame) -> None:
        """Open the whole text, since a board cannot be shown apart from it."""
        self.leave_title()

    def show_menu(self) -> None:
        """Open the text with new games on its boards. It is all the menu that this game has."""
        self._read(self._document, [None] * len(self._document.elements))

    def show_file(self) -> None:
        self.leave_title()

    def play_screen(self, session: Session) -> Screen:
        """Show a board that has no text around it on the full game's screen."""
        return MinesPlay(self, session)

    @cached_property
    def _document(self) -> LessonText:
        """Load the sample text. `read_file` replaces it with the player's own."""
        return sample()

    def _read(self, document: LessonText, saved: list[Session | None]) -> None:
        """Show the reader, and begin a new game on each board that has no saved one."""
        sessions = [
            session or self.begin(element.field)
            for session, element in zip(saved, document.elements, strict=True)
        ]
        reader = Reader(self, document, sessions)
        if resumed := [index for index, session in enumerate(saved) if session]:
            reader.select(resumed[-1])
            self.show_resumed(sessions[resumed[-1]], reader)
        else:
            self.go(reader)
