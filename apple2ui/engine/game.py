"""One game: a layout and a list of moves."""

from collections import deque
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.grid import Counts, Grid, Square, Squares
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move, MoveList
from apple2ui.engine.position import Position

UNDO_DEPTH = 1000


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


class Face(StrEnum):
    """What a square shows, besides the digits 0 to 8."""

    COVERED = ":"
    MARKED = "#"
    QUERIED = "?"
    MINE = "*"
    MARKED_MINE = "M"
    FATAL_MINE = "!"
    WRONG_MARK = "X"
    HOLE = " "


class Rules(NamedTuple):
    """The ways to win. With neither, only uncovering every safe square does."""

    marks_win: bool = False
    goal: Square | None = None


class State(NamedTuple):
    opened: Squares = 0
    marked: Squares = 0
    queried: Squares = 0
    exploded: Squares = 0


class Game:
    """Marks may be made before there is a layout; `lay` must come before the first reveal."""

    def __init__(self, grid: Grid, mine_count: int, rules: Rules) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.rules = rules
        self.layout: Layout | None = None
        self.moves = MoveList()
        self.state = State()
        self.outcome: Outcome | None = None
        self.started = False
        self.assisted = False
        self.clicks = 0
        self._earlier: deque[State] = deque(maxlen=UNDO_DEPTH)

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self.state = self.state._replace(opened=layout.opened)

    @property
    def mines_left(self) -> int:
        return self.mine_count - self.state.marked.bit_count()

    @property
    def squares_left(self) -> int:
        """Every square still covered, mines included."""
        return self.grid.area - self.state.opened.bit_count()

    @property
    def bbbv(self) -> int | None:
        """None for a game that is not about clearing the field."""
        return self.layout.bbbv if self.layout and not self.rules.goal else None

    @property
    def position(self) -> Position:
        if self.layout is None:
            return Position(self.grid, 0, Counts(), self.mine_count)
        return Position.of(self.layout, self.state.opened)

    def can_reveal(self, square: Square) -> bool:
        return bool(self.grid.only(square) & ~self.state.opened & ~self.state.marked)

    def play(self, move: Move) -> bool:
        """Make a move, and say whether it changed the field."""
        if move.action is Action.UNDO:
            return self._undo(move)
        if self.outcome or move.square not in self.grid:
            return False
        self.moves.append(move)
        if move.action is Action.HINT:
            self.assisted = True
            return False
        self.clicks += 1
        before, after = self.state, self._after(move.action, self.grid.only(move.square))
        if after == before:
            return False
        self._earlier.append(before)
        self.state = after
        self.started = self.started or after.opened != before.opened or bool(after.exploded)
        self.outcome = self._judge()
        return True

    def abandon(self) -> None:
        self.outcome = self.outcome or Outcome.ABANDONED

    def faces(self) -> list[str]:
        """The field as rows of `Face` values and digits. A finished game shows every square."""
        opened, marked, queried, exploded = self.state
        layout = self.layout
        if layout and self.outcome:
            layers = [
                (layout.mines, Face.MINE),
                (marked & layout.mines, Face.MARKED_MINE),
                (marked & layout.safe if exploded else 0, Face.WRONG_MARK),
                (exploded, Face.FATAL_MINE),
            ]
        else:
            covered = self.grid.squares & ~opened
            layers = [(covered, Face.COVERED), (queried, Face.QUERIED), (marked, Face.MARKED)]
        return self.grid.picture(layers, layout.numbers if layout else None)

    def _after(self, action: Action, square: Squares) -> State:
        opened, marked, queried, _ = self.state
        covered = square & ~opened
        match action:
            case Action.MARK:
                return State(opened, marked ^ covered, queried & ~square)
            case Action.QUERY:
                return State(opened, marked & ~square, queried ^ covered)
            case Action.CHORD:
                return self._uncover(self._chord(square), floods=True)
            case _:
                return self._uncover(covered & ~marked, floods=action is Action.REVEAL)

    def _chord(self, square: Squares) -> Squares:
        """A number's unmarked neighbours, if its marks match it."""
        opened, marked, _, _ = self.state
        neighbours = self.grid.around(square)
        if (
            square & opened
            and self.position.numbers.at(square) == (neighbours & marked).bit_count()
        ):
            return neighbours & ~opened & ~marked
        return 0

    def _uncover(self, squares: Squares, *, floods: bool) -> State:
        if not squares:
            return self.state
        assert self.layout, "lay the mines before the first reveal"
        opened, marked, queried, _ = self.state
        if exploded := squares & self.layout.mines:
            return State(opened, marked, queried, exploded)
        opened |= self.layout.opening(squares, blocked=marked) if floods else squares
        return State(opened, marked, queried & ~opened)

    def _judge(self) -> Outcome | None:
        opened, marked, _, exploded = self.state
        if exploded:
            return Outcome.LOST
        if self.layout is None or not self.started:
            return None
        if self.rules.goal:
            won = bool(opened & self.grid.only(self.rules.goal))
        else:
            all_marked = self.rules.marks_win and marked == self.layout.mines
            won = all_marked or opened == self.layout.safe
        return Outcome.WON if won else None

    def _undo(self, move: Move) -> bool:
        if not self._earlier or self.outcome not in (None, Outcome.LOST):
            return False
        self.moves.append(move)
        self.state = self._earlier.pop()
        self.outcome = None
        self.assisted = True
        return True
