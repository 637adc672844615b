"""The scrolling reader, in which a selected board plays in place."""

from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Cell, Key, Mouse, Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.programs.app import GameApp
from apple2ui.programs.controls import HORIZONTAL, VERTICAL
from apple2ui.programs.lessons.document import Document
from apple2ui.programs.mines import board
from apple2ui.programs.mines.app import Mines
from apple2ui.programs.mines.dialogs import HighScores
from apple2ui.programs.play import headline, message
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Remark, Session
from apple2ui.programs.widgets.field import FieldView
from apple2ui.programs.widgets.text import BRIGHT, QUIET
from apple2ui.text import counted

_TEXT_ROWS = 20
_WIDEST_DOUBLED = 19
_READING_KEYS: tuple[list[tuple[str, str]], ...] = (
    [("A", "UP"), ("Z", "DOWN"), ("<", "BACK"), (Key.SPACE, "MORE")],
    [(Key.RETURN, "PLAY"), ("G", "FULL GAME"), ("Q", "QUIT")],
)
_PLAYING_KEYS: tuple[list[tuple[str, str]], ...] = (
    [(Key.SPACE, "OPEN"), (Key.RETURN, "MARK"), (Key.ESC, "READ ON")],
    [("M", "MINES"), ("N", "NEW"), ("S", "SCORES"), ("G", "FULL GAME")],
)
_PAGING = {**HORIZONTAL, "<": -1, ">": 1, Key.SPACE: 1}
# The manual's table of middle-button clicks, as the keys that do the same.
_MIDDLE_CLICKS: dict[bool, dict[tuple[Button, ...], str]] = {
    False: {(Button.MIDDLE, Button.LEFT): "G", (Button.MIDDLE, Button.RIGHT): "G"},
    True: {
        (Button.MIDDLE,): "M",
        (Button.MIDDLE, Button.LEFT): "N",
        (Button.MIDDLE, Button.RIGHT): "S",
    },
}


class Reader(Screen):
    """Every started board's clock runs while the text is in view, as its field can be seen."""

    def __init__(self, app: GameApp, document: Document, sessions: list[Session]) -> None:
        super().__init__(app.context)
        self._app = app
        self._document = document
        self._sessions = sessions
        self._selected: int | None = None
        self._scroll = 0
        self._mouse = board.BoardMouse()

    def select(self, index: int) -> None:
        """Select a board, and scroll until it is all in view."""
        self._selected = index
        field, top = self._document.elements[index]
        self._scroll = min(max(self._scroll, top + field.grid.height + 1 - _TEXT_ROWS), top - 1)

    def draw(self, page: Page) -> None:
        for row, line in enumerate(self._document.lines[self._scroll : self._scroll + _TEXT_ROWS]):
            if line.heading:
                page.write(0, row, f" {line.text} ", Style.INVERSE, BRIGHT)
            else:
                page.write(1, row, line.text)
        for index, view in self._views().items():
            selected = index == self._selected
            view.draw(page, self._sessions[index], board.skin(self.context), cursor=selected)
            if selected:
                view.draw_frame(page, ".", ".", ".", BRIGHT)
        self._draw_footer(page)
        if not board.color_mode(self.context):
            page.drain_color()

    def on_key(self, key: str) -> None:
        key = key.upper()
        if key == "G":
            self._app.launch(Mines(self.context))
        elif self._selected is None:
            self._read(key)
        elif not board.handle_key(self._sessions[self._selected], key):
            self._command(self._selected, key)

    def on_mouse(self, mouse: Mouse) -> None:
        on_text = mouse.cell and mouse.cell.row < _TEXT_ROWS
        selected, session, view = self._selected, None, None
        if selected is not None and on_text:
            session, view = self._sessions[selected], self._views()[selected]
        click = self._mouse.follow(mouse, session, view)
        if not click:
            return
        index = self._board_at(click.began)
        if click.began in self.hotspots and click.ended in self.hotspots:
            self.hotspots[click.ended](click.buttons[0])
        elif click.buttons == (Button.LEFT,) and index != selected:
            self._selected = None
            if index is not None:
                self.select(index)
        elif index is not None and (key := _MIDDLE_CLICKS[index == selected].get(click.buttons)):
            self.on_key(key)

    def set_visible(self, visible: bool) -> None:
        for session in self._sessions:
            session.set_paused(not visible)

    def on_signal(self, signal: Signal) -> None:
        running = [session for session in self._sessions if session.clock.running]
        if running and signal in (Signal.AWAY, Signal.RESIZE):
            selected = None if self._selected is None else self._sessions[self._selected]
            self._app.pause(selected if selected in running else running[0], self)

    def wake_at(self) -> float | None:
        return earliest(*(session.wake_at() for session in self._sessions))

    def tick(self) -> None:
        for session in self._sessions:
            session.tick()

    def _draw_footer(self, page: Page) -> None:
        for row in range(_TEXT_ROWS, ROWS):
            page.write(0, row, " " * COLUMNS)
        share = min((self._scroll + _TEXT_ROWS) / len(self._document.lines), 1)
        page.write(0, _TEXT_ROWS, f" {share:.0%} -".rjust(COLUMNS, "-"), color=QUIET)
        if self._selected is not None:
            session = self._sessions[self._selected]
            status = f" {board.smiley(session)} {headline(session) or int(session.clock.seconds)} "
            page.write(1, _TEXT_ROWS, status, Style.INVERSE, BRIGHT)
            page.centre(_TEXT_ROWS + 1, message(session), color=BRIGHT)
        keys = _READING_KEYS if self._selected is None else _PLAYING_KEYS
        for row, commands in enumerate(keys, ROWS - 2):
            self.draw_commands(page, row, commands)

    def _views(self) -> dict[int, FieldView]:
        """The boards that are at least partly in view."""
        views = {}
        for index, (field, top) in enumerate(self._document.elements):
            rows = range(top - self._scroll, top - self._scroll + field.grid.height)
            if rows.stop > 0 and rows.start < _TEXT_ROWS:
                views[index] = FieldView.centred(field.grid, rows, _WIDEST_DOUBLED)
        return views

    def _board_at(self, cell: Cell | None) -> int | None:
        if not cell or cell.row >= _TEXT_ROWS:
            return None
        return next((i for i, view in self._views().items() if view.square_at(cell)), None)

    def _read(self, key: str) -> None:
        if key in VERTICAL or key in _PAGING:
            step = VERTICAL.get(key) or _PAGING[key] * (_TEXT_ROWS - 2)
            # The last board must be able to come first in view, where RETURN finds it.
            last_board = max((top - 1 for _, top in self._document.elements), default=0)
            furthest = max(len(self._document.lines) - _TEXT_ROWS, last_board)
            self._scroll = min(max(self._scroll + step, 0), furthest)
        elif key == Key.RETURN:
            elements = enumerate(self._document.elements)
            ahead = [index for index, (_, top) in elements if top > self._scroll]
            if ahead:
                unplayed = (index for index in ahead if not self._sessions[index].game.outcome)
                self.select(next(unplayed, ahead[0]))
        elif key == "Q":
            self._app.quit()

    def _command(self, index: int, key: str) -> None:
        session = self._sessions[index]
        if key == "M":
            session.remark = Remark(f"{counted(session.game.mines_left, 'MINE')} TO FIND")
        elif key == "N":
            session.abandon()
            self._app.sessions.remove(session)
            self._sessions[index] = self._app.begin(self._document.elements[index].field)
        elif key == "S":
            self._app.go(HighScores(self.context, session.field.name, partial(self._app.go, self)))
        elif key == Key.ESC or session.game.outcome:
            self._selected = None
