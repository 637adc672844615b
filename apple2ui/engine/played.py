"""Describes a game that has been played, and the figures by which players judge it."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, Outcome
from apple2ui.engine.judge import Worth
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Move
from apple2ui.engine.slices import finish

_MOVES_A_SLICE = 2000


class Waypoint(NamedTuple):
    """Says where the mouse was at some time, in squares from the field's top left corner."""

    seconds: float
    across: float
    down: float


@dataclass(frozen=True, kw_only=True)
class PlayedGame:
    """Holds a field and the moves that were made on it, here or in another program."""

    field: Field
    layout: Layout | None
    """Where the mines lay; None if only marks had been made."""
    moves: list[Move]
    seconds: float
    outcome: Outcome | None
    player: str
    pointer: Iterable[Waypoint]
    """The mouse's path, if another program recorded it. It can be iterated only once."""
    worth: Worth
    was_paused: bool = False

    @property
    def is_a_challenge(self) -> bool:
        """Tell whether this is a win whose time somebody else may fairly race."""
        return self.outcome is Outcome.WON and self.worth.challenges

    def at_start(self) -> Game:
        """Rebuild the game as it was before its first move."""
        return self.field._replace(layout=self.layout).new_game()

    def at_end(self) -> Game:
        """Rebuild the game as it was after its last move."""
        return finish(self.playing())

    def playing(self) -> Generator[None, None, Game]:
        """Do the work of `at_end` in slices, so that thousands of moves do not freeze a screen."""
        game = self.at_start()
        for number, move in enumerate(self.moves, 1):
            game.play(move)
            if not number % _MOVES_A_SLICE:
                yield
        return game

    def outcome_in_words(self, at_end: Game | None = None) -> str:
        """Describe the outcome. A loss that was undone stays on record, so a win may follow it."""
        if self.outcome is Outcome.LOST and (at_end or self.at_end()).outcome is Outcome.WON:
            return "lost, then won"
        return self.outcome or Outcome.ABANDONED


class Measures(NamedTuple):
    """Says how much of a field was cleared, how fast, and in how many clicks."""

    bbbv: int
    solved: int
    seconds: float
    clicks: int
    no_flag: bool

    @classmethod
    def of(cls, game: Game, seconds: float) -> "Measures":
        return cls(game.bbbv or 0, game.bbbv_solved, seconds, game.clicks, not game.used_marks)

    @property
    def rate(self) -> float | None:
        """Return the 3BV solved in each second, which players call 3BV/s."""
        return self.solved / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float:
        return self.solved / max(self.clicks, 1)

    @property
    def estimated_seconds(self) -> float | None:
        """Estimate how long the whole field would have taken at the same pace."""
        return self.seconds * self.bbbv / self.solved if self.solved else None
