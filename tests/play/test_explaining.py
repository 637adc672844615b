"""What the coach says: of the square that was chosen, in sentences that match the picture."""

import re

import pytest

from apple2ui.engine.slices import finish
from apple2ui.engine.solver.odds import odds_of
from apple2ui.machine.charset import Style
from apple2ui.play.explaining import justify
from apple2ui.play.scene import Sign
from tests.engine.solver.test_proof import Grid, hinted_positions
from tests.rig import Rig

EASY = "S..../...../...../....*/..*.."


@pytest.fixture
def lost(board):
    def lose(rows, column, row):
        return Rig("sequel --board", board(rows)).keys("SPACE").at(column, row, "SPACE")

    return lose


def signed(scene, wanted):
    return [square for sign, square in scene.signs() if sign is wanted]


def test_a_certain_mine_is_explained_by_its_own_proof_with_no_setting(lost):
    rig = lost(EASY, 4, 3)
    assert "gave away. The lit 1 touches only one covered square, so that is a mine." in rig.words
    assert signed(rig.scene, Sign.NEW_MINE) == [(4, 3)]
    assert signed(rig.scene, Sign.NUMBER)[0].distance(rig.scene.cursor) == 1


def test_a_needless_guess_is_given_its_odds_and_then_a_square_that_was_safe(lost):
    rig = lost("S.*.../....../..*.../.....*", 5, 3)
    odds = odds_of(rig.game.position)
    assert re.search(r"You hit a mine, at a risk of [\d.]+%. The lit square was safe", rig.words)
    assert rig.game.grid.only(*signed(rig.scene, Sign.NEW_SAFE)) & odds.safe
    assert "safe" in rig.keys("W").scene.remark.steps[-1].text


def test_a_forced_guess_is_not_called_a_mistake(lost):
    assert (
        "risk of 50%. Nothing was safe, and it was the best guess" in lost("S..*/....", 3, 0).words
    )


def test_a_poor_guess_is_shown_the_better_one(file):
    rig = Rig("lessons --coach", file("@board .o.*o/*...*")).keys("SPACE RETURN").at(3, 0, "SPACE")
    assert "66.7%. Nothing was safe, but the lit ? had only 20%" in rig.words
    assert signed(rig.scene, Sign.BEST_GUESS)[0].column < 3


def test_a_fatal_chord_is_blamed_on_its_wrong_flag(board):
    rig = Rig("sequel --board", board("*../.../...")).at(1, 1, "SPACE").at(1, 0, "RETURN")
    assert (
        "trusted the flags by the lit 1, but the crossed flag is wrong"
        in rig.at(1, 1, "SPACE").words
    )
    assert signed(rig.scene, Sign.WRONG_MARK) == [(1, 0)]


def test_an_old_game_says_nothing_unless_the_coach_is_on(board):
    assert Rig("--board", board(EASY)).keys("SPACE").lose().scene.remark is None


def test_w_takes_a_step_for_each_press_says_so_and_skips_what_is_flagged(board):
    rig = Rig("--coach --board", board(EASY)).keys("SPACE W")
    assert "so that is a mine. (1 of 2; W goes on)" in rig.words
    assert "is safe. (2 of 2) MINES" in rig.keys("W").words
    assert "(1 of 2" in rig.keys("W").words
    assert rig.game.helped
    assert "Step" not in rig.at(4, 3, "RETURN").at(2, 4, "RETURN").at(0, 0, "W").words


def test_the_typed_game_names_its_own_word_for_the_next_step(board):
    assert "WHY goes on" in Rig("typed --coach --board", board(EASY)).type("A1", "why").words


def test_the_steps_after_a_loss_show_the_field_as_it_was(lost):
    rig = lost("S.*.../....../..*.../.....*", 5, 3)
    assert "*" in "".join(rig.scene.faces())
    assert "*" not in "".join(rig.keys("W").scene.faces())


def test_what_is_named_is_lit_steadily(board):
    rig = Rig("--coach --board", board(EASY)).keys("SPACE H")
    view = rig.context.stack.top.pane.text
    assert view.cell_of(*signed(rig.scene, Sign.NUMBER)) in rig.styled(Style.INVERSE)
    assert not rig.styled(Style.FLASH)


