"""Finds the shortest chain of one-number and two-number deductions that settles some squares.

To settle a square is to prove it safe or a mine. `Squares` is an int used as a set of bits, one for
each square (see `engine.grid`).
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from apple2ui.engine.grid import Squares, each, first
from apple2ui.engine.position import Position
from apple2ui.engine.solver.proof.rounds import Finding

# A link costs 100 for each number that it uses. A pair costs 1 more, so single numbers win a tie.
_COSTS = {1: 100, 2: 201}
_MOST_TRIES = 1500


class Link(NamedTuple):
    """Holds one deduction in a chain."""

    numbers: tuple[Squares, ...]
    needs: Squares
    """The covered squares that must be settled before it."""
    settles: Squares

    @property
    def cost(self) -> int:
        return _COSTS[len(self.numbers)]


class Chains:
    """Searches among the deductions that a position allows, given some mines."""

    def __init__(self, position: Position, given: Squares, findings: list[Finding]) -> None:
        self._position = position
        self._given = given
        self.safe, self.mined = 0, given
        for finding in findings:
            self.safe |= finding.safe
            self.mined |= finding.mines
        self._soonest: dict[Squares, Link] = {}
        for finding in findings:
            link = self._link(finding.numbers, finds_mines=bool(finding.mines))
            for square in each(finding.safe | finding.mines):
                self._soonest.setdefault(square, link)
        self._links_to = cache(self._find_links)

    def shortest(self, wanted: Squares) -> list[Link]:
        """Return, in order, the shortest chain that is found before the tries run out."""
        best = self._obvious(wanted)
        least = sum(link.cost for link in best)
        waiting, seen = [(frozenset[Link](), 0)], set[frozenset[Link]]()
        while waiting and len(seen) < _MOST_TRIES:
            links, cost = waiting.pop()
            if cost >= least or links in seen:
                continue
            seen.add(links)
            _, known = self._follow(links)
            if not wanted & ~known:
                best, least = links, cost
                continue
            lacking, promised = wanted & ~known, 0
            for link in links:
                lacking |= link.needs & ~known
                promised |= link.settles
            # If all that is lacking is promised, the links wait on one another in a circle.
            for square in each(first(lacking & ~promised) or lacking):
                for link in self._links_to(square):
                    if link not in links and cost + link.cost < least:
                        waiting.append((links | {link}, cost + link.cost))
        return self._follow(best)[0]

    def _obvious(self, wanted: Squares) -> frozenset[Link]:
        """Make a chain that settles each square by the deduction that found it first."""
        links, done = set(), self._given
        while lacking := wanted & ~done:
            link = self._soonest[first(lacking)]
            links.add(link)
            wanted, done = wanted | link.needs, done | first(lacking)
        return frozenset(links)

    def _follow(self, links: frozenset[Link]) -> tuple[list[Link], Squares]:
        """Put in order the links that can be followed, and return them with all that they show."""
        order, known, waiting = [], self._given, sorted(links)
        while link := next((link for link in waiting if not link.needs & ~known), None):
            waiting.remove(link)
            order.append(link)
            known |= link.settles
        return order, known

    def _find_links(self, square: Squares) -> list[Link]:
        """List every deduction that settles the square, with the most promising last."""
        is_mine = bool(square & self.mined)
        links = (self._link(numbers, finds_mines=is_mine) for numbers in self._candidates(square))
        settled = self.safe | self.mined
        sound = [link for link in links if link.settles & square and not link.needs & ~settled]
        return sorted(
            sound, key=lambda link: -(link.needs & ~self._given).bit_count() - len(link.numbers)
        )

    def _candidates(self, square: Squares) -> Iterator[tuple[Squares, ...]]:
        around, opened = self._position.grid.around, self._position.opened
        for number in each(around(square) & opened):
            yield (number,)
            for other in each(around(self._touched(number)) & opened & ~around(square)):
                yield (number, other) if square & self.mined else (other, number)

    def _link(self, numbers: tuple[Squares, ...], *, finds_mines: bool) -> Link:
        """Make the link for these numbers: what they settle, and what must be known first."""
        if len(numbers) == 1:
            touched = self._touched(numbers[0])
            mines, safe = (touched, 0) if finds_mines else (0, touched)
        else:
            filler, filled = map(self._touched, numbers)
            mines, safe = filler & ~filled, filled & ~filler
        settles = (mines & self.mined) | (safe & self.safe)
        return Link(numbers, (mines | safe) & ~settles, settles)

    def _touched(self, number: Squares) -> Squares:
        return self._position.grid.around(number) & self._position.covered
