"""The game itself."""

from functools import partial

from apple2ui.engine.moves import Action
from apple2ui.games.mines import COLOR, LEVEL, LIVE_CLOCK, board, levels
from apple2ui.games.mines.dialogs import CustomField, Options
from apple2ui.games.mines.scores import HighScores
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Button, Mouse, Signal
from apple2ui.machine.page import ROWS, Page
from apple2ui.play import controls
from apple2ui.play.app import GameApp
from apple2ui.play.controls import MARK, PAUSE, QUERY, REVEAL
from apple2ui.play.finale import draw_banner
from apple2ui.play.screen import ColorPlayScreen
from apple2ui.play.session import Session
from apple2ui.play.view import FieldView
from apple2ui.ui.commands import QUIT, Command, Commands

_FIELD_ROWS = range(2, 20)
_WIDEST_DOUBLED = 20
_SMILEY_COLUMN = 17
_LEVELS = {level: Command(str(number)) for number, level in enumerate(levels.LEVELS, 1)}
_CUSTOM = Command("4")
_OPTIONS = Command("O")
_KEYS = [
    {REVEAL: "OPEN", MARK: "MARK", QUERY: "?", PAUSE: "PAUSE"},
    {**{command: level.upper() for level, command in _LEVELS.items()}, _CUSTOM: "OWN"},
    {board.NEW: "NEW", board.SCORES: "SCORES", _OPTIONS: "OPTIONS", QUIT: "QUIT"},
]


class MinesPlay(ColorPlayScreen):
    """The field, with the smiley above and the commands below."""

    pauses_on = (Signal.AWAY, Signal.RESIZE)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        self._view = FieldView.centred(self.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)
        self._mouse = board.BoardMouse()

    @property
    def key_rows(self) -> range:
        return range(ROWS - 3, ROWS)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self._view.draw(page, self.session, board.SKIN)
        self.finale.draw(page, self._view)
        draw_banner(page, 1, self.session)
        self.draw_message(page, 20)
        for row, commands in zip(self.key_rows, _KEYS, strict=True):
            self.draw_commands(page, row, commands)
        self.draw_status(page)
        self.clickable(_SMILEY_COLUMN, 0, 5, self.obeys(board.NEW))

    def draw_status(self, page: Page) -> None:
        session, digits = self.session, ink(Color.ORANGE)
        live = self.context.settings[LIVE_CLOCK] or self.game.outcome
        seconds = session.clock.seconds if live else session.last_move_seconds
        page.write(_SMILEY_COLUMN - 12, 0, f"MINES {self.game.mines_to_find:03}", color=digits)
        # Not inverse: the machine has no inverse | for the paused face.
        face = ink(Color.BLACK, Color.YELLOW)
        page.write(_SMILEY_COLUMN, 0, f" {board.smiley(session)} ", color=face)
        time = f"{seconds:06.2f}" if self.game.outcome else f"{int(seconds):03}"
        page.write(_SMILEY_COLUMN + 8, 0, f"TIME {time}", color=digits)
        if not self.context.settings[COLOR]:
            page.drain_color()

    def commands(self) -> Commands:
        context, push = self.context, self.stack.push
        return {
            **controls.field_commands(self.session, chords=True),
            **{command: partial(self._play_level, level) for level, command in _LEVELS.items()},
            _CUSTOM: lambda: push(CustomField(context, partial(self._play_level, levels.CUSTOM))),
            board.NEW: partial(self.app.play, self.session.field),
            board.SCORES: lambda: push(HighScores(self.session)),
            _OPTIONS: lambda: push(Options(context)),
            **super().commands(),
            QUIT: self.app.close,
        }

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        click = self._mouse.follow(mouse, self.session, self._view)
        if not click or len(click.buttons) > 1:
            return
        square = self._view.square_at(click.ended)
        if square and click.buttons == (Button.MIDDLE,):
            controls.act(self.session, Action.QUERY, square)
        elif click.began in self.hotspots and click.ended in self.hotspots:
            self.hotspots[click.ended](click.buttons[0])

    def _play_level(self, level: str) -> None:
        self.context.settings.change(LEVEL, level)
        self.app.show_menu()
