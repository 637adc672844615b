"""A game that has been played, and the figures by which minesweeper players judge it."""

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
    """Where the mouse was at some time, in squares from the field's top left corner."""

    seconds: float
    across: float
    down: float


@dataclass(frozen=True, kw_only=True)
class PlayedGame:
    """A field and the moves that were made on it, here or in another program."""

    field: Field
    layout: Layout | None
    """Where the mines lay; None if only marks had been made."""
    moves: list[Move]
    seconds: float
    outcome: Outcome | None
    player: str
    pointer: Iterable[Waypoint]
    """Its path, if another program recorded that. It may be read only once."""
    worth: Worth
    was_paused: bool = False

    @property
    def is_a_challenge(self) -> bool:
        """Whether it is a win whose time somebody else may fairly race."""
        return self.outcome is Outcome.WON and self.worth.challenges

    def at_start(self) -> Game:
        """The game before its first move."""
        return self.field._replace(layout=self.layout).new_game()

    def at_end(self) -> Game:
        """The game after its last move."""
        return finish(self.playing())

    def playing(self) -> Generator[None, None, Game]:
        """The same in slices, for a screen, since a game may have thousands of moves."""
        game = self.at_start()
        for number, move in enumerate(self.moves, 1):
            game.play(move)
            if not number % _MOVES_A_SLICE:
                yield
        return game

    def outcome_in_words(self, at_end: Game | None = None) -> str:
        """The outcome. The record keeps a death that was taken back, so there may be a second."""
        if self.outcome is Outcome.LOST and (at_end or self.at_end()).outcome is Outcome.WON:
            return "lost, then won"
        return self.outcome or Outcome.ABANDONED


class Measures(NamedTuple):
    """How much of a field was cleared, how fast, and in how many clicks."""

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
        """3BV/s."""
        return self.solved / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float:
        return self.solved / max(self.clicks, 1)

    @property
    def estimated_seconds(self) -> float | None:
        """How long the whole field would have taken at the same pace."""
        return self.seconds * self.bbbv / self.solved if self.solved else None
