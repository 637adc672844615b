"""The crossing game for a BBS caller: limited plays, limited time and a status bar."""

import math

from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.machine.speaker import Sound
from apple2ui.programs.context import Context
from apple2ui.programs.crossing.app import Crossing
from apple2ui.programs.widgets.text import draw_bar, fitted
from apple2ui.records import scores

IDLE_WARNING, IDLE_LIMIT = 4 * 60, 5 * 60
_MOST_MINUTES_SHOWN = 999
_HANG_UP_PATIENCE = 0.4  # seconds; a door must not outlive its call


class Door(Crossing):
    """It runs with no shell around it, so a caller cannot reach the control panel."""

    def __init__(self, context: Context, *, seconds: float, plays: int, status_bar: bool) -> None:
        super().__init__(context)
        self._ends_at = context.machine.now + seconds
        self._plays = plays
        self._status_bar = status_bar
        self._last_key_at = context.machine.now
        self._warned = False
        self._minutes = self._minutes_left()

    def leave_title(self) -> None:
        """A call that was cut off leaves nothing to resume."""
        while self.claim():
            self.abandon()
        self.show_menu()

    def shut_down(self) -> None:
        self.context.database.patience = _HANG_UP_PATIENCE
        self.abandon()

    def plant(self, mines: int) -> bool:
        context = self.context
        allowed = scores.take_play(
            context.database, context.player, context.calendar(), self._plays
        )
        return allowed and super().plant(mines)

    def draw(self, page: Page) -> None:
        super().draw(page)
        if self._warned:
            draw_bar(
                page, ROWS - 1, "STILL THERE? PRESS A KEY TO STAY", ink(Color.YELLOW, Color.RED)
            )
        elif self._status_bar:
            context = self.context
            made = scores.plays_made(context.database, context.player, context.calendar())
            minutes = min(self._minutes, _MOST_MINUTES_SHOWN)
            counts = f"MINUTES {minutes}  PLAYS {max(self._plays - made, 0)}"
            line = fitted(context.player, COLUMNS - len(counts) - 1).ljust(COLUMNS - len(counts))
            page.write(0, ROWS - 1, line + counts, color=ink(Color.WHITE, Color.DARK_BLUE))

    def on_key(self, key: str) -> None:
        self._last_key_at, self._warned = self.context.machine.now, False
        super().on_key(key)

    def wake_at(self) -> float | None:
        idle_at = self._last_key_at + (IDLE_LIMIT if self._warned else IDLE_WARNING)
        return earliest(super().wake_at(), idle_at, self._ends_at - 60 * max(self._minutes - 1, 0))

    def tick(self) -> None:
        machine = self.context.machine
        idle_since = self._last_key_at
        if machine.now >= self._ends_at - 60 * (self._minutes - 1):
            self._minutes = min(self._minutes - 1, self._minutes_left())
        if self._minutes <= 0:
            self._dismiss("Your time is up.")
        elif machine.now >= idle_since + IDLE_LIMIT:
            self._dismiss("No key for five minutes.")
        elif machine.now >= idle_since + IDLE_WARNING and not self._warned:
            self._warned = True
            machine.play(Sound.BELL)
        super().tick()

    def _minutes_left(self) -> int:
        return math.ceil((self._ends_at - self.context.machine.now) / 60)

    def _dismiss(self, reason: str) -> None:
        self.context.machine.farewell = reason
        self.quit()
