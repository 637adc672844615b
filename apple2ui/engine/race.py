"""Keeps somebody's win, so that another player can race it on the same mines."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from apple2ui.engine.grid import Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.played import PlayedGame


class Rival(NamedTuple):
    """Says who won, in what time, and how the field opened up if that is known."""

    name: str
    seconds: float
    was_paused: bool = False
    steps: Sequence[tuple[float, Squares]] = ()
    """The open squares after each move, with its time."""

    @classmethod
    def of(cls, played: PlayedGame, name: str) -> "Rival":
        game, steps = played.at_start(), []
        for move in played.moves:
            if game.play(move):
                steps.append((move.seconds, game.state.opened))
        return cls(name, played.seconds, played.was_paused, steps)

    def progress(self, layout: Layout, seconds: float) -> float:
        """Return the share that the rival had cleared by then. With no steps, the pace is even."""
        if seconds >= self.seconds:
            return 1
        if not self.steps:
            return seconds / self.seconds
        made = bisect(self.steps, seconds, key=lambda step: step[0])
        return cleared(layout, self.steps[made - 1][1]) if made else 0


def cleared(layout: Layout, opened: Squares) -> float:
    """Return the share of a field's 3BV that is solved."""
    return layout.bbbv_in(opened) / layout.bbbv
