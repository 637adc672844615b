"""What there is to see of a field: the position, the cursor and the coach's remark."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from apple2ui.engine.game import Game, Outcome, State, faces_of
from apple2ui.engine.grid import TOP_LEFT, Grid, Square, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.text import percent

if TYPE_CHECKING:
    from apple2ui.engine.solver.odds import Odds

_ANYWHERE = -1  # as a set of squares, every one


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


SHADES = {Sign.UNLIKELY: 0.15, Sign.POSSIBLE: 0.3, Sign.EVEN: 0.6, Sign.LIKELY: 1}
"""The signs for the odds, each with the risk below which it is used."""


class Remark(NamedTuple):
    """Some sentences for the player, which last until the next move."""

    text: str
    square: Square | None = None
    signs: Sequence[tuple[Sign, Squares]] = ()
    steps: Sequence["Remark"] = ()
    """The proof of what it says."""
    step: int = 0
    """If it is one of those steps, which one, from 1."""
    odds: "Odds | None" = None
    """To be shown on every square."""
    risks: Sequence[tuple[Squares, float]] = ()
    """Each risk that it gives, as the solver found it: that of a mine under any of some squares."""

    def next_step(self) -> "Remark":
        """After the last, the proof begins again."""
        place = self.step % len(self.steps)
        return self.steps[place]._replace(steps=self.steps, step=place + 1)

    def words(self, key: str) -> str:
        """The text, and how to get the next step with a key of that name, if there is one."""
        count = len(self.steps)
        if not self.step:
            return f"{self.text} {key} shows why." if count and key else self.text
        way_on = f"; {key} goes on" if self.step < count and key else ""
        return f"{self.text} ({self.step} of {count}{way_on})" if count > 1 else self.text


Thinking = Generator[None, None, Remark]
"""A remark that is worked out in slices."""


def chance_here(odds: "Odds", square: Squares) -> str:
    return f"Chance of a mine here: {percent(odds.at(square), odds.exact)}."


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
        """The squares as they show. The coach speaks of the field as the player saw it."""
        remark = self.remark or Remark("")
        only_mines = self.reveals_only_mines or bool(remark.signs)
        revealed = None if remark.step else self.revealed
        return faces_of(self.position, self.state, revealed, only_mines=only_mines)

    def words(self, why_key: str = "W") -> str:
        """The remark as it is read. With the odds shown, it begins with those under the cursor."""
        if not self.remark:
            return ""
        odds = self.remark.odds
        if odds and self.is_covered(self.cursor):
            return chance_here(odds, self.grid.only(self.cursor))
        return self.remark.words(why_key)

    def signs(self, within: Squares = _ANYWHERE) -> Iterator[tuple[Sign, Square]]:
        """What to show on the squares. A flag stays, unless the remark has more to say of it."""
        if start := self.shown_start & within:
            yield Sign.NEW_SAFE, self.grid.square(start)
        for sign, squares in self.remark.signs if self.remark else ():
            flagged = squares & self.state.marked
            hidden = flagged if sign is Sign.MINE or sign in SHADES else 0
            for square in self.grid.members(squares & ~hidden & within):
                is_wrong = sign is Sign.SAFE and self.grid.only(square) & flagged
                yield Sign.WRONG_MARK if is_wrong else sign, square

    def figures(self, within: Squares = _ANYWHERE) -> dict[Square, str]:
        """While the odds are shown, two digits for each square that is in doubt."""
        odds, grid = self.remark and self.remark.odds, self.grid
        within &= ~self.state.marked
        for sign, squares in self.remark.signs if self.remark else ():
            within &= ~squares if sign is Sign.BEST_GUESS else within
        return {
            square: f"{min(max(round(100 * chance), 1), 99):02}"
            for squares, chance in (odds.chances if odds else ())
            if 0 < chance < 1 and squares & within
            for square in grid.members(squares & within)
        }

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
            if self.remark and self.remark.square and not (self.remark.signs or self.remark.steps):
                self.remark = None
