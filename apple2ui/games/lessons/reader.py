"""The scrolling reader, in which a selected board plays in place."""

from functools import partial

from apple2ui.engine.grid import Square
from apple2ui.games import mines
from apple2ui.games.lessons.document import Document
from apple2ui.games.mines import board
from apple2ui.games.mines.dialogs import HighScores
from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Button, Key, Mouse, Point, Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.play import coach, ending
from apple2ui.play.app import GameApp
from apple2ui.play.controls import (
    BRING_BACK,
    BRING_BACK_LINE,
    COACH_NAMES,
    MARK,
    MESSAGE_BUTTONS,
    REVEAL,
    UNDO,
    field_commands,
)
from apple2ui.play.mouse import FieldMouse
from apple2ui.play.pause import Pause
from apple2ui.play.remark import Remark
from apple2ui.play.session import Session
from apple2ui.play.tiled_screen import NEW
from apple2ui.play.view import FieldView
from apple2ui.text import counted
from apple2ui.ui.clicks import Interclicks
from apple2ui.ui.commands import (
    ANY_KEY,
    BACK,
    CONFIRM,
    DOWN,
    PAGE_DOWN,
    PAGE_UP,
    QUIT,
    UP,
    Command,
    Commands,
)
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, QUIET

_DRILLS_LINE = "Press D, or click here, for drills."
_TEXT_ROWS = 20
_LINES_A_NOTCH = 2
_PAGE = _TEXT_ROWS - 2
_WIDEST_DOUBLED = 19
_PAGE_BACK = Command("<", Key.LEFT, Key.PAGEUP)
_PAGE_ON = Command(Key.SPACE, ">", Key.RIGHT, Key.PAGEDOWN)
_FULL_GAME = Command("G")
_DRILLS = Command("D")
_MINES_LEFT = Command("M")
_READING_KEYS = (
    {UP: "UP", DOWN: "DOWN", _PAGE_BACK: "BACK", _PAGE_ON: "MORE"},
    {CONFIRM: "PLAY", _FULL_GAME: "FULL GAME", QUIT: "QUIT"},
)
_PLAYING_KEYS = (
    {REVEAL: "OPEN", MARK: "MARK", BACK: "READ ON"},
    {_MINES_LEFT: "MINES", NEW: "NEW", board.SCORES: "SCORES", _FULL_GAME: "FULL GAME"},
)
# The manual's table of middle-button clicks, by whether the board is selected.
_MIDDLE_CLICKS: dict[bool, dict[tuple[Button, ...], Command]] = {
    False: {(Button.MIDDLE, Button.LEFT): _FULL_GAME, (Button.MIDDLE, Button.RIGHT): _FULL_GAME},
    True: {
        (Button.MIDDLE,): _MINES_LEFT,
        (Button.MIDDLE, Button.LEFT): NEW,
        (Button.MIDDLE, Button.RIGHT): board.SCORES,
    },
}


