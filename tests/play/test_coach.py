import pytest

from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Signal
from apple2ui.play.scene import Sign
from tests.rig import START, Rig

EASY = "S..../...../...../....*/..*.."
COIN_TOSS = "S..*/...."


@pytest.fixture
def coached(board):
    return lambda rows: Rig("--coach --board", board(rows)).keys("SPACE WAIT:2")


def test_the_coach_is_off_unless_asked_for(board):
    rig = Rig("--board", board(EASY)).keys("SPACE")
    assert rig.text == rig.keys("H P U").text


@pytest.mark.parametrize("game", ["classic", "sequel", "shapes", "mines"])
def test_h_without_the_coach_says_in_the_border_how_to_turn_it_on(game):
    rig = Rig(game, live=True).keys(f"{START} H")
    assert "F1" in rig.machine.notices[-1]
    assert not rig.game.helped
    assert not Rig(game).keys(f"{START} H").machine.notices, "a script is told nothing"


def test_h_points_at_a_safe_square_and_shows_the_numbers_that_prove_it(coached):
    rig = coached(EASY).keys("H")
    assert "This square is safe. Other numbers give away the mine shown. The lit" in rig.words
    assert rig.game.grid.only(rig.scene.cursor) & rig.game.layout.safe & ~rig.game.state.opened
    assert len(rig.styled(Style.INVERSE)) > 1


@pytest.fixture(params=["undone", "played again", "a board"])
def untouched(request, board):
    """A field that is already laid from row 3, column 4, with nothing open."""
    if request.param == "a board":
        return Rig("--coach --board", board("*..../...../...S./...../..*.."))
    rig = Rig("--coach --no-guess --seed 3").keys(START).at(3, 2, "SPACE")
    return rig.keys("U") if request.param == "undone" else rig.lose().keys("F4 P")


def test_h_on_an_untouched_field_points_at_its_start(untouched):
    assert "starts here" in untouched.at(0, 0, "H").words
    assert untouched.scene.cursor == (3, 2)


def test_a_death_away_from_a_known_start_is_no_forced_guess(untouched):
    assert "The lit square was safe" in untouched.lose().words


def test_a_start_that_was_a_mine_is_never_called_safe():
    rigs = (Rig(f"--coach --first-move risky --seed {seed}") for seed in range(99))
    rig = next(rig for rig in rigs if rig.keys(f"{START} SPACE").game.outcome)
    assert "safe" not in rig.words
    assert "Nothing is certainly safe" in rig.keys("U H").words


def test_h_points_out_a_mark_that_is_provably_wrong(coached):
    rig = coached(EASY).at(3, 4, "RETURN").at(0, 0, "H")
    assert "This flag is wrong" in rig.words
    assert rig.scene.cursor == (3, 4)


def test_h_says_when_the_mine_total_is_the_reason(coached):
    assert "1 mine is still to find. The lit number needs it" in coached("S.*..").keys("H").words


def test_h_offers_the_odds_when_nothing_is_safe_and_does_not_trust_marks(coached):
    assert (
        "The best guess is here, with a 50% chance" in coached(COIN_TOSS).at(3, 0, "RETURN H").words
    )


def test_p_shows_the_odds_under_the_cursor(coached):
    assert "mine here: 50%" in coached(COIN_TOSS).at(3, 1, "P").words
    assert "mine here: 100%" in coached(EASY).at(4, 3, "P").words


def test_before_the_first_move_the_coach_knows_the_rule():
    assert "never a mine" in Rig("--coach").keys(f"{START} H").words
    assert "12.3%" in Rig("--coach --first-move risky").keys(f"{START} P").text


def test_u_takes_back_a_fatal_move_and_the_clock_goes_on(coached):
    rig = coached(COIN_TOSS).lose().keys("WAIT:9 U WAIT:1")
    assert (rig.game.outcome, rig.session.clock.seconds) == (None, 3)


@pytest.mark.parametrize("level", [3, 9])
def test_following_the_hints_wins_a_no_guess_field(level):
    rig = Rig(f"--coach --no-guess --seed 1 --level {level}").keys(f"{START} SPACE")
    while not rig.game.outcome:
        assert rig.keys("H").scene.remark.text.startswith("This square is safe")
        rig.keys("SPACE")
    assert "YOU WIN" in rig.text


def test_a_slow_no_guess_field_shows_progress_with_the_clock_stopped_and_obeys_reset():
    rig = Rig("--no-guess --seed 1 --level 9 --width 40 --height 22").keys(START)
    rig.machine.press(" ")
    rig.machine.advance(5)
    assert "Laying a no-guess field" in rig.words
    assert "TIME 00:00" in rig.text
    rig.machine.signal(Signal.RESET)
    assert "AARON HEISS" in rig.text


def field(rig):
    return [line.strip()[1:-1] for line in rig.lines if line.strip().startswith("!")]


@pytest.mark.parametrize(
    ("rows", "way", "filler", "filled"),
    [
        ("*..*..*/ooooooo", "LEFT", "LEFT", "RIGHT"),
        ("*..*..*/ooooooo", "RIGHT", "RIGHT", "LEFT"),
        ("*o/.o/.o/*o/.o/.o/*o", "UP", "UPPER", "LOWER"),
        ("*o/.o/.o/*o/.o/.o/*o", "DOWN", "LOWER", "UPPER"),
    ],
)
def test_two_numbers_with_one_digit_are_told_apart_by_place(file, rows, way, filler, filled):
    rig = Rig("lessons --coach", file(f"@board {rows}")).keys(f"SPACE RETURN {way}*9 W")
    assert f"The {filler.lower()} 1's mine is in the two shaded squares." in rig.words
    assert f"all that the {filled.lower()} 1 needs, so its other square is safe." in rig.words


