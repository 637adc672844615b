"""A scene holds all that there is to see of a field: the position, the cursor and a remark.

A "remark" is something that the coach says. Its "signs" are the highlights that it puts on squares,
which are apart from the player's own flags ("marks").
"""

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

_ANYWHERE = -1  # every bit is set, so as a set of squares it holds them all


class Sign(Enum):
    """A sign highlights a square for as long as a remark is shown."""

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
"""Each of the signs for the odds is used for risks below its figure here."""


class Remark(NamedTuple):
    """A remark is a few sentences for the player, which last until the next move."""

    text: str
    square: Square | None = None
    signs: Sequence[tuple[Sign, Squares]] = ()
    steps: Sequence["Remark"] = ()
    """These further remarks prove what this one says, or carry on from it."""
    step: int = 0
    """If this remark is itself one of those steps, this is its number, counted from 1."""
    odds: "Odds | None" = None
    """If these are given, they are shown on every covered square."""
    risks: Sequence[tuple[Squares, float]] = ()
    """These are the risks that the text quotes: each is of a mine under any of some squares."""

    def next_step(self) -> "Remark":
        """Return the next step of the proof. After the last step, the proof begins again."""
        place = self.step % len(self.steps)
        return self.steps[place]._replace(steps=self.steps, step=place + 1)

    def words(self, key: str) -> str:
        """Return the text, with a note that `key` shows the next step if there is one."""
        count = len(self.steps)
        if not self.step:
            return f"{self.text} {key} shows why." if count and key else self.text
        way_on = f"; {key} goes on" if self.step < count and key else ""
        return f"{self.text} ({self.step} of {count}{way_on})" if count > 1 else self.text


Thinking = Generator[None, None, Remark]
"""This works out a remark a little at a time, yielding so that the screen stays alive."""


def chance_here(odds: "Odds", square: Squares) -> str:
    return f"Chance of a mine here: {percent(odds.at(square), odds.exact)}."


class Uncovering(NamedTuple):
    """This records which squares a move uncovered, where the move was made, and when."""

    squares: Squares
    centre: Square
    at: float


@dataclass
class Scene:
    """A scene is enough to draw a field, for a game, a drill, a lesson or a step of a review."""

    position: Position
    state: State
    cursor: Square = TOP_LEFT
    remark: Remark | None = None
    shows_start: bool = False
    """Whether the field's safe start is pointed out until the first reveal."""
    outcome: Outcome | None = None
    revealed: Layout | None = None
    """This gives every mine, once the game is over."""
    reveals_only_mines: bool = False
    """Whether the safe squares stay covered at the end, so that the position can still be read."""
    uncovering: Uncovering | None = None
    """A pane animates this, the latest uncovering."""

    @property
    def grid(self) -> Grid:
        return self.position.grid

    @property
    def shown_start(self) -> Squares:
        """Return the safe square to begin on while it is pointed out, and otherwise none."""
        opened, marked, queried, _ = self.state
        if not self.shows_start or opened or self.outcome:
            return 0
        return self.position.start & ~marked & ~queried

    def is_covered(self, square: Square) -> bool:
        return bool(self.grid.only(square) & self.position.covered)

    def faces(self) -> list[str]:
        """Return what each square shows, as a string for each row.

        The coach speaks of the field as the player saw it. So after a game a remark with signs
        keeps the safe squares covered, and a step of a proof hides the mines too.
        """
        remark = self.remark or Remark("")
        only_mines = self.reveals_only_mines or bool(remark.signs)
        revealed = None if remark.step else self.revealed
        return faces_of(self.position, self.state, revealed, only_mines=only_mines)

    def words(self, why_key: str = "W") -> str:
        """Return the remark's words, or the chance under the cursor while the odds are shown."""
        if not self.remark:
            return ""
        odds = self.remark.odds
        if odds and self.is_covered(self.cursor):
            return chance_here(odds, self.grid.only(self.cursor))
        return self.remark.words(why_key)

    def signs(self, within: Squares = _ANYWHERE) -> Iterator[tuple[Sign, Square]]:
        """Yield each sign to draw, with its square.

        A flag hides a known mine's sign or a shade of the odds. A flag on a square known to be safe
        is shown as wrong.
        """
        if start := self.shown_start & within:
            yield Sign.NEW_SAFE, self.grid.square(start)
        for sign, squares in self.remark.signs if self.remark else ():
            flagged = squares & self.state.marked
            hidden = flagged if sign is Sign.MINE or sign in SHADES else 0
            for square in self.grid.members(squares & ~hidden & within):
                is_wrong = sign is Sign.SAFE and self.grid.only(square) & flagged
                yield Sign.WRONG_MARK if is_wrong else sign, square

    def figures(self, within: Squares = _ANYWHERE) -> dict[Square, str]:
        """While the odds are shown, return the risk of each doubtful square as two digits.

        A flagged square and the best guess get none.
        """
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
        """Bring the scene up to date with a game."""
        self.position, self.state, self.outcome = game.position, game.state, game.outcome
        self.revealed = game.layout if game.outcome else None

    def say(self, remark: Remark | None) -> None:
        self.remark = remark

    def toggle_marks(self, squares: Squares) -> None:
        """Mark or unmark covered squares, where there is no game to do it."""
        self.state = self.state._replace(marked=self.state.marked ^ squares)

    def move_cursor(self, square: Square) -> None:
        """Move the cursor if the square is in bounds, and drop a plain remark on one square."""
        if 0 <= square.column < self.grid.width and 0 <= square.row < self.grid.height:
            self.cursor = square
            # Odds belong to one square, but a hint is worth keeping in view.
            if self.remark and self.remark.square and not (self.remark.signs or self.remark.steps):
                self.remark = None