class Reader(Screen):
    """The text and its boards. Every started board's clock runs while the text is in view."""

    def __init__(self, app: GameApp, document: Document, sessions: list[Session]) -> None:
        super().__init__(app.stack)
        self.context = app.context
        self._app = app
        self._document = document
        self._sessions = sessions
        self._selected: int | None = None
        self._scroll = 0
        self._clicks = Interclicks()
        self._mice: dict[Session, FieldMouse] = {}
        self.names = {**COACH_NAMES, _DRILLS: "DRILLS"}

    def select(self, index: int) -> None:
        """Select a board, and scroll until it is all in view."""
        self._selected = index
        field, top = self._document.elements[index]
        self._scroll = min(max(self._scroll, top + field.grid.height + 1 - _TEXT_ROWS), top - 1)

    @property
    def border(self) -> str:
        return "" if self._selected is None else ending.border(self._sessions[self._selected])

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        for row, line in enumerate(self._document.lines[self._scroll : self._scroll + _TEXT_ROWS]):
            if line.heading:
                page.write(0, row, f" {line.text.upper()} ", Style.INVERSE, BRIGHT)
            else:
                page.write(1, row, line.text)
            if line.text == _DRILLS_LINE:
                self.clickable(0, row, COLUMNS, self.obeys(_DRILLS))
        for index, view in self._views().items():
            selected = index == self._selected
            view.draw(page, self._sessions[index], board.SKIN, cursor=selected)
            if selected:
                view.draw_frame(page, ".", ".", ".", BRIGHT)
        self._draw_footer(page)
        if not self.context.settings[mines.COLOR]:
            page.drain_color()

    def commands(self) -> Commands:
        own = self._reading() if self._selected is None else self._playing(self._selected)
        return {
            **own,
            _FULL_GAME: partial(self.context.launch, mines.GAME.name),
        }

    def on_mouse(self, mouse: Mouse) -> None:
        selected = self._selected
        if field_mouse := self._field_mouse():
            follow = field_mouse.press if mouse.pressed else field_mouse.release
            follow(mouse.button, self._square_at(mouse.point))
        click = self._clicks.follow(mouse)
        if not click or self.follow_click(click):
            return
        index = self._board_at(click.began)
        if click.buttons == (Button.LEFT,) and index != selected:
            self._selected = None
            if index is not None:
                self.select(index)
                if self.machine.live:  # a script that clicks twice means both
                    self.stack.strays.spend_click(mouse.point)
        elif index is not None and (
            command := _MIDDLE_CLICKS[index == selected].get(click.buttons)
        ):
            self.obey(command)

    def on_point(self, point: Point | None) -> bool:
        field_mouse = self._field_mouse()
        return bool(field_mouse and field_mouse.point(self._square_at(point)))

    def settle(self) -> None:
        for session in self._sessions:
            session.finish_thinking()

    def scroll(self, notches: int) -> None:
        self._scroll_by(notches * _LINES_A_NOTCH)

    def set_visible(self, visible: bool) -> None:
        for session in self._sessions:
            session.set_paused(not visible)

    def on_signal(self, signal: Signal) -> None:
        running = [session for session in self._sessions if session.clock.running]
        if running and signal in (Signal.AWAY, Signal.RESIZE):
            selected = None if self._selected is None else self._sessions[self._selected]
            self.stack.push(Pause(selected if selected in running else running[0], self))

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
            words = ending.headline(session) or int(session.clock.seconds)
            status = f" {board.smiley(session)} {words} "
            page.write(1, _TEXT_ROWS, status, Style.INVERSE, BRIGHT)
            if session.can_undo_loss:
                self.clickable(1, _TEXT_ROWS, len(status), self.obeys(UNDO))
            way_back = self._replaced(self._selected) and not session.remark
            line = BRING_BACK_LINE if way_back else coach.message(session)
            page.centre(_TEXT_ROWS + 1, line, color=BRIGHT)
            self.make_clickable(_TEXT_ROWS + 1, line, MESSAGE_BUTTONS)
        keys = _READING_KEYS if self._selected is None else _PLAYING_KEYS
        for row, commands in enumerate(keys, ROWS - 2):
            self.draw_commands(page, row, commands)
        if self._selected is not None:
            coach.draw_more(page, ROWS - 2, self._sessions[self._selected])

    def _views(self) -> dict[int, FieldView]:
        """The boards that are at least partly in view."""
        views = {}
        for index, (field, top) in enumerate(self._document.elements):
            rows = range(top - self._scroll, top - self._scroll + field.grid.height)
            if rows.stop > 0 and rows.start < _TEXT_ROWS:
                views[index] = FieldView.centred(field.grid, rows, _WIDEST_DOUBLED)
        return views

    def _board_at(self, point: Point | None) -> int | None:
        if not point or point.cell.row >= _TEXT_ROWS:
            return None
        return next((i for i, view in self._views().items() if view.square_at(point)), None)

    def _square_at(self, point: Point | None) -> Square | None:
        """On the selected board."""
        index = self._board_at(point)
        return (
            self._views()[index].square_at(point)
            if index is not None and index == self._selected
            else None
        )

    def _field_mouse(self) -> FieldMouse | None:
        if self._selected is None:
            return None
        session = self._sessions[self._selected]
        return self._mice.setdefault(session, FieldMouse(session))

    def _reading(self) -> Commands:
        in_view = self._document.lines[self._scroll : self._scroll + _TEXT_ROWS]
        offers_drills = any(line.text == _DRILLS_LINE for line in in_view)
        return {
            **({_DRILLS: partial(self.context.launch, "drills")} if offers_drills else {}),
            UP: partial(self._scroll_by, -1),
            DOWN: partial(self._scroll_by, 1),
            _PAGE_BACK: partial(self._scroll_by, -_PAGE),
            _PAGE_ON: partial(self._scroll_by, _PAGE),
            CONFIRM: self._select_next,
            QUIT: self._app.close,
        }

    def _playing(self, index: int) -> Commands:
        session = self._sessions[index]
        return {
            **field_commands(session, chords=True, queries=True),
            _MINES_LEFT: partial(_tell_mines_left, session),
            NEW: partial(self._restart, index),
            board.SCORES: lambda: self.stack.push(HighScores(session)),
            **({BRING_BACK: partial(self._bring_back, index)} if self._replaced(index) else {}),
            PAGE_UP: partial(self._scroll_by, -_PAGE),
            PAGE_DOWN: partial(self._scroll_by, _PAGE),
            ANY_KEY if session.game.outcome else BACK: self._deselect,
        }

    def _scroll_by(self, lines: int) -> None:
        # The last board must be able to come first in view, where RETURN finds it.
        last_board = max((top - 1 for _, top in self._document.elements), default=0)
        furthest = max(len(self._document.lines) - _TEXT_ROWS, last_board)
        self._scroll = min(max(self._scroll + lines, 0), furthest)
        if self._selected not in self._views():
            self._deselect()

    def _select_next(self) -> None:
        elements = enumerate(self._document.elements)
        if ahead := [index for index, (_, top) in elements if top > self._scroll]:
            unplayed = (index for index in ahead if not self._sessions[index].game.outcome)
            self.select(next(unplayed, ahead[0]))

    def _deselect(self) -> None:
        self._selected = None

    def _restart(self, index: int) -> None:
        self._app.set_aside(self._sessions[index])
        self._sessions[index] = self._app.begin(self._document.elements[index].field)

    def _replaced(self, index: int) -> bool:
        """Whether the game that was put aside is this board's."""
        aside = self._app.put_aside
        return bool(aside and aside.field.place == self._sessions[index].field.place)

    def _bring_back(self, index: int) -> None:
        self._sessions[index] = self._app.bring_back()
        self._sessions[index].set_paused(False)


def _tell_mines_left(session: Session) -> None:
    session.remark = Remark(f"{counted(session.game.mines_to_find, 'MINE')} TO FIND")