def test_a_proof_never_rests_on_a_mark_that_is_not_proven(coached):
    rig = coached(EASY).at(4, 4, "RETURN").at(3, 4, "RETURN").at(0, 0, "H")
    steps = rig.scene.remark.steps
    taken_for_mines = [squares for s in steps for sign, squares in s.signs if sign is Sign.MINE]
    assert not any(squares & rig.game.layout.safe for squares in taken_for_mines)
    assert len(steps) == 2


@pytest.mark.parametrize("look", ["", "--model ii+ --monitor green"])
def test_v_shades_every_covered_square_with_a_character_for_its_odds(board, look):
    rig = Rig(f"--coach {look} --board", board("S.*../...../..*..")).keys("SPACE V")
    assert field(rig) == [" 1*++", " 2+++", " 1*++"]
    assert "%" in "".join(field(Rig("--coach --board", board(COIN_TOSS)).keys("SPACE V")))


@pytest.mark.parametrize(
    ("flags", "square"), [("", (0, 0)), ("--first-move open", (10, 7)), ("--no-guess", (10, 7))]
)
def test_with_only_a_safe_first_move_h_starts_in_a_corner(flags, square):
    assert Rig(f"--coach {flags}").keys(f"{START} Z*3 H").scene.cursor == square


def test_a_second_v_takes_the_shading_away():
    rig = Rig("--coach --seed 3").keys(f"{START} SPACE")
    before = rig.lines
    assert rig.keys("V").lines != before
    assert rig.keys("V").lines == before


MOUSE_GAMES = {
    "sequel": f"{START} SPACE",
    "shapes": f"{START} SPACE",
    "mines": "X SPACE",
    "lessons": "X RETURN",
}


@pytest.mark.parametrize("game", sorted(set(MOUSE_GAMES) - {"sequel"}))
@pytest.mark.parametrize("words", ["H HINT", "W WHY", "P ODDS", "V VIEW", "U UNDO"])
def test_a_click_on_one_of_the_coachs_keys_presses_it(game, words):
    clicked, pressed = (Rig(f"{game} --coach --seed 1").keys(MOUSE_GAMES[game]) for _ in range(2))
    before = clicked.text
    assert clicked.click(words).keys("WAIT:0").text == pressed.keys(words[0]).text != before


@pytest.mark.parametrize("game", MOUSE_GAMES)
def test_a_click_on_the_offer_to_undo_a_death_takes_it(game):
    rig = Rig(f"{game} --coach --seed 1").keys(MOUSE_GAMES[game])
    lost = rig.keys("LEFT SPACE") if game == "lessons" else rig.lose()
    assert "taken back" in lost.click("U=" if game == "sequel" else "U UNDOES").words


@pytest.mark.parametrize("game", ["sequel", "mines"])
def test_a_picture_keeps_its_buttons_beside_the_coachs_last_word(game):
    rig = Rig(f"{game} --coach --seed 1 --graphics on").keys(MOUSE_GAMES[game]).lose()
    assert rig.scene.remark
    assert rig.machine.frame().graphics
    assert not rig.click("Undo").game.outcome


def test_the_coachs_keys_can_be_clicked_in_a_picture():
    rig = Rig("mines --coach --seed 1 --graphics on").keys("X SPACE CLICK:4,22")
    assert rig.game.helped


def test_u_says_whether_there_was_a_move_to_take_back(board):
    rig = Rig("--coach --board", board(EASY))
    assert "no move to undo" in rig.keys("U").words
    assert "taken back" in rig.keys("SPACE U").words


def test_the_first_hint_keeps_off_a_marked_corner():
    assert Rig("--coach").keys(f"{START} RETURN H").scene.cursor in ((1, 0), (0, 1), (1, 1))


def test_a_known_mine_keeps_its_mark_and_one_on_a_safe_square_is_crossed(board):
    rig = Rig("--coach --board", board("S.*../...../..*..")).keys("SPACE")
    rig.at(2, 0, "RETURN").at(3, 0, "RETURN").at(0, 0, "V")
    assert field(rig) == [" 1#X+", " 2+++", " 1*++"]


def test_after_a_win_it_gives_3bv_its_rate_and_the_efficiency(coached):
    rig = coached(COIN_TOSS).keys("SPACE").at(3, 0, "RETURN").win()
    assert "needed 2 clicks (3BV) and took 4: efficiency 50%, 1 3BV/s." in rig.words


def test_a_key_that_overtakes_the_coachs_thinking_waits_for_it():
    rig = Rig("--coach --grade hard --level 6 --seed 1").keys(f"{START} SPACE")
    for key in "h " * 300:
        rig.machine.press(key)
    rig.keys("WAIT:0")
    assert rig.context.last_game().outcome == "won"


def test_but_esc_ends_the_thinking_and_what_waited_for_it(coached):
    rig = coached(EASY)
    before = rig.game.state
    for key in "h \x1b":
        rig.machine.press(key)
    assert "RESUME" in rig.text
    assert rig.keys("RETURN WAIT:1").game.state == before


def test_the_cursor_shows_on_a_figure_of_the_odds():
    rig = Rig("sequel --coach --seed 7 --graphics on").keys("SPACE 2").at(8, 8, "SPACE V")
    game = rig.game
    doubtful = game.grid.around(game.state.opened) & game.position.covered
    odds = rig.scene.remark.odds
    square = rig.squares(doubtful & ~odds.safe & ~odds.mined)[0]
    left, top = map(int, rig.screen.pane.picture.point_of(*square))

    def its_dots():
        dots = rig.machine.dots()
        return [dots[line * 560 + left + 4 :][:8] for line in range(top + 2, top + 6)]

    elsewhere = its_dots()
    rig.at(*square)
    assert its_dots() != elsewhere
