"""Every program but the typed one is started, played and left with a controller alone."""

import pytest

from apple2ui.engine import crossing
from apple2ui.records import results
from tests.rig import THE_DISK, Rig

DOWN, UP = "STICK:0,1 STICK:0,0 ", "STICK:0,-1 STICK:0,0 "
LEFT, RIGHT = "STICK:-1,0 STICK:0,0 ", "STICK:1,0 STICK:0,0 "
SLIDERS = f"BUTTON:0 {DOWN * 3} BUTTON:0 BUTTON:0"
PLAYS = {
    "classic": SLIDERS,
    "sequel": "BUTTON:0 BUTTON:0 BUTTON:0",
    "shapes": SLIDERS,
    "mines": "BUTTON:0 BUTTON:0",
    "lessons": "BUTTON:0 BUTTON:0 BUTTON:0",
    "crossing": f"BUTTON:0 {RIGHT} BUTTON:0 STICK:1,-1 STICK:0,0",
}


def choose(rig, name):
    """From the menu, which a running game has behind its pause."""
    while "MENU" not in rig.lines[0]:
        rig.keys("BUTTON:START")
    for _ in range(20):
        rig.keys("" if name in rig.inverse_text.upper() else DOWN)
    return rig.keys("BUTTON:0")


@pytest.mark.parametrize("game", PLAYS)
def test_it_is_started_from_the_disk_played_paused_and_left(game):
    rig = Rig("disk --seed 4")
    rig.steer_to(game, DOWN, LEFT, RIGHT).keys(f"BUTTON:0 {PLAYS[game]}")
    session = next(
        session for session in rig.context.stack.app.in_hand.in_play if session.game.started
    )
    assert session.clock.running
    rig.keys("BUTTON:START")
    assert not session.clock.running
    assert THE_DISK in rig.keys("BUTTON:BACK").text
    assert not choose(rig, "QUIT").machine.running


@pytest.mark.parametrize("keys", ["", "RETURN", "RETURN 1 RETURN"])
def test_the_typed_game_says_that_it_needs_the_keyboard(keys):
    rig = Rig("typed").keys(f"{keys} BUTTON:0")
    assert "needs the keyboard" in rig.machine.notices[0]
    assert THE_DISK in rig.keys("BUTTON:BACK").text


def test_the_menu_has_the_games_own_commands():
    rig = Rig("mines --coach").keys("BUTTON:0")
    assert choose(rig, "EXPERT").game.mine_count == 99
    assert choose(rig.keys("BUTTON:0"), "HINT").game.helped
    assert rig.lose().keys("BUTTON:0").game.layout is None
    assert not choose(rig, "QUIT").machine.running


def test_a_diagonal_push_is_one_step_of_the_crossing_however_long_it_is_held():
    game = Rig("crossing").keys(f"BUTTON:0 {RIGHT} BUTTON:0 STICK:0.8,-0.9 WAIT:5").game
    assert (game.mine_count, [move.square for move in game.moves]) == (
        4,
        [crossing.START.moved(1, -1)],
    )


def test_the_panel_and_the_records():
    rig = choose(Rig("mines --seed 1").keys("BUTTON:0 BUTTON:0").lose(), "HELP")
    assert rig.keys(f"{RIGHT * 2} {DOWN * 2} {RIGHT} BUTTON:1").machine.monitor == "green"
    rig.keys(f"BUTTON:BACK {DOWN * 2} BUTTON:0 BUTTON:0 BUTTON:0 BUTTON:0")
    assert "(A)=Play" in rig.text
    assert THE_DISK in rig.keys("BUTTON:1*4").text
    assert len(results.finished(rig.context.database, 9)) == 1


def test_a_level_the_rules_the_player_and_todays_field_in_minefield_ii():
    rig = Rig("sequel", player=None).keys(f"BUTTON:0 {UP} BUTTON:0 {DOWN * 9} BUTTON:0")
    rig.keys(f"{DOWN * 2} {RIGHT} {DOWN * 14} BUTTON:0")  # spells a name, as at an arcade
    assert rig.context.player == "Bo"
    rig.keys(f"{UP * 3} BUTTON:0 {DOWN * 4} {RIGHT * 2} BUTTON:0 BUTTON:0")
    assert rig.session.field.label == "expert, no-guess"
    rig.lose().keys(f"BUTTON:1 {LEFT * 2} {DOWN} BUTTON:0")
    assert rig.session.field.day == rig.today.date()
    assert choose(rig.keys("BUTTON:0 WAIT:2").win(), "COPY").machine.notices[-1].count("2.00 s")
