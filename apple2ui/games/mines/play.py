"""The game itself."""

from functools import partial

from apple2ui.engine.moves import Action
from apple2ui.games.mines import COLOR, LEVEL, LIVE_CLOCK, ONE_BUTTON, board, levels
from apple2ui.games.mines.dialogs import CustomField, HighScores, Options
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Signal
from apple2ui.machine.page import ROWS, Page
from apple2ui.play import coach, controls
from apple2ui.play.app import GameApp
from apple2ui.play.controls import MARK, PAUSE, QUERY, REVEAL
from apple2ui.play.mouse import FieldMouse
from apple2ui.play.session import Session
from apple2ui.play.tiled_screen import NEW, TiledScreen
from apple2ui.play.view import FieldView
from apple2ui.ui.commands import FIRE, QUIT, Command, Commands

_FIELD_ROWS = range(2, 20)
_WIDEST_DOUBLED = 20
_SMILEY_COLUMN = 17
_LEVELS = {level: Command(str(number)) for number, level in enumerate(levels.LEVELS, 1)}
_CUSTOM = Command("4")
_OPTIONS = Command("O")
_KEYS = [
    {REVEAL: "OPEN", MARK: "MARK", QUERY: "?", PAUSE: "PAUSE"},
    {**{command: level.upper() for level, command in _LEVELS.items()}, _CUSTOM: "OWN"},
    {NEW: "NEW", board.SCORES: "SCORES", _OPTIONS: "OPTIONS", QUIT: "QUIT"},
]


class MinesPlay(TiledScreen):
    """The field, with the smiley above and the commands below."""

    pauses_on = (Signal.AWAY, Signal.RESIZE)

    def __init__(self, app: GameApp, session: Session) -> None:
        view = FieldView.centred(session.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)
        super().__init__(app, session, view, FieldMouse(session, middle=Action.QUERY))
        self.keys = {command: word.capitalize() for command, word in (_KEYS[1] | _KEYS[2]).items()}

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        self.mouse.one_button = bool(self.context.settings[ONE_BUTTON])

    @property
    def key_rows(self) -> range:
        return range(ROWS - 3, ROWS)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self.view.draw(page, self.session, board.SKIN)
        self.finale.draw(page, self.view)
        self.draw_verdict(page, 1)
        self.draw_message(page, 20)
        for row, commands in zip(self.key_rows, _KEYS, strict=True):
            self.draw_commands(page, row, commands)
        coach.draw_more(page, 21, self.session)
        self.draw_status(page)
        self.clickable(_SMILEY_COLUMN, 0, 5, self.obeys(NEW))

    def paint(self, bitmap: Bitmap) -> bool:
        bitmap.in_color = bitmap.in_color and bool(self.context.settings[COLOR])
        return super().paint(bitmap)

    def readings(self) -> tuple[str, str]:
        session = self.session
        live = self.context.settings[LIVE_CLOCK] or self.game.outcome
        seconds = session.clock.seconds if live else session.last_move_seconds
        time = f"{seconds:06.2f}" if self.game.outcome else f"{int(seconds):03}"
        return f"{self.game.mines_to_find:03}", time

    def draw_status(self, page: Page) -> None:
        session, digits = self.session, ink(Color.ORANGE)
        mines, time = self.readings()
        page.write(_SMILEY_COLUMN - 12, 0, f"MINES {mines}", color=digits)
        # Not inverse: the machine has no inverse | for the paused face.
        face = ink(Color.BLACK, Color.YELLOW)
        page.write(_SMILEY_COLUMN, 0, f" {board.smiley(session)} ", color=face)
        page.write(_SMILEY_COLUMN + 8, 0, f"TIME {time}", color=digits)
        if not self.context.settings[COLOR]:
            page.drain_color()

    def commands(self) -> Commands:
        context, push = self.context, self.stack.push
        return {
            **controls.field_commands(self.session, chords=True, queries=True),
            **{command: partial(self._play_level, level) for level, command in _LEVELS.items()},
            _CUSTOM: lambda: push(CustomField(context, partial(self._play_level, levels.CUSTOM))),
            NEW: partial(self.app.play_like, self.session.field),
            board.SCORES: lambda: push(HighScores(self.session)),
            _OPTIONS: lambda: push(Options(context)),
            **super().commands(),
            QUIT: self.app.close,
            **({FIRE: partial(self.obey, NEW)} if self.game.outcome else {}),
        }

    def _play_level(self, level: str) -> None:
        self.context.settings.change(LEVEL, level)
        self.app.show_menu()
