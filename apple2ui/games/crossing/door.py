"""Runs the crossing for a BBS caller, with limited plays, limited time and a status bar."""

import math

from apple2ui.games.crossing.app import CrossingApp
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.program import earliest
from apple2ui.machine.speaker import Sound
from apple2ui.play.catalog import CallLimits, Declaration
from apple2ui.play.context import Context
from apple2ui.records import scores
from apple2ui.ui.text import draw_bar, fitted

IDLE_WARNING, IDLE_LIMIT = 4 * 60, 5 * 60
_MOST_MINUTES_SHOWN = 999
_HANG_UP_PATIENCE = 0.4  # seconds; a door must not outlive its call


class Door(CrossingApp):
    """Runs the crossing for one call, and closes when the caller's time is up."""

    is_public = True

    def __init__(self, context: Context, declaration: Declaration, limits: CallLimits) -> None:
        super().__init__(context, declaration)
        self._limits = limits
        self._ends_at = context.machine.now + limits.seconds
        self._warned_at: float | None = None
        self._minutes = self._minutes_left()

    def leave_title(self) -> None:
        """Go to the lobby. A call that was cut off leaves nothing to resume."""
        while self.claim():
            self.in_hand.reset()
        self.show_menu()

    def on_close(self) -> None:
        self.context.database.patience = _HANG_UP_PATIENCE
        self.in_hand.reset()

    def plant(self, mine_count: int) -> bool:
        context = self.context
        allowed = scores.take_play(
            context.database, context.player, context.calendar(), self._limits.plays
        )
        return allowed and super().plant(mine_count)

    def draw(self, page: Page) -> None:
        if self._warned:
            draw_bar(
                page, ROWS - 1, "STILL THERE? PRESS A KEY TO STAY", ink(Color.YELLOW, Color.RED)
            )
        elif self._limits.status_bar:
            context = self.context
            made = scores.plays_made(context.database, context.player, context.calendar())
            minutes = min(self._minutes, _MOST_MINUTES_SHOWN)
            counts = f"MINUTES {minutes}  PLAYS {max(self._limits.plays - made, 0)}"
            line = (
                fitted(context.player, COLUMNS - len(counts) - 1)
                .upper()
                .ljust(COLUMNS - len(counts))
            )
            page.write(0, ROWS - 1, line + counts, color=ink(Color.WHITE, Color.DARK_BLUE))

    def wake_at(self) -> float | None:
        idle_at = self.context.router.last_key_at + (IDLE_LIMIT if self._warned else IDLE_WARNING)
        return earliest(idle_at, self._ends_at - 60 * max(self._minutes - 1, 0))

    def tick(self) -> None:
        now, idle_since = self.machine.now, self.context.router.last_key_at
        if now >= self._ends_at - 60 * (self._minutes - 1):
            self._minutes = min(self._minutes - 1, self._minutes_left())
        if self._minutes <= 0:
            self._dismiss("Your time is up.")
        elif now >= idle_since + IDLE_LIMIT:
            self._dismiss("No key for five minutes.")
        elif now >= idle_since + IDLE_WARNING and not self._warned:
            self._warned_at = now
            self.machine.play(Sound.BELL)

    @property
    def _warned(self) -> bool:
        """Tell whether the caller has been warned for idling, and has pressed no key since."""
        return self._warned_at is not None and self._warned_at > self.context.router.last_key_at

    def _minutes_left(self) -> int:
        return math.ceil((self._ends_at - self.machine.now) / 60)

    def _dismiss(self, reason: str) -> None:
        self.machine.farewell = reason
        self.close()
