"""What there is to see of a field: the position, the cursor and the coach's remark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from apple2ui.engine.game import Game, Outcome, State, faces_of
from apple2ui.engine.grid import TOP_LEFT, Grid, Square, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position


class Sign(Enum):
    """Something shown on a square for the length of a remark."""

    NUMBER = auto()  # one that the remark speaks of
    SHARED = auto()  # a square that two such numbers both touch
    MINE = auto()  # known already
    SAFE = auto()
    NEW_MINE = auto()  # the remark's conclusion
    NEW_SAFE = auto()
    WRONG_MARK = auto()
    BEST_GUESS = auto()
    UNLIKELY = auto()  # the odds of a mine, from low to high
    POSSIBLE = auto()
    EVEN = auto()
    LIKELY = auto()


class Remark(NamedTuple):
    """A line for the player that lasts until the next move."""

    text: str
    square: Square | None = None
    signs: Sequence[tuple[Sign, Squares]] = ()
    more: str = ""
    """A second line, for the screen to find room for."""
    following: Sequence["Remark"] | None = None
    """For a step of a proof, the steps after it."""
    is_shading: bool = False
    """Whether it is the key to odds that are shown on every square."""


class Uncovering(NamedTuple):
    """The squares that a move has just uncovered, where it was made, and when."""

    squares: Squares
    centre: Square
    at: float


@dataclass
class Scene:
    """Enough to draw a field, for a game, a drill, a lesson or a step of a review."""

    position: Position
    state: State
    cursor: Square = TOP_LEFT
    remark: Remark | None = None
    shows_start: bool = False
    """Whether the field's safe start is pointed out until the first reveal."""
    outcome: Outcome | None = None
    revealed: Layout | None = None
    """Every mine, once the game is over."""
    reveals_only_mines: bool = False
    """Whether the safe squares stay covered at the end, so that the position can still be read."""
    uncovering: Uncovering | None = None
    """The latest, for a pane to animate."""

    @property
    def grid(self) -> Grid:
        return self.position.grid

    @property
    def shown_start(self) -> Squares:
        """The safe square to begin on, while it is pointed out."""
        opened, marked, queried, _ = self.state
        if not self.shows_start or opened or self.outcome:
            return 0
        return self.position.start & ~marked & ~queried

    def is_covered(self, square: Square) -> bool:
        return bool(self.grid.only(square) & self.position.covered)

    def faces(self) -> list[str]:
        return faces_of(
            self.position, self.state, self.revealed, only_mines=self.reveals_only_mines
        )

    def signs(self) -> Iterator[tuple[Sign, Square]]:
        """What to show on the squares. A mine that the player has marked keeps its mark."""
        if start := self.shown_start:
            yield Sign.SAFE, self.grid.square(start)
        for sign, squares in self.remark.signs if self.remark else ():
            shown = squares & ~self.state.marked if sign is Sign.MINE else squares
            for square in self.grid.members(shown):
                yield sign, square

    def show(self, game: Game) -> None:
        self.position, self.state, self.outcome = game.position, game.state, game.outcome
        self.revealed = game.layout if game.outcome else None

    def say(self, remark: Remark | None) -> None:
        self.remark = remark

    def toggle_marks(self, squares: Squares) -> None:
        """Mark or unmark covered squares, where there is no game to do it."""
        self.state = self.state._replace(marked=self.state.marked ^ squares)

    def move_cursor(self, square: Square) -> None:
        if 0 <= square.column < self.grid.width and 0 <= square.row < self.grid.height:
            self.cursor = square
            # Odds belong to one square, but a hint is worth keeping in view.
            if self.remark and self.remark.square and not self.remark.signs:
                self.remark = None
