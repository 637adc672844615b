"""The game itself, with the smiley above and the commands below."""

from collections.abc import Callable

from apple2ui.engine.moves import Action
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Button, Key, Mouse, Signal
from apple2ui.machine.page import ROWS, Page
from apple2ui.programs import controls
from apple2ui.programs.app import GameApp
from apple2ui.programs.mines import board
from apple2ui.programs.play import PlayScreen, headline, message
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.field import FieldView
from apple2ui.programs.widgets.text import BRIGHT

_FIELD_ROWS = range(2, 20)
_WIDEST_DOUBLED = 20
_SMILEY_COLUMN = 17
_KEYS: list[list[tuple[str, str]]] = [
    [(Key.SPACE, "OPEN"), (Key.RETURN, "MARK"), ("/", "?"), (Key.ESC, "PAUSE")],
    [("1", "BEGINNER"), ("2", "ADVANCED"), ("3", "EXPERT"), ("4", "OWN")],
    [("N", "NEW"), ("S", "SCORES"), ("O", "OPTIONS"), ("Q", "QUIT")],
]


class MinesPlay(PlayScreen):
    pauses_on = (Signal.AWAY, Signal.RESIZE)

    def __init__(
        self, app: GameApp, session: Session, commands: dict[str, Callable[[], None]]
    ) -> None:
        super().__init__(app, session)
        self._commands = {**commands, Key.ESC: self.pause}
        self._view = FieldView.centred(self.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)
        self._mouse = board.BoardMouse()

    @property
    def key_rows(self) -> range:
        return range(ROWS - 3, ROWS)

    def draw(self, page: Page) -> None:
        self._view.draw(page, self.session, board.skin(self.context))
        page.centre(1, headline(self.session), color=BRIGHT)
        page.centre(20, message(self.session), color=BRIGHT)
        for row, commands in zip(self.key_rows, _KEYS, strict=True):
            self.draw_commands(page, row, commands)
        self.draw_status(page)
        self.clickable(_SMILEY_COLUMN, 0, 5, self.presses("N"))

    def draw_status(self, page: Page) -> None:
        session, digits = self.session, ink(Color.ORANGE)
        live = board.live_clock(self.context) or self.game.outcome
        seconds = session.clock.seconds if live else session.last_move_seconds
        page.write(_SMILEY_COLUMN - 12, 0, f"MINES {self.game.mines_left:03}", color=digits)
        # Not inverse: the machine has no inverse | for the paused face.
        face = ink(Color.BLACK, Color.YELLOW)
        page.write(_SMILEY_COLUMN, 0, f" {board.smiley(session)} ", color=face)
        time = f"{seconds:06.2f}" if self.game.outcome else f"{int(seconds):03}"
        page.write(_SMILEY_COLUMN + 8, 0, f"TIME {time}", color=digits)
        if not board.color_mode(self.context):
            page.drain_color()

    def on_key(self, key: str) -> None:
        key = key.upper()
        if not board.handle_key(self.session, key) and key in self._commands:
            self._commands[key]()

    def on_mouse(self, mouse: Mouse) -> None:
        click = self._mouse.follow(mouse, self.session, self._view)
        if not click or len(click.buttons) > 1:
            return
        square = self._view.square_at(click.ended)
        if square and click.buttons == (Button.MIDDLE,):
            controls.act(self.session, Action.QUERY, square)
        elif click.began in self.hotspots and click.ended in self.hotspots:
            self.hotspots[click.ended](click.buttons[0])
