"""Playing the game."""

from apple2ui.engine.moves import Action
from apple2ui.machine.page import ROWS, Page
from apple2ui.play.app import GameApp
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import HINT, MARK, NEW, ODDS, PAUSE, REVEAL, SHADE, UNDO, WHY
from apple2ui.play.screens.status import counters_line, draw_more, mine_counter, minutes_and_seconds
from apple2ui.play.screens.tiled import TiledScreen
from apple2ui.play.session import Session
from apple2ui.ui.commands import ANY_KEY, CONFIRM, Commands
from apple2ui.ui.text import BRIGHT

_PLAYING = {REVEAL: "Open", MARK: "Flag", PAUSE: "Pause", NEW: "New"}
_ENDED = {CONFIRM: "Set-up", NEW: "New"}
_COACHING = {HINT: "Hint", WHY: "Why", ODDS: "Odds", SHADE: "View", UNDO: "Undo"}


class SequelPlay(TiledScreen):
    """The field and Heiss's counters. When the game is over, any key returns to the sliders."""

    def __init__(self, app: GameApp, session: Session) -> None:
        text = TextView.centred(session.game.grid, range(ROWS))
        super().__init__(app, session, text, middle=Action.CHORD)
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
        self.pane.draw(page)
        keys = _ENDED if self.game.outcome else _PLAYING
        self.draw_commands(page, 0, {command: words.upper() for command, words in keys.items()})
        self.draw_verdict(page, 1)
        self.draw_caption(page, ROWS - 3, self.message, BRIGHT)
        draw_more(page, ROWS - 2, self.scene)
        self.draw_status(page)

    def draw_status(self, page: Page) -> None:
        page.centre(ROWS - 1, counters_line(self.session))

    def commands(self) -> Commands:
        way_out = dict.fromkeys((CONFIRM, ANY_KEY) if self.game.outcome else (), self.app.show_menu)
        return {**super().commands(), **way_out}
