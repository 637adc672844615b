"""Every kind of remark is true by brute force, lights what it speaks of, and has room."""

import random
import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.game import State
from apple2ui.engine.grid import Grid, each
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.odds import odds_of
from apple2ui.games.learn import answers
from apple2ui.play import coach
from apple2ui.play.scene import Scene, Sign
from apple2ui.system.position.editor import _verdict_on
from apple2ui.text import percent
from apple2ui.ui.canvas import PaintedCanvas
from tests.rig import NotingBitmap, Rig

POINTERS = {
    r"lit (\d|blank|number)": Sign.NUMBER,
    r"shaded": Sign.SHARED,
    r"(the|lit) \?": Sign.BEST_GUESS,
    r"lit square": Sign.NEW_SAFE,
    r"crossed": Sign.WRONG_MARK,
    r"mines? shown": Sign.MINE,
}
HARD_LOSS = (
    "30x16:15,8,mbe2b2b9fa6e50fb921ab598bb8498810136723dedd5be80051d49873c2922e4c7c057c7ce1bf79fe"
    "41168b39cd9271615b7b46fe44debb04fa3f6239"
)


def a_game(seed, grid, mine_count):
    """Part played, with some flags that are right and some that are not."""
    chance = random.Random(seed)
    layout = scatter(grid, mine_count, grid.centre, FirstMove.SAFE, Dice(seed))
    opened = layout.opening(grid.only(grid.centre))
    for _ in range(chance.randrange(grid.area // 5)):
        more = layout.opening(chance.choice([*each(layout.safe)]))
        opened |= more if opened | more != layout.safe else 0
    frontier = grid.around(opened) & ~opened
    marked = sum(square for square in each(frontier) if chance.random() < 0.2)
    return layout, opened, marked, chance


def remarks_of(layout, opened, marked, chance):
    """One of each kind that the coach, the course and the editor can make there."""
    position, grid = Position.in_play(layout, opened), layout.grid
    odds, free = odds_of(position), position.covered & ~marked
    if opened == layout.safe or not free:
        return
    square = grid.square(chance.choice([*each(free & grid.around(opened) or free)]))
    yield finish(coach.hint(position, square, marked))
    yield finish(coach.odds_at(position, square))
    yield finish(_verdict_on(position))
    number = grid.square(chance.choice([*each(opened)]))
    for move in (Move(Action.REVEAL, square), Move(Action.CHORD, number)):
        game = Field.given(replace(layout, opened=opened, start=None)).new_game()
        game.state = before = State(opened, marked)
        game.play(move)
        yield finish(coach.explain(game.layout, move, before, game.state, name="You", safe_start=0))
    scene = Scene(position, State(opened, marked))
    if grid.height < 10:  # the course's fields are small
        if not grid.only(square) & answers.right_to_open(position):
            yield finish(answers.why_not_open(scene, square, None))
        elif not odds.safe:
            yield answers.why_safest(position, square, "Right! ")


def with_steps(remarks):
    return [part for remark in remarks for part in (remark, *remark.steps)]


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_each_figure_and_each_claim_is_what_brute_force_finds(seed):
    layout, opened, marked, chance = a_game(seed, grid := Grid(5, 4), 4)
    position = Position.in_play(layout, opened)
    numbers = [(grid.around(it), position.numbers.at(it)) for it in each(opened)]
    fitting = [
        mines
        for mines in map(sum, combinations(each(position.covered), 4))
        if all((around & mines).bit_count() == number for around, number in numbers)
    ]

    def risk(squares):
        return sum(bool(mines & squares) for mines in fitting) / len(fitting)

    for remark in with_steps(remarks_of(layout, opened, marked, chance)):
        signs, text = dict(remark.signs), remark.text
        assert [figure for _, figure in remark.risks] == pytest.approx(
            [risk(squares) for squares, _ in remark.risks]
        )
        if "wins the most" not in text:
            assert re.findall(r"[\d.]+%", text) == [percent(it) for _, it in remark.risks]
        assert not risk(signs.get(Sign.NEW_SAFE, 0) | signs.get(Sign.SAFE, 0))
        assert all(
            risk(it) == 1 for it in each(signs.get(Sign.NEW_MINE, 0) | signs.get(Sign.MINE, 0))
        )
        assert not signs.get(Sign.WRONG_MARK, 0) & ~(marked & layout.safe)
        least = min(map(risk, each(position.covered)))
        assert least or not re.search("Nothing (is certainly|was) safe", text)
        assert "is the safest" not in text or risk(signs[Sign.BEST_GUESS]) == pytest.approx(least)
        if share := re.search(r"(?<![.\d])(\d+) mines? (?:in|for) (\d+) ", text):
            assert int(share[1]) / int(share[2]) == pytest.approx(remark.risks[0][1])
        for digit in re.findall(r"lit (\d)\b", text):
            assert int(digit) in map(position.numbers.at, each(signs[Sign.NUMBER]))
        for words, sign in POINTERS.items():
            assert signs.get(sign) or not re.search(words, text, re.IGNORECASE), text


def test_on_expert_every_remark_leaves_room_for_the_whole_field_and_the_keys():
    rig = Rig("sequel --graphics on")
    canvas = PaintedCanvas(rig.screen, NotingBitmap(rig.machine))
    for seed in range(12):
        for remark in remarks_of(*a_game(seed, Grid(30, 16), 99)):
            shown = [remark]
            for _ in remark.steps:
                shown.append(shown[-1].next_step())
            for words in (part.words("W") for part in shown):
                assert len(canvas.wrapped(words, canvas.area.width)) <= 2, words


def test_a_verdict_among_all_the_mines_leaves_its_proof_to_w_and_keeps_the_keys():
    rig = Rig("sequel --graphics on --board", HARD_LOSS).keys("SPACE").at(21, 10, "SPACE WAIT:3")
    assert "shown" not in rig.scene.remark.text
    for _ in range(1 + len(rig.scene.remark.steps)):
        assert (len(rig.screen.pane.picture.rows), rig.writings[-1][1]) == (16, "Back")
        rig.keys("W")


def test_the_odds_speak_of_a_tick_only_when_there_is_one(board):
    rig = Rig("sequel --graphics on --coach --board", board("S*../..../...*")).keys("SPACE V")
    assert ("tick" in rig.screen.pane.words(), odds_of(rig.game.position).safe) == (False, 0)
