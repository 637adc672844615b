"""Plays one game: applies each move to the field, and decides when it is won or lost.

A mark is a flag, and a query is a question mark. To chord is to open all the unmarked neighbours of
a number whose marks match it. `Squares` is an int used as a set of bits, one for each square (see
`engine.grid`).
"""

from collections import deque
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.grid import Counts, Grid, Square, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move, MoveList
from apple2ui.engine.position import Position

UNDO_DEPTH = 1000


class Outcome(StrEnum):
    """Says how a game ended. The values are stored in the records."""

    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


class Face(StrEnum):
    """Lists what a square can show, besides the digits 0 to 8."""

    COVERED = ":"
    MARKED = "#"
    QUERIED = "?"
    MINE = "*"
    MARKED_MINE = "M"
    FATAL_MINE = "!"
    WRONG_MARK = "X"
    HOLE = " "


class Goal(StrEnum):
    """Says how a game is won. The values are stored in the records."""

    CLEAR = "clear"
    CLEAR_OR_MARK = "clear or mark"
    CROSS = "cross"


class Rules(NamedTuple):
    """Holds the rules in which one program's games differ from another's."""

    goal: Goal = Goal.CLEAR
    pays_retraced: bool = False
    """Whether a crossing pays for a step onto trodden ground."""
    fatal_chord_opens: bool = False
    """Whether a chord that hits a mine still opens its safe squares, as other programs have it."""


class State(NamedTuple):
    """Records what the player has done to the squares."""

    opened: Squares = 0
    marked: Squares = 0
    queried: Squares = 0
    exploded: Squares = 0


def faces_of(
    position: Position, state: State, revealed: Layout | None, *, only_mines: bool = False
) -> list[str]:
    """Draw a field as rows of `Face` values and digits.

    Given the `revealed` layout, every square shows. With `only_mines` too, the safe squares that
    were not opened stay covered.
    """
    _, marked, queried, exploded = state
    covers = [(position.covered, Face.COVERED), (queried, Face.QUERIED), (marked, Face.MARKED)]
    if not revealed:
        return position.grid.picture(covers, position.numbers)
    mines = [
        (revealed.mines, Face.MINE),
        (marked & revealed.mines, Face.MARKED_MINE),
        (marked & revealed.safe if exploded else 0, Face.WRONG_MARK),
        (exploded, Face.FATAL_MINE),
    ]
    return position.grid.picture(covers + mines if only_mines else mines, revealed.numbers)


class Game:
    """Tracks a field as it is cleared. Marks may come before `lay`, but a reveal may not."""

    def __init__(self, grid: Grid, mine_count: int, rules: Rules) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.rules = rules
        self.layout: Layout | None = None
        self.moves = MoveList()
        self.state = State()
        self.outcome: Outcome | None = None
        self.started = False
        self.helped = False
        self.used_marks = False
        self.clicks = 0
        self._earlier: deque[State] = deque(maxlen=UNDO_DEPTH)

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self.state = self.state._replace(opened=layout.opened)

    @property
    def mines_left(self) -> int:
        return self.mine_count - self.state.marked.bit_count()

    @property
    def mines_to_find(self) -> int:
        """Count the mines left. After a win there are none, whether or not all were marked."""
        return 0 if self.outcome is Outcome.WON else self.mines_left

    @property
    def squares_left(self) -> int:
        """Count the squares that are still covered, mines included."""
        return self.grid.area - self.state.opened.bit_count()

    @property
    def bbbv(self) -> int | None:
        """Return the 3BV, the fewest reveals that clear the field, or None if there is none."""
        return self.layout.bbbv if self.layout else None

    @property
    def bbbv_solved(self) -> int:
        """Return how much of the 3BV the open squares account for."""
        if not self.layout or self.bbbv is None:
            return 0
        return self.layout.bbbv_in(self.state.opened)

    @property
    def points(self) -> int:
        """Return what the game adds to its player's score for the month."""
        return 0

    @property
    def position(self) -> Position:
        if self.layout is None:
            return Position(self.grid, 0, Counts(), self.mine_count)
        return Position.in_play(self.layout, self.state.opened)

    @property
    def is_under_way(self) -> bool:
        return self.started and not self.outcome

    def is_covered(self, square: Square) -> bool:
        return bool(self.grid.only(square) & ~self.state.opened)

    def can_reveal(self, square: Square) -> bool:
        return bool(self.grid.only(square) & ~self.state.opened & ~self.state.marked)

    def play(self, move: Move) -> bool:
        """Make a move, and say whether it changed the field."""
        if not self._allows(move):
            return False
        if move.action is Action.UNDO:
            return self._undo(move)
        if self.outcome or move.square not in self.grid:
            return False
        self.moves.append(move)
        if move.action is Action.HINT:
            self.helped = True
            return False
        before, after = self.state, self._after(move.action, self.grid.only(move.square))
        if after != before:
            self._earlier.append(before)
            self.state = after
            self.used_marks = self.used_marks or bool(after.marked)
            self.started = self.started or after.opened != before.opened or bool(after.exploded)
            self.outcome = self._judge()
        # As in other programs, clicks count from nought while nothing is open or marked.
        self.clicks = self.clicks + 1 if self.started or after.marked else 0
        return after != before

    def abandon(self) -> None:
        self.outcome = self.outcome or Outcome.ABANDONED

    def faces(self) -> list[str]:
        return faces_of(self.position, self.state, self.layout if self.outcome else None)

    def _allows(self, move: Move) -> bool:
        return move.action is not Action.STEP

    def _after(self, action: Action, square: Squares) -> State:
        """Work out the state that an action would lead to, without changing the game."""
        opened, marked, queried, _ = self.state
        covered = square & ~opened
        match action:
            case Action.MARK:
                return State(opened, marked ^ covered, queried & ~square)
            case Action.QUERY:
                return State(opened, marked & ~square, queried ^ covered)
            case Action.MISS:
                return self.state
            case Action.CHORD:
                return self._uncover(self.position.chord(square, marked), floods=True)
            case _:
                return self._uncover(covered & ~marked, floods=action is Action.REVEAL)

    def _uncover(self, squares: Squares, *, floods: bool) -> State:
        if not squares:
            return self.state
        assert self.layout, "lay the mines before the first reveal"
        opened, marked, queried, _ = self.state
        exploded, safe = squares & self.layout.mines, squares & self.layout.safe
        if not exploded or self.rules.fatal_chord_opens:
            opened |= self.layout.opening(safe, blocked=marked) if floods else safe
        return State(opened, marked, queried & ~opened, exploded)

    def _judge(self) -> Outcome | None:
        if self.state.exploded:
            return Outcome.LOST
        return Outcome.WON if self.layout and self.started and self._is_won(self.layout) else None

    def _is_won(self, layout: Layout) -> bool:
        all_marked = self.rules.goal is Goal.CLEAR_OR_MARK and self.state.marked == layout.mines
        return all_marked or self.state.opened == layout.safe

    def _undo(self, move: Move) -> bool:
        if not self._earlier or self.outcome not in (None, Outcome.LOST):
            return False
        self.moves.append(move)
        self.state = self._earlier.pop()
        self.outcome = None
        self.helped = True
        return True
