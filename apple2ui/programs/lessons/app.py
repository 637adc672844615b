"""The title, and the way that saved games find their places in the text."""

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.context import Context
from apple2ui.programs.lessons.document import Document, Element, Line, course
from apple2ui.programs.lessons.reader import Reader
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.banner import draw_blocks
from apple2ui.programs.widgets.cards import Title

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
    banner = "LESSONS"
    stripes = (Color.WHITE, Color.AQUA, Color.AQUA, Color.GREEN, Color.GREEN)
    name = "LIVE BOARDS INSIDE A TEXT"
    credit = "AFTER RALF DEGNER'S MINES-ELEMENTS"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 8, _OPEN_BOOK)
        for row, (left, right) in enumerate(_PAGES, 9):
            page.write(8, row, left, Style.INVERSE)
            page.write(22, row, right, Style.INVERSE)


class Lessons(GameApp):
    name = "lessons"

    def __init__(self, context: Context, document: Document | None = None) -> None:
        super().__init__(context)
        self._document = document or course()

    def title(self) -> Screen:
        return LessonsTitle(self.context, self.show_menu)

    def show_menu(self) -> None:
        """Games saved from another text stay saved until that text is opened."""
        saved = [self.claim(element.field.scene) for element in self._document.elements]
        sessions = [
            session or self.begin(element.field)
            for session, element in zip(saved, self._document.elements, strict=True)
        ]
        reader = Reader(self, self._document, sessions)
        if resumed := [index for index, session in enumerate(saved) if session]:
            reader.select(resumed[-1])
            self.pause(sessions[resumed[-1]], reader)
        else:
            self.go(reader)

    def play_screen(self, session: Session) -> Screen:
        """One board with no text around it, for a replay."""
        lines = [Line("")] * (session.field.grid.height + 2)
        reader = Reader(self, Document(lines, [Element(session.field, 1)]), [session])
        reader.select(0)
        return reader
