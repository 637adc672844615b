"""Playing the game, and the field as it is shown at the end."""

from apple2ui.machine.charset import Style
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.skins import MONOCHROME_TILES, Skin
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import RESULTS, counters_line, verdict
from apple2ui.play.session import Session
from apple2ui.ui.commands import ANY_KEY, Command, Commands

SKIN = Skin(MONOCHROME_TILES)

_TALLEST_FRAMED = 18
_TALLEST_WITH_THREE_LINES = 20
_SECONDS_A_NOTE = 3.0


class Playfield(FieldScreen):
    """The field, with the counters below and as much help as there is room for."""

    uses_mouse = False
    _turns = 0
    _next_turn_at: float | None = None

    def __init__(self, app: GameApp, session: Session) -> None:
        text = TextView.centred(session.game.grid, range(ROWS))
        super().__init__(app, session, Pane(app.machine, session.scene, SKIN, text))

    @property
    def key_rows(self) -> range:
        return range(1 if self._crowded else 2)

    @property
    def _crowded(self) -> bool:
        return self.game.grid.height > _TALLEST_WITH_THREE_LINES

    def draw(self, page: Page) -> None:
        rule = "-" if self.game.grid.height <= _TALLEST_FRAMED else ""
        self.pane.text.draw_frame(page, rule, "!", "+")
        self.pane.draw(page)
        self.draw_status(page)
        if self._crowded:
            self._draw_one_line(page)
        else:
            self._draw_three_lines(page)

    def draw_status(self, page: Page) -> None:
        page.centre(ROWS - 1, counters_line(self.session))

    def commands(self) -> Commands:
        way_on: Commands = {ANY_KEY: self.app.leave_ending} if self.game.outcome else {}
        return super().commands() | way_on

    def obey(self, command: Command) -> None:
        super().obey(command)
        self._turns = 0
        self._wait_a_turn()

    def wake_at(self) -> float | None:
        return earliest(super().wake_at(), self._next_turn_at)

    def tick(self) -> None:
        super().tick()
        if self._next_turn_at is not None:
            self._turns += 1
            self._wait_a_turn()

    def _draw_three_lines(self, page: Page) -> None:
        if self.game.outcome:
            page.centre(0, f" {verdict(self.session)} ", Style.INVERSE)
            page.centre(1, self._way_on())
        else:
            page.centre(0, "ARROWS OR A/Z MOVE   ESC PAUSES")
            page.centre(1, "SPACE REVEALS   RETURN MARKS")
        page.centre(ROWS - 2, self.message.text)
        if (remark := self.scene.remark) and remark.more:
            # Two lines are read together, so they take the place of the keys.
            page.write(0, ROWS - 2, " " * COLUMNS)
            for row, line in enumerate((remark.text, remark.more)):
                page.write(0, row, line.center(COLUMNS))

    def _draw_one_line(self, page: Page) -> None:
        """Fill the one row that the tallest fields leave, where the notes at the end take turns."""
        if self.game.outcome:
            remark = self.scene.remark
            notes = [remark.text, self._way_on()] if remark else [self._way_on()]
            words, note = verdict(self.session), notes[self._turns % len(notes)]
            if len(words) + len(note) >= COLUMNS:
                words = RESULTS[self.game.outcome]
            left = max(COLUMNS - len(words) - len(note) - 1, 0) // 2
            page.write(left, 0, words, Style.INVERSE)
            page.write(left + len(words) + 1, 0, note)
        elif self.scene.remark or self.scene.shown_start:
            page.centre(0, self.message.text)
        else:
            keys = "SPACE=REVEAL RETURN=MARK ESC"
            page.centre(0, f"{keys} COACH=HWPVU" if self.context.coach else f"ARROWS A/Z {keys}")

    def _way_on(self) -> str:
        return "U UNDOES, ANY OTHER KEY GOES ON" if self.session.can_undo_loss else "PRESS ANY KEY"

    def _wait_a_turn(self) -> None:
        takes_turns = self._crowded and self.game.outcome and self.scene.remark
        self._next_turn_at = self.machine.now + _SECONDS_A_NOTE if takes_turns else None
