"""Rough odds, for a position too tangled to count."""

from itertools import chain

from apple2ui.engine.grid import Squares, each
from apple2ui.engine.position import Position
from apple2ui.engine.solver.frontier import survey

_ROUNDS = 25
_DOUBT = 0.01  # an estimate is never shown as a certainty


def estimate(position: Position) -> tuple[list[tuple[Squares, float]], Squares]:
    """The chances, from nudging each clue's squares towards its need; and the proven safe."""
    frontier = survey(position)
    mines = position.mine_count - frontier.mined.bit_count()
    places: dict[Squares, int] = {}
    needs = [
        ([places.setdefault(square, len(places)) for square in each(clue.unknown)], clue.mines)
        for clue in chain.from_iterable(frontier.groups)
    ]
    interior = frontier.interior.bit_count()
    chances = [_doubted(mines / max(len(places) + interior, 1))] * len(places)
    for _ in range(_ROUNDS):
        for members, need in needs:
            nudge = (need - sum(chances[member] for member in members)) / len(members)
            for member in members:
                chances[member] = _doubted(chances[member] + nudge)
    return [
        *zip(places, chances, strict=True),
        (frontier.interior, _doubted((mines - sum(chances)) / max(interior, 1))),
        (frontier.mined, 1.0),
        (frontier.safe, 0.0),
    ], frontier.safe


def _doubted(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)