def test_every_step_is_whole_sentences_that_fit_name_no_symbol_and_light_what_they_name():
    counts = {
        "the shaded square.": 1,
        "the shaded square,": 1,
        "two shaded": 2,
        "three shaded": 3,
        "four shaded": 4,
    }
    for position, safe, marked in hinted_positions(Grid(9, 9), 18, range(25)):
        mines = [*position.grid.members(odds_of(position).mined)]
        for square in [safe, *mines[-1:]]:
            remark = finish(justify(position, odds_of(position), square, marked, ""))
            for step in remark.steps or [remark]:
                text, signs = step.text.strip(), dict(step.signs)
                assert re.fullmatch(r"([A-Z][a-z0-9 ,']+\. ?)+", text)
                assert len(text) <= 150
                assert "lit" not in text or signs[Sign.NUMBER]
                named = next((count for words, count in counts.items() if words in text), 0)
                shaded = signs[Sign.SHARED].bit_count()
                assert shaded if "other lit numbers" in text else named == shaded


@pytest.mark.parametrize("game", ["classic", "mines", "typed"])
@pytest.mark.parametrize("height", [15, 18, 22])
def test_a_long_remark_never_covers_an_old_games_field_and_can_always_be_read(game, height, board):
    height = height if game == "classic" else min(height, 18)
    rows = [*EASY.split("/")[:1], *["....."] * (height - 5), *EASY.split("/")[1:]]
    rig = Rig(f"{game} --coach --board", board("/".join(rows)))
    rig.type("A1", "WHY") if game == "typed" else rig.keys("SPACE W")
    remark, pane = rig.scene.remark, rig.screen.pane
    field = slice(max(pane.text.top - pane.frame_rows, 0), pane.text.bottom + pane.frame_rows)
    assert not re.search("[a-z]{3}", " ".join(rig.lines[field]))
    assert remark.text in f"{rig.words} {rig.machine.program.border}"


def test_a_square_opened_on_a_wrong_flag_is_blamed_on_that_flag(board):
    rig = Rig("sequel --board", board("S..../...../...../*..*./....."))
    rig.keys("SPACE DOWN*3 RIGHT RETURN LEFT SPACE")
    assert "trusted the flags by the lit 1, but the crossed flag is wrong" in rig.words
    assert (signed(rig.scene, Sign.WRONG_MARK), signed(rig.scene, Sign.NUMBER)) == (
        [(1, 3)],
        [(0, 2)],
    )


def test_to_flag_one_half_of_a_forced_guess_and_open_the_other_is_no_mistake(board):
    rig = Rig("sequel --board", board("S..*/....")).keys("SPACE").at(3, 1, "RETURN")
    assert "it was the best guess" in rig.at(3, 0, "SPACE").words


def test_v_shows_figures_where_there_is_room_and_always_under_the_cursor(board):
    narrow = Rig("--coach --board", board("S..*/....")).keys("SPACE V")
    assert "50" not in narrow.text
    assert "Chance of a mine here: 50%" in narrow.at(3, 1).words
    wide = Rig("sequel --coach --board", board("S..*/....")).keys("SPACE V")
    assert wide.text.count("150") == 2
    cell = wide.find("50")
    assert "here: 50%" in wide.keys(f"POINT:{cell.column},{cell.row}").words


def test_odds_with_no_room_for_figures_come_with_a_key(board):
    assert "+ is safe" in Rig("--coach --board", board("S..*/....")).keys("SPACE V").words


def test_w_never_takes_a_lost_field_away(lost):
    assert "You hit a mine" in lost(EASY, 4, 3).keys("WAIT:1 W").words


@pytest.mark.parametrize(
    "interrupt", [lambda machine: machine.press("\x1b"), lambda machine: machine.bring("S.*\n...")]
)
def test_thinking_that_is_interrupted_leaves_no_word_and_no_key_behind(interrupt):
    rig = Rig("sequel --coach --seed 2").keys("SPACE 3 SPACE WAIT:1")
    for key in "H ":
        rig.machine.press(key)
    interrupt(rig.machine)
    moves = len(rig.game.moves)
    assert "Thinking" not in rig.keys("WAIT:2").text
    assert len(rig.game.moves) == moves
    assert not rig.scene.remark
    assert not rig.context.router._waiting


def test_three_numbers_are_explained_by_their_shaded_squares_where_they_can_be():
    rig = Rig("sequel --seed 5").keys("SPACE 1 SPACE RIGHT*2 SPACE WAIT:1 W")
    assert "The other lit numbers have two mines in the shaded squares" in rig.words
    assert len(signed(rig.scene, Sign.SHARED)) == 4
