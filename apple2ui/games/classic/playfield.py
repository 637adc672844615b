"""Shows the classic game in play, and its field at the end."""

from apple2ui.machine.charset import Style
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.skins import MONOCHROME_TILES, Skin
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import draw_remark
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import RESULTS, counters_line, verdict
from apple2ui.play.session import Session
from apple2ui.ui.commands import ANY_KEY, Commands

SKIN = Skin(MONOCHROME_TILES)

_TALLEST_FRAMED = 18
_TALLEST_WITH_THREE_LINES = 20


class Playfield(FieldScreen):
    """Draws the field, with the counters below and as much help as there is room for."""

    uses_mouse = False

    def __init__(self, app: GameApp, session: Session) -> None:
        text = TextView.centred(session.game.grid, range(ROWS))
        super().__init__(app, session, Pane(app.machine, session.scene, SKIN, text))
        self.pane.frame_rows = int(session.game.grid.height <= _TALLEST_FRAMED)

    @property
    def _crowded(self) -> bool:
        return self.game.grid.height > _TALLEST_WITH_THREE_LINES

    def draw(self, page: Page) -> None:
        rule = "-" * self.pane.frame_rows
        self.pane.text.draw_frame(page, rule, "!", "+")
        self.pane.draw(page)
        self.draw_status(page)
        if self._crowded:
            self._draw_one_line(page)
        else:
            self._draw_three_lines(page)
        free = range(min(self.pane.text.bottom + len(rule), ROWS - 1), ROWS - 1)
        # With no free row a remark covers the keys in the top row, but never the verdict.
        keys_row = range(0 if self.game.outcome else 1)
        draw_remark(self, page, self.pane, free or keys_row)

    def draw_status(self, page: Page) -> None:
        page.centre(ROWS - 1, counters_line(self.session))

    def commands(self) -> Commands:
        way_on: Commands = {ANY_KEY: self.app.leave_ending} if self.game.outcome else {}
        return super().commands() | way_on

    def _draw_three_lines(self, page: Page) -> None:
        if self.game.outcome:
            page.centre(0, f" {verdict(self.session)} ", Style.INVERSE)
            page.centre(1, self._way_on())
        else:
            page.centre(0, "ARROWS OR A/Z MOVE   ESC PAUSES")
            page.centre(1, "SPACE REVEALS   RETURN MARKS")
        page.centre(ROWS - 2, self.message.text)

    def _draw_one_line(self, page: Page) -> None:
        """Fill the one row that the tallest fields leave."""
        if self.game.outcome:
            words, note = verdict(self.session), self._way_on()
            if len(words) + len(note) >= COLUMNS:
                words = RESULTS[self.game.outcome]
            left = max(COLUMNS - len(words) - len(note) - 1, 0) // 2
            page.write(left, 0, words, Style.INVERSE)
            page.write(left + len(words) + 1, 0, note)
        elif self.scene.shown_start:
            page.centre(0, self.message.text)
        else:
            keys = "SPACE=REVEAL RETURN=MARK ESC"
            page.centre(0, f"{keys} COACH=HWPVU" if self.context.coach else f"ARROWS A/Z {keys}")

    def _way_on(self) -> str:
        return "U UNDOES, ANY OTHER KEY GOES ON" if self.session.can_undo_loss else "PRESS ANY KEY"
