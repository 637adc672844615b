import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.review import luck, review
from tests.engine import naive


def judged(rows, moves, *, safe_start=True):
    """`r0,0 m1,2` are moves, a second apart."""
    made = [
        Move(Action(word[0]), Square(*map(int, word[1:].split(","))), second)
        for second, word in enumerate(moves.split())
    ]
    game = Field.given(layout_from(rows.split("/"))).new_game()
    return finish(review(game, made, safe_start=safe_start))


def test_each_kind_of_move_gets_its_verdict():
    moves = judged("..*../...../..*..", "r0,0 r0,0 m2,0 r2,1 c0,0 r4,0")
    assert [j.verdict for j in moves] == ["first", "wasted", None, "proven", "wasted", "proven"]
    assert moves[2].chance == 1


def test_a_guess_while_something_was_safe_is_needless_even_if_it_was_lucky():
    (_, lucky) = judged("...*../......", "r0,0 r3,1")
    assert (lucky.verdict, lucky.chance, lucky.fatal) == ("needless", 0.5, False)
    assert lucky.is_mistake


def test_a_guess_is_the_best_or_not_and_luck_is_the_product_of_the_risks():
    rows = "...../*..../...*."
    best, poor = (judged(rows, f"r0,0 {guess}") for guess in ("r4,2", "r1,1"))
    assert [(j.verdict, j.best) for j in (best[1], poor[1])] == [("guess", True), ("guess", False)]
    assert luck(poor) == pytest.approx(2 / 3)


def test_a_chord_that_trusted_a_wrong_mark_names_it_with_the_chance_of_any_mine():
    *_, chord = judged("*../.../...", "r1,1 m1,0 c1,1")
    assert (chord.fatal, chord.chance) == (True, 7 / 8)
    assert chord.wrong_marks == layout_from(["...", "...", "..."]).grid.only(Square(1, 0))


def test_helped_and_undone_moves_are_labelled_and_an_undone_move_teaches_nothing():
    moves = judged("...*/....", "r0,0 h3,0 r3,0 u0,0 r3,1")
    assert [(j.helped, j.undone, j.fatal) for j in moves] == [
        (False, False, False),
        (True, True, True),
        (False, False, False),
    ]
    assert moves[2].verdict == "guess"


def test_what_an_undone_move_proved_is_not_held_against_the_player():
    *_, again = judged("**./.../...", "r1,1 r0,1 r2,2 u0,0 u0,0 r2,2")
    assert (again.verdict, again.chance) == ("guess", 1 / 4)


@pytest.mark.parametrize(("safe_start", "chance"), [(True, 0), (False, 1 / 8)])
def test_the_first_move_is_a_risk_only_if_it_was_not_protected(safe_start, chance):
    assert judged("...*/....", "r0,0", safe_start=safe_start)[0].chance == chance


@given(
    naive.layouts(side=4, symbols="...* "),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=8),
)
def test_verdicts_and_chances_equal_brute_force(layout, squares):
    grid, field = layout.grid, Field.given(layout)
    game = field.new_game()
    for square in (layout.start, *squares):
        game.play(Move(Action.REVEAL, Square(*square)))
    for move in finish(review(field.new_game(), list(game.moves), safe_start=True))[1:]:
        opened = naive.members(grid, move.before.opened)
        numbers = {s: len(naive.neighbours(s, naive.members(grid, layout.mines))) for s in opened}
        odds = naive.odds(numbers, naive.members(grid, grid.squares) - opened, field.mine_count)
        chance = odds.get(move.move.square)
        expected = "guess" if min(odds.values()) else "needless"
        assert move.verdict == {None: "wasted", 0: "proven"}.get(chance, expected)
        assert move.chance == pytest.approx(chance or 0)


def test_a_chord_on_a_wrong_mark_is_a_mistake_even_where_nothing_was_safe():
    *_, chord = judged("*./..", "r1,1 m1,0 c1,1")
    assert chord.is_mistake
    assert chord._replace(verdict="proven", best=None).is_mistake


def test_the_coachs_own_guess_is_no_mistake_although_another_square_is_safer():
    rows = "OO*../OO.*./OOO../*.*.*"
    (coachs,) = judged(rows, "r1,3")
    assert (
        coachs.chance
        > odds_of(Field.given(layout_from(rows.split("/"))).new_game().position).lowest
    )
    assert (coachs.best, coachs.is_mistake) == (True, False)


def test_a_chord_risks_only_the_covered_squares_around_it():
    *_, chord = judged("..*../...../..*..", "r0,0 m2,0 c1,0")
    assert (chord.verdict, chord.chance) == ("proven", 0)


def test_a_chord_on_squares_that_cannot_all_be_safe_is_certain_death():
    *_, chord = judged("*.../..../..*./....", "r1,1 r0,1 m2,0 m2,1 c1,1")
    assert (chord.fatal, chord.chance) == (True, 1)
