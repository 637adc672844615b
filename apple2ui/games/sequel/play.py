"""Playing the game."""

from functools import partial

from apple2ui.engine.moves import Action
from apple2ui.machine.colors import Color
from apple2ui.machine.page import ROWS, Page
from apple2ui.play import coach
from apple2ui.play.app import GameApp
from apple2ui.play.controls import HINT, MARK, ODDS, PAUSE, REVEAL, SHADE, UNDO, WHY, field_commands
from apple2ui.play.counters import counters_line, mine_counter
from apple2ui.play.mouse import FieldMouse
from apple2ui.play.session import Session
from apple2ui.play.stopwatch import minutes_and_seconds
from apple2ui.play.tiled_screen import NEW, TiledScreen
from apple2ui.play.tiles import color_skin
from apple2ui.play.view import FieldView
from apple2ui.ui.commands import ANY_KEY, CONFIRM, Commands

_SKIN = color_skin(lambda _: Color.BLUE)
_PLAYING = {REVEAL: "Open", MARK: "Flag", PAUSE: "Pause", NEW: "New"}
_ENDED = {CONFIRM: "Set-up", NEW: "New"}
_COACHING = {HINT: "Hint", WHY: "Why", ODDS: "Odds", SHADE: "View", UNDO: "Undo"}


class SequelPlay(TiledScreen):
    """The field and Heiss's counters. When the game is over, any key returns to the sliders."""

    def __init__(self, app: GameApp, session: Session) -> None:
        view = FieldView.centred(session.game.grid, range(ROWS))
        super().__init__(app, session, view, FieldMouse(session, middle=Action.CHORD))
        self.mouse.one_button = True
        self.keys = {CONFIRM: "Set-up", **_PLAYING, **_COACHING}

    @property
    def key_rows(self) -> range:
        return range(2)

    def readings(self) -> tuple[str, str]:
        seconds = self.session.clock.seconds
        return mine_counter(self.game.mines_to_find), minutes_and_seconds(seconds)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self.view.draw(page, self.session, _SKIN)
        self.finale.draw(page, self.view)
        keys = _ENDED if self.game.outcome else _PLAYING
        self.draw_commands(page, 0, {command: words.upper() for command, words in keys.items()})
        self.draw_verdict(page, 1)
        self.draw_message(page, ROWS - 3)
        coach.draw_more(page, ROWS - 2, self.session)
        self.draw_status(page)

    def draw_status(self, page: Page) -> None:
        page.centre(ROWS - 1, counters_line(self.session))

    def commands(self) -> Commands:
        way_out = dict.fromkeys((CONFIRM, ANY_KEY) if self.game.outcome else (), self.app.show_menu)
        return {
            **field_commands(self.session, chords=True),
            NEW: partial(self.app.play_like, self.session.field),
            **super().commands(),
            **way_out,
        }
