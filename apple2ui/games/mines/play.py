"""Shows a game of Oberon-Mines in play."""

from collections.abc import Sequence
from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.engine.moves import Action
from apple2ui.games.mines import COLOR, LEVEL, LIVE_CLOCK, ONE_BUTTON, levels
from apple2ui.games.mines.dialogs import SCORES, CustomField, HighScores, Options
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Box, Signal
from apple2ui.machine.page import ROWS, Page
from apple2ui.play.app import GameApp
from apple2ui.play.pane.board import Board
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import (
    BRING_BACK,
    HINT,
    MARK,
    NEW,
    PAUSE,
    QUERY,
    REVEAL,
    UNDO,
    draw_remark,
    remark_in,
)
from apple2ui.play.screens.pointing import FLAG, ZOOM
from apple2ui.play.screens.status import START, verdict
from apple2ui.play.screens.tiled import TiledScreen
from apple2ui.play.session import Session
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import FIRE, QUIT, Command, Commands
from apple2ui.ui.layout import Part, Stack
from apple2ui.ui.parts import Keys, Large, Words
from apple2ui.ui.text import BRIGHT
from apple2ui.ui.wording import either

_FIELD_ROWS = range(2, 20)
_WIDEST_DOUBLED = 20
_SMILEY_COLUMN = 17
_SMILEYS = {None: ":-)", Outcome.WON: "8-)", Outcome.LOST: ":-(", Outcome.ABANDONED: ":-("}
_LEVELS = {
    level: Command(str(number), word=level.capitalize())
    for number, level in enumerate(levels.LEVELS, 1)
}
_CUSTOM = Command("4", word="Own")
_OPTIONS = Command("O", word="Options")
_KEYS = [
    {REVEAL: "OPEN", MARK: "MARK", QUERY: "?", PAUSE: "PAUSE"},
    {**{command: level.upper() for level, command in _LEVELS.items()}, _CUSTOM: "OWN"},
    {NEW: "NEW", SCORES: "SCORES", _OPTIONS: "OPTIONS", QUIT: "QUIT"},
]


def smiley(session: Session) -> str:
    outcome = session.game.outcome
    return ":-|" if session.paused and not outcome else _SMILEYS[outcome]


class MinesPlay(TiledScreen):
    """Draws the field, with the smiley above and the commands below."""

    queries = True
    pauses_on = (Signal.AWAY, Signal.RESIZE)

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session, middle=Action.QUERY)
        self.pane.text = TextView.centred(session.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        self.mouse.one_button = bool(self.context.settings[ONE_BUTTON])

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self.pane.draw(page)
        self.draw_verdict(page, 1)
        self.draw_caption(page, 20, self.message, BRIGHT)
        for row, commands in enumerate(_KEYS, ROWS - len(_KEYS)):
            self.draw_commands(page, row, commands)
        rows = range(20, 21 if self.game.outcome else ROWS)
        draw_remark(self, page, self.pane, rows)
        self.draw_status(page)
        self.add_button(Box.of_cells(_SMILEY_COLUMN, 0, 5), NEW)

    def paint(self, bitmap: Bitmap) -> bool:
        bitmap.in_color = bitmap.in_color and bool(self.context.settings[COLOR])
        return super().paint(bitmap)

    def parts(self) -> Sequence[Part]:
        """Lay out the graphical screen. `draw` makes the text screen, as the manual has it."""
        outcome, caption = self.game.outcome, self.message
        words: Part = Keys(*_LEVELS.values(), _CUSTOM)
        if outcome is Outcome.WON:
            words = Stack(Large(verdict(self.session), Color.GREEN), remark_in(self, self.pane))
        elif self.scene.remark:
            words = remark_in(self, self.pane)
        elif outcome:
            words = Large(verdict(self.session), Color.RED)
        elif self.scene.shown_start or self.replaced:
            start = START.text if self.scene.shown_start else ""
            text = either(self.machine, keys=caption.text, finger=start)
            words = Words(text, align=Align.CENTRE, command=next(iter(caption.buttons), None))
        buttons = (UNDO, NEW, SCORES, QUIT) if outcome else (*FLAG, *ZOOM, HINT, BRING_BACK)
        keys = Keys(UNDO if outcome else HINT, NEW, SCORES, _OPTIONS, QUIT, buttons=buttons)
        return [self.dashboard(), Board(self.pane, words, keys)]

    def field_name(self) -> str:
        field = self.session.field
        is_level = field.name in levels.LEVELS
        return field.name.capitalize() if is_level else f"{field.grid.width}x{field.grid.height}"

    def readings(self) -> tuple[str, str]:
        session = self.session
        live = self.context.settings[LIVE_CLOCK] or self.game.outcome
        seconds = session.clock.seconds if live else session.last_move_seconds
        time = f"{seconds:06.2f}" if self.game.outcome and seconds < 1000 else f"{int(seconds):03}"
        return f"{self.game.mines_to_find:03}", time

    def draw_status(self, page: Page) -> None:
        session, digits = self.session, ink(Color.ORANGE)
        mines, time = self.readings()
        page.write(_SMILEY_COLUMN - 12, 0, f"MINES {mines}", color=digits)
        # Not inverse: the machine has no inverse | for the paused face.
        face = ink(Color.BLACK, Color.YELLOW)
        page.write(_SMILEY_COLUMN, 0, f" {smiley(session)} ", color=face)
        page.write(_SMILEY_COLUMN + 8, 0, f"TIME {time}", color=digits)
        if not self.context.settings[COLOR]:
            page.drain_color()

    def commands(self) -> Commands:
        context, push = self.context, self.stack.push
        return {
            **super().commands(),
            **{command: partial(self._play_level, level) for level, command in _LEVELS.items()},
            _CUSTOM: lambda: push(CustomField(context, partial(self._play_level, levels.CUSTOM))),
            SCORES: lambda: push(HighScores(self.session)),
            _OPTIONS: lambda: push(Options(context)),
            QUIT: self.app.close,
            **({FIRE: partial(self.obey, NEW)} if self.game.outcome else {}),
        }

    def _play_level(self, level: str) -> None:
        self.context.settings.change(LEVEL, level)
        self.app.show_menu()
