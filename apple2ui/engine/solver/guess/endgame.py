"""Plays perfectly where few layouts fit: lists them all, and finds the move that wins the most.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`). In the same way,
`Layouts` has one bit for each listed layout. Each number that is yielded is an estimate of the work
just done (see `slices.Work`).
"""

from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from apple2ui.engine.grid import Grid, Squares, each
from apple2ui.engine.slices import Work
from apple2ui.engine.solver.frontier import Clue

Layouts = int

MOST_SQUARES = 120  # the search goes a call deeper for each


class Solution(NamedTuple):
    """Holds the best square, and the chance of clearing the region with the best play."""

    square: Squares
    win_chance: float


class _Move(NamedTuple):
    """Holds a square, and what opening it would tell."""

    square: Squares
    safe: Layouts
    numbers: list[Layouts]
    """The layouts in which it is safe, split by the number that it shows."""


def solve(grid: Grid, region: Squares, clues: list[Clue], mines: int) -> Work[Solution]:
    """Find the best play in a region that holds `mines` and touches no other unknown square."""
    squares = list(each(region))
    # Within a layout the region's squares are renumbered, so a large field costs no more.
    bits = {square: 1 << place for place, square in enumerate(squares)}
    needs = []
    for _, unknown, need in [*clues, Clue(0, region, mines)]:
        needs.append((sum(bits[square] for square in each(unknown)), need))
        yield 10
    layouts = yield from _list_layouts(needs, mines)
    everything = (1 << len(layouts)) - 1
    table = "".join([f"{layout:0{len(squares)}b}" for layout in layouts])
    yield len(layouts)
    mined = {
        square: int(table[column :: len(squares)], 2)
        for column, square in enumerate(reversed(squares))
    }
    moves = []
    for square in squares:
        safe = everything & ~mined[square]
        neighbours = [mined[other] for other in each((grid.around(square) & region) ^ square)]
        moves.append(_Move(square, safe, _split_by_number(safe, neighbours)))
        yield 20
    wins, square = yield from _Search().best(everything, moves, 0)
    if not square:
        square = max(moves, key=lambda move: move.safe.bit_count()).square
    return Solution(square, wins / len(layouts))


def _list_layouts(needs: list[tuple[int, int]], mines: int) -> Work[list[int]]:
    """List the layouts that fit, by meeting one need at a time in every way that is left."""
    layouts, filled = [0], 0
    everywhere = needs[-1][0]
    for squares, need in needs:
        fresh = list(each(squares & ~filled))
        filled |= squares
        fewest = mines - (everywhere & ~filled).bit_count()
        fillings: dict[int, list[int]] = {}
        longer: list[int] = []
        for start in range(0, len(layouts), 64):
            before = len(longer)
            for layout in layouts[start : start + 64]:
                more = need - (layout & squares).bit_count()
                if more >= 0 and fewest <= layout.bit_count() + more <= mines:
                    if more not in fillings:
                        fillings[more] = list(map(sum, combinations(fresh, more)))
                    longer += [layout | filling for filling in fillings[more]]
            yield 30 + (len(longer) - before) // 8
        layouts = longer
    return layouts


def _split_by_number(layouts: Layouts, neighbours: list[Layouts]) -> list[Layouts]:
    """Group layouts by the number shown.

    `neighbours` has, for each neighbour, the layouts in which it is a mine.
    """
    showing = [layouts]
    for mined in neighbours:
        pairs = zip([*showing, 0], [0, *showing], strict=True)
        showing = [(same & ~mined) | (one_less & mined) for same, one_less in pairs]
    return [part for part in showing if part]


class _Search:
    """Searches every line of play, and remembers the sets of layouts that it has met."""

    def __init__(self) -> None:
        self._wins: dict[Layouts, int] = {}
        self._at_most: dict[Layouts, int] = {}

    def best(self, layouts: Layouts, moves: list[_Move], to_beat: int) -> Work[tuple[int, Squares]]:
        """Return how many of the layouts the best play wins, and the square that it opens.

        If `to_beat` cannot be beaten, the count is only an upper bound, and is no more than
        `to_beat`. If no move tells anything, one layout is won.
        """
        yield 8 + len(moves) * (2 + layouts.bit_length() // 1000) // 3
        options = []
        for move in moves:
            if safe := layouts & move.safe:
                for number in move.numbers:
                    if part := safe & number:
                        # A square that can show only one number tells nothing, so it can wait.
                        if part != safe:
                            options.append((safe.bit_count(), safe, move))
                        break
        options.sort(key=itemgetter(0), reverse=True)
        moves = [move for _, _, move in options]
        most, chosen = 1, 0
        tried: list[Layouts] = []
        for survivors, safe, move in options:
            if survivors <= max(most, to_beat):
                return max(most, survivors), chosen
            # A square is no better than one that is safe whenever it is.
            if any((safe & other) == safe for other in tried):
                continue
            tried.append(safe)
            wins = yield from self._try(safe, move, moves, max(most, to_beat))
            if wins > most:
                most, chosen = wins, move.square
            if safe == layouts:
                break
        return most, chosen

    def _try(self, safe: Layouts, move: _Move, moves: list[_Move], to_beat: int) -> Work[int]:
        """Count a move's wins: start from an upper bound, and lower it while it beats `to_beat`."""
        ceiling = 0
        unsearched = []
        for number in move.numbers:
            part = safe & number
            if part in self._wins:
                ceiling += self._wins[part]
            elif (size := self._at_most.get(part) or part.bit_count()) <= 1:
                ceiling += size
            else:
                ceiling += size
                unsearched.append((size, part))
        yield 6
        for size, part in sorted(unsearched, reverse=True):
            if ceiling <= to_beat:
                break
            needed = to_beat - (ceiling - size)
            wins, _ = yield from self.best(part, moves, needed)
            (self._wins if wins > needed else self._at_most)[part] = wins
            ceiling -= size - wins
        return ceiling
