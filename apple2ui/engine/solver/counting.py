"""Counts the arrangements of mines that satisfy a group of clues, without listing them.

Squares that touch the same clues form a box. A sweep takes one box at a time, and merges partial
arrangements that leave every clue needing the same. Each keeps a tally by number of mines: a
polynomial packed into one int, so that adding a mine is a shift and joining two halves a product.

A clue is a number with the mines that it still needs (see `frontier.Clue`). `Squares` is an int
used as a set of bits, one for each square (see `engine.grid`).
"""

from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple

from apple2ui.engine.grid import Squares
from apple2ui.engine.solver.frontier import Clue

_NEED_BITS = 4  # what every clue still needs is packed into one int, this many bits each
_NEED_MASK = (1 << _NEED_BITS) - 1
_LARGEST_BOX = 8
_CHOICES = [[comb(size, mines) for mines in range(size + 1)] for size in range(_LARGEST_BOX + 1)]


class TooHardError(Exception):
    """Signals that counting would take more than its budget."""


class Budget:
    """Limits work by steps, not time, so that every machine gives the same answer."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHardError


class _Layer(NamedTuple):
    """Records one box's turn in the sweep."""

    box: Squares
    tallies: dict[int, int]
    """What the clues need before this box is filled, and the tally of ways to get there."""
    links: list[tuple[int, int, int]]
    """The needs before, the mines put in the box, and the needs after."""


class Arrangements:
    """Counts all the ways to put mines around one group of clues.

    `ways[k]` arrangements hold `fewest + k` mines. It is empty if none fits.
    """

    def __init__(self, clues: list[Clue], budget: Budget) -> None:
        size = reduce(or_, (clue.unknown for clue in clues)).bit_count()
        self._digit_bits = size + _NEED_BITS
        # A big group's tallies are long, and each step costs that much more.
        self._step_cost = 1 + (self._digit_bits // 64) ** 3
        if (least_cost := size // _LARGEST_BOX * self._step_cost) > budget.steps:
            budget.spend(least_cost)  # even to sort it into boxes would take long
        boxes = _boxes(clues)
        self._layers: list[_Layer] = []
        self.fewest = 0
        self.ways: list[int] = []
        if tally := self._sweep(clues, boxes, budget):
            lowest_bit = (tally & -tally).bit_length() - 1
            self.fewest = lowest_bit // self._digit_bits
            self.ways = self._unpack(tally)

    def mines_by_box(self) -> list[tuple[Squares, list[int]]]:
        """Sum the mines in each box over the arrangements. Each list is indexed like `ways`."""
        bits = self._digit_bits
        totals = []
        onward = {0: 1}
        for box, tallies, links in reversed(self._layers):
            choices = _CHOICES[box.bit_count()]
            earlier: dict[int, int] = {}
            total = 0
            for before, mines, after in links:
                if rest := onward.get(after):
                    if mines:
                        rest = (rest * choices[mines]) << (mines * bits)
                        total += mines * rest * tallies[before]
                    earlier[before] = earlier.get(before, 0) + rest
            totals.append((box, self._unpack(total)))
            onward = earlier
        return totals

    def _sweep(
        self, clues: list[Clue], boxes: list[tuple[Squares, list[int]]], budget: Budget
    ) -> int:
        """Fill the boxes in turn, and return the tally of the ways that meet every clue."""
        bits = self._digit_bits
        room = [clue.unknown.bit_count() for clue in clues]
        tallies = {sum(clue.mines << (_NEED_BITS * place) for place, clue in enumerate(clues)): 1}
        for box, places in boxes:
            size = box.bit_count()
            choices = _CHOICES[size]
            one_mine, limits = 0, []
            for place in places:
                room[place] -= size
                one_mine += 1 << (_NEED_BITS * place)
                limits.append((_NEED_BITS * place, room[place]))
            links = []
            following: dict[int, int] = {}
            for needs, tally in tallies.items():
                least, most = 0, size
                for shift, room_left in limits:
                    need = (needs >> shift) & _NEED_MASK
                    if need < most:
                        most = need
                    if need - room_left > least:
                        least = need - room_left
                for mines in range(least, most + 1):
                    after = needs - mines * one_mine
                    ways = (tally * choices[mines]) << (mines * bits)
                    following[after] = following.get(after, 0) + ways
                    links.append((needs, mines, after))
            budget.spend(len(links) * self._step_cost)
            self._layers.append(_Layer(box, tallies, links))
            tallies = following
        return tallies.get(0, 0)

    def _unpack(self, tally: int) -> list[int]:
        """Turn a packed tally into a list, whose first entry is for the fewest mines."""
        bits = self._digit_bits
        mask = (1 << bits) - 1
        return [(tally >> at) & mask for at in range(self.fewest * bits, tally.bit_length(), bits)]


def _boxes(clues: list[Clue]) -> list[tuple[Squares, list[int]]]:
    """Sort the squares into boxes, each with the indices of the clues that it touches."""
    boxes = []
    boxed = 0
    for place, clue in enumerate(clues):
        fresh = clue.unknown & ~boxed
        if not fresh:
            continue
        boxed |= fresh
        parts = [(fresh, [place])]
        for later in range(place + 1, len(clues)):
            if shared := clues[later].unknown & fresh:
                for index, (part, places) in enumerate(parts[:]):
                    inside = part & shared
                    if inside == part:
                        places.append(later)
                    elif inside:
                        parts[index] = (part ^ inside, places)
                        parts.append((inside, [*places, later]))
        boxes += parts
    return boxes
