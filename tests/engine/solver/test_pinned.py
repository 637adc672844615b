"""What the solver's heuristics choose, which no rule decides, pinned so that a change is noticed.

A seed's field must never change. Guesses and proofs may be improved: then measure the win rate
again, and record them afresh with `--update-references`.
"""

import json
import zlib
from pathlib import Path

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.grid import Square, first
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver import generation
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import prove
from tests.engine.solver import experts

PINNED = Path(__file__).parent / "pinned.json"


def checksum(value):
    return f"{zlib.crc32(repr(value).encode()):08x}"


@pytest.fixture
def is_pinned(request):
    def check(name, found):
        pinned = json.loads(PINNED.read_text())
        if request.config.getoption("--update-references") and name != "fields":
            pinned[name] = found
            PINNED.write_text(json.dumps(pinned, indent=0) + "\n")
        assert found == pinned[name]

    return check


def play_by_the_coach(layout):
    """Each guess, with its reason. A fatal one is passed over, so that the game reaches its end."""
    grid, opened = layout.grid, layout.opening(layout.grid.only(layout.start))
    while opened != layout.safe:
        position = Position.of(layout, opened)
        if not (chosen := (odds := odds_of(position)).safe):
            guess = finish(best_guess(position, odds))
            yield "{},{}".format(*grid.square(guess.square)) + guess.reason[0]
            chosen = guess.square & layout.safe or first(layout.safe & ~opened)
        opened |= layout.opening(chosen)


def test_the_coach_makes_the_guesses_that_its_win_rate_was_measured_with(is_pinned):
    layouts = map(experts.expert_layout, range(50))
    is_pinned("guesses", [" ".join(play_by_the_coach(layout)) for layout in layouts])


def test_proofs_are_as_short_as_they_were(is_pinned):
    proofs = []
    for position in experts.mid_game(range(12))[::8]:
        for square in position.grid.members(odds_of(position).safe):
            steps = finish(prove(position, square, 0))
            proofs.append([(step.reason.name, *map(tuple, step.numbers)) for step in steps])
    batches = [proofs[start : start + 50] for start in range(0, len(proofs), 50)]
    is_pinned("proofs", [f"{sum(map(len, batch))} steps {checksum(batch)}" for batch in batches])


def test_a_seed_gives_the_released_field_even_where_the_search_is_hard(is_pinned):
    fields = {}
    for size in ((5, 5, 10), (9, 9, 35), (12, 3, 14), (16, 16, 80)):
        for guarantee in (Guarantee.NO_GUESS, Guarantee.EASY, Guarantee.MEDIUM, Guarantee.HARD):
            field = Field.sized(*size)._replace(guarantee=guarantee)
            laid = (finish(generation.lay(field, Square(1, 1), Dice(seed))) for seed in range(4))
            fields[f"{field.name}, {guarantee}"] = checksum([it and it.mines for it in laid])
    is_pinned("fields", fields)
