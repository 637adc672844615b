"""The figures by which minesweeper players judge a game."""

from typing import NamedTuple

from apple2ui.engine.game import Game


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
