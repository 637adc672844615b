"""Shows a text that scrolls, in which the selected board is played where it lies."""

from functools import partial

from apple2ui.games import mines
from apple2ui.games.lessons.document import LessonText
from apple2ui.games.mines.dialogs import SCORES, HighScores
from apple2ui.games.mines.play import smiley
from apple2ui.machine.charset import Style
from apple2ui.machine.keys import CELL, Box, Button, Key, Mouse, Point, Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.machine.touch import Drag, Press
from apple2ui.play.app import GameApp, launch
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import ChordingMouse
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Remark
from apple2ui.play.screens.controls import (
    BRING_BACK,
    MARK,
    NEW,
    REVEAL,
    UNDO,
    draw_remark,
    field_commands,
)
from apple2ui.play.screens.status import border, headline, message
from apple2ui.play.session import Session
from apple2ui.play.waiting import Standing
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

_TEXT_ROWS = 20
_LINES_A_NOTCH = 2
_PAGE = _TEXT_ROWS - 2
_WIDEST_DOUBLED = 19  # a board no wider than this gets two columns for each square
_PAGE_BACK = Command("<", Key.LEFT, Key.PAGEUP)
_PAGE_ON = Command(Key.SPACE, ">", Key.RIGHT, Key.PAGEDOWN)
_FULL_GAME = Command("G")
_MINES_LEFT = Command("M")
_READING_KEYS = (
    {UP: "UP", DOWN: "DOWN", _PAGE_BACK: "BACK", _PAGE_ON: "MORE"},
    {CONFIRM: "PLAY", _FULL_GAME: "FULL GAME", QUIT: "QUIT"},
)
_PLAYING_KEYS = (
    {REVEAL: "OPEN", MARK: "MARK", BACK: "READ ON"},
    {_MINES_LEFT: "MINES", NEW: "NEW", SCORES: "SCORES", _FULL_GAME: "FULL GAME"},
)
# The manual's table of middle-button clicks, by whether the board is selected.
_MIDDLE_CLICKS: dict[bool, dict[tuple[Button, ...], Command]] = {
    False: {(Button.MIDDLE, Button.LEFT): _FULL_GAME, (Button.MIDDLE, Button.RIGHT): _FULL_GAME},
    True: {
        (Button.MIDDLE,): _MINES_LEFT,
        (Button.MIDDLE, Button.LEFT): NEW,
        (Button.MIDDLE, Button.RIGHT): SCORES,
    },
}


