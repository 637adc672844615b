"""Finds 50/50s: two ways to lay some mines that no number, now or later, can tell apart.

The risk of one must be run some time, so it is best run first, while what it shows can still help.

A witness is a square whose number would tell the two ways apart. `Squares` is an int used as a set
of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.slices import Work
from apple2ui.engine.solver.counting import TooHardError
from apple2ui.engine.solver.guess.census import Census

_Offsets = tuple[tuple[int, int], ...]

_NEGLIGIBLE = 0.003
_LIKELY = 0.025
_ROUNDING = 1e-9


class _Pattern(NamedTuple):
    """Describes two halves that could swap their mines, as offsets from the top left square."""

    one: _Offsets
    other: _Offsets
    witnesses: _Offsets
    """The squares whose numbers would tell the halves apart."""


_PATTERNS = (
    _Pattern(((0, 0),), ((1, 0),), tuple((x, y) for x in (-1, 2) for y in (-1, 0, 1))),
    _Pattern(((0, 0),), ((0, 1),), tuple((x, y) for x in (-1, 0, 1) for y in (-1, 2))),
    _Pattern(((0, 0), (1, 1)), ((1, 0), (0, 1)), ((-1, -1), (2, -1), (-1, 2), (2, 2))),
)


class Threats(NamedTuple):
    """Describes the 50/50s that may be forming."""

    sunk: dict[Squares, float]
    """How much of a square's chance of a mine would be lost to a 50/50 anyway."""
    forced: Squares
    """Squares that are either safe or part of a 50/50, so that trying one costs nothing."""


def forced_chain(census: Census) -> Work[Squares]:
    """Find a certain 50/50, which is a chain of pairs that each hold one mine; or return 0."""
    grid = census.grid
    for group in census.groups:
        pairs = [c.unknown for c in group.clues if c.mines == 1 and c.unknown.bit_count() == 2]
        while pairs:
            one, other = each(pairs.pop())
            while link := next((pair for pair in pairs if pair & (one | other)), 0):
                pairs.remove(link)
                if link & one:
                    other |= link & ~one
                else:
                    one |= link & ~other
                yield len(pairs)
            witnesses = grid.count_neighbours(one).differences(grid.count_neighbours(other))
            witnesses &= grid.squares & ~census.mined & ~one & ~other
            if not witnesses and one.bit_count() == other.bit_count():
                return one | other
            yield 4 * census.square_steps
    return 0


def threats(census: Census) -> Work[Threats]:
    """Weigh each pair or 2x2 box that becomes a 50/50 if all its witnesses are mines."""
    sunk: dict[Squares, float] = {}
    forced = 0
    for one, other, witnesses in _places(census):
        yield 5 * census.square_steps
        if prod(map(census.chance, each(one | witnesses))) < _NEGLIGIBLE:
            continue
        try:
            likelihood = yield from census.likelihood(one | witnesses, other)
        except TooHardError:
            continue
        if not likelihood:
            continue
        for square in each(one | other):
            if likelihood >= census.chance(square) * (1 - _ROUNDING):
                forced |= square
        # Where witnesses are so few, one that proves safe also ends the threat.
        decisive = likelihood > _LIKELY and witnesses.bit_count() <= one.bit_count()
        for square in each(one | other | (witnesses if decisive else 0)):
            chance = census.chance(square)
            sunk[square] = min(sunk.get(square, 0) + likelihood, chance, 1 - chance)
    return Threats(sunk, forced)


def _places(census: Census) -> Iterator[tuple[Squares, Squares, Squares]]:
    """Yield a pattern's halves and undecided witnesses, wherever those are few and none is open."""
    grid = census.grid
    near_frontier = grid.around(census.frontier)

    def seeing(squares: Squares, offsets: _Offsets) -> list[Squares]:
        return [grid.shift(squares, -across, -down) for across, down in offsets]

    def placed(anchor: Squares, offsets: _Offsets) -> Squares:
        return sum(grid.shift(anchor, across, down) for across, down in offsets)

    for one, other, witnesses in _PATTERNS:
        anchors = census.undecided
        for fits in seeing(census.undecided, one + other):
            anchors &= fits
        for told in seeing(census.position.opened, witnesses):
            anchors &= ~told
        more_than = [0, 0, 0, 0]  # [n]: the anchors with more than n undecided witnesses
        for undecided in seeing(census.undecided, witnesses):
            carries = zip(more_than, [anchors, *more_than], strict=False)
            more_than = [already | (fewer & undecided) for already, fewer in carries]
        # Away from the numbers, only a pattern that needs three mines in all is likely enough.
        anchors &= ~more_than[3] & (near_frontier | ~more_than[3 - len(one)])
        for anchor in each(anchors):
            halves = placed(anchor, one), placed(anchor, other)
            yield *halves, placed(anchor, witnesses) & census.undecided