class Reader(Screen):
    """Shows the text and its boards. Every started board's clock runs while the text shows."""

    def __init__(self, app: GameApp, document: LessonText, sessions: list[Session]) -> None:
        super().__init__(app.stack)
        self.context = app.context
        self._app = app
        self._document = document
        self._sessions = sessions
        self._selected: int | None = None
        self._scroll = 0
        self._clicks = Interclicks()
        self._panes = [self._pane_for(session) for session in sessions]

    def select(self, index: int) -> None:
        """Select a board, and scroll until it is all in view."""
        self._selected = index
        field, top = self._document.elements[index]
        self._scroll = min(max(self._scroll, top + field.grid.height + 1 - _TEXT_ROWS), top - 1)

    @property
    def border(self) -> str:
        return "" if self._selected is None else border(self._sessions[self._selected])

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        for row, line in enumerate(self._document.lines[self._scroll : self._scroll + _TEXT_ROWS]):
            if line.heading:
                page.write(0, row, f" {line.text.upper()} ", Style.INVERSE, BRIGHT)
            else:
                page.write(1, row, line.text)
        for index, pane in self._place_visible_panes().items():
            pane.draw(page, cursor=index == self._selected)
            if index == self._selected:
                pane.text.draw_frame(page, ".", ".", ".", BRIGHT)
        self._draw_footer(page)
        if not self.context.settings[mines.COLOR]:
            page.drain_color()

    def commands(self) -> Commands:
        own = self._reading() if self._selected is None else self._playing(self._selected)
        return {
            **own,
            _FULL_GAME: partial(launch, self.context, mines.GAME.name),
        }

    def on_mouse(self, mouse: Mouse) -> None:
        selected = self._selected
        if pane := self._selected_pane():
            pane.on_mouse(mouse._replace(point=_over_the_text(mouse.point)))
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
        pane = self._selected_pane()
        return bool(pane and pane.on_point(_over_the_text(point)))

    def touch(self, point: Point, press: Press) -> None:
        """Select a board and put its cursor there. Its squares are too small to open by a tap."""
        if (index := self._board_at(point)) is not None:
            self._panes[index].touch(point, press)
            self.select(index)

    def drag(self, drag: Drag) -> None:
        self._scroll_by(-drag.rows_crossed(CELL.y))

    def scroll(self, notches: int) -> None:
        self._scroll_by(notches * _LINES_A_NOTCH)

    def set_visible(self, visible: bool) -> None:
        for session in self._sessions:
            session.set_paused(not visible)

    def on_signal(self, signal: Signal) -> None:
        running = [session for session in self._sessions if session.clock.running]
        if running and signal in (Signal.AWAY, Signal.RESIZE):
            selected = None if self._selected is None else self._sessions[self._selected]
            session = selected if selected and selected in running else running[0]
            self.stack.push(self._app.pause_over(session, self))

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
            words = headline(session) or int(session.clock.seconds)
            status = f" {smiley(session)} {words} "
            page.write(1, _TEXT_ROWS, status, Style.INVERSE, BRIGHT)
            if session.can_undo_loss:
                self.add_button(Box.of_cells(1, _TEXT_ROWS, len(status)), UNDO)
            caption = message(session, offers_way_back=bool(self._replaced(self._selected)))
            self.draw_caption(page, _TEXT_ROWS + 1, caption, BRIGHT)
        keys = _READING_KEYS if self._selected is None else _PLAYING_KEYS
        for row, commands in enumerate(keys, ROWS - 2):
            self.draw_commands(page, row, commands)
        if self._selected is not None:
            pane = self._panes[self._selected]
            rows = range(_TEXT_ROWS, _TEXT_ROWS) if pane.scene.outcome else range(ROWS - 3, ROWS)
            draw_remark(self, page, pane, rows)

    def _pane_for(self, session: Session) -> Pane:
        text = TextView.centred(session.game.grid, range(_TEXT_ROWS), _WIDEST_DOUBLED)
        mouse = ChordingMouse(session.scene, session.play)
        return Pane(self.machine, session.scene, BLUE_SKIN, text, mouse=mouse)

    def _place_visible_panes(self) -> dict[int, Pane]:
        """Move each board that is at least partly in view to its place, and return those."""
        in_view = {}
        for index, (field, top) in enumerate(self._document.elements):
            if -field.grid.height < top - self._scroll < _TEXT_ROWS:
                pane = in_view[index] = self._panes[index]
                pane.text = pane.text._replace(top=top - self._scroll)
        return in_view

    def _selected_pane(self) -> Pane | None:
        return None if self._selected is None else self._place_visible_panes().get(self._selected)

    def _board_at(self, point: Point | None) -> int | None:
        panes = self._place_visible_panes().items()
        return next((i for i, pane in panes if pane.square_at(_over_the_text(point))), None)

    def _reading(self) -> Commands:
        return {
            UP: partial(self._scroll_by, -1),
            DOWN: partial(self._scroll_by, 1),
            _PAGE_BACK: partial(self._scroll_by, -_PAGE),
            _PAGE_ON: partial(self._scroll_by, _PAGE),
            CONFIRM: self._select_next,
            QUIT: self._app.close,
        }

    def _playing(self, index: int) -> Commands:
        session = self._sessions[index]
        replaced = self._replaced(index)
        return {
            **field_commands(self, session, self._panes[index], chords=True, queries=True),
            _MINES_LEFT: partial(_tell_mines_left, session),
            NEW: partial(self._restart, index),
            SCORES: lambda: self.stack.push(HighScores(session)),
            **({BRING_BACK: partial(self._bring_back, index, replaced)} if replaced else {}),
            PAGE_UP: partial(self._scroll_by, -_PAGE),
            PAGE_DOWN: partial(self._scroll_by, _PAGE),
            ANY_KEY if session.game.outcome else BACK: self._deselect,
        }

    def _scroll_by(self, lines: int) -> None:
        # The last board must be able to come first in view, where RETURN finds it.
        last_board = max((top - 1 for _, top in self._document.elements), default=0)
        furthest = max(len(self._document.lines) - _TEXT_ROWS, last_board)
        self._scroll = min(max(self._scroll + lines, 0), furthest)
        if self._selected not in self._place_visible_panes():
            self._deselect()

    def _select_next(self) -> None:
        elements = enumerate(self._document.elements)
        if ahead := [index for index, (_, top) in elements if top > self._scroll]:
            unplayed = (index for index in ahead if not self._sessions[index].game.outcome)
            self.select(next(unplayed, ahead[0]))

    def _deselect(self) -> None:
        self._selected = None

    def _restart(self, index: int) -> None:
        self._app.in_hand.make_wait(self._sessions[index], Standing.REPLACED)
        self._put(index, self._app.begin(self._document.elements[index].field))

    def _replaced(self, index: int) -> Session | None:
        return self._app.in_hand.replaced(self._sessions[index].field.place)

    def _bring_back(self, index: int, session: Session) -> None:
        self._put(index, self._app.in_hand.bring_back(session))
        session.set_paused(False)

    def _put(self, index: int, session: Session) -> None:
        self._sessions[index], self._panes[index] = session, self._pane_for(session)


def _over_the_text(point: Point | None) -> Point | None:
    """Return the point, or None if it is on the footer, which hides any board beneath."""
    return point if point and point.cell.row < _TEXT_ROWS else None


def _tell_mines_left(session: Session) -> None:
    session.scene.say(Remark(f"{counted(session.game.mines_to_find, 'mine')} to find."))
