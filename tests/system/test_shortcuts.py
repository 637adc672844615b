"""F3, F4 and the panel's entries, from every program."""

import pytest

from apple2ui.games import GAMES
from apple2ui.hosts.notices import Notices, next_monitor
from apple2ui.machine.speaker import Sound, samples
from apple2ui.machine.switches import MONITOR, VOLUME, Monitor
from apple2ui.records import results
from apple2ui.ui.wording import guide_for
from tests.games.test_crossing import door
from tests.records.test_games import IN_PLAY
from tests.rig import START, THE_DISK, Rig
from tests.system.test_disk import QUITTING

PROGRAMS = [*(game.name for game in GAMES), "disk", "records"]


@pytest.fixture(params=["iie", "ii+"])
def model(request):
    return f"--model {request.param} --flashing off"


@pytest.mark.parametrize("game", IN_PLAY)
@pytest.mark.parametrize("way_back", ["ESC", "F3", "RETURN"])
def test_f3_opens_the_disk_and_halts_the_game_until_it_is_gone_back_to(game, way_back, model):
    rig = Rig(f"{game} --seed 4 {model}").keys(IN_PLAY[game])
    screen = rig.text
    assert "BACK TO YOUR GAME" in rig.keys("F3 WAIT:50").text.upper()
    assert rig.keys(way_back).text == screen


@pytest.mark.parametrize("game", IN_PLAY)
def test_the_game_is_kept_while_another_program_is_run(game):
    rig = Rig(f"{game} --seed 4").keys(IN_PLAY[game])
    screen = rig.text
    assert "SAVED GAME" in rig.open("records").open(game).keys("RETURN").text.upper()
    assert rig.keys("RETURN").text == screen


def test_a_players_file_is_still_there_after_another_program(file):
    rig = Rig("lessons", file("My own words."))
    assert "My own words." in rig.open("classic").open("lessons").keys("SPACE").text


@pytest.mark.parametrize("game", QUITTING)
def test_quit_returns_to_the_shell_unless_the_disk_ran_the_program(game):
    assert not Rig(game).keys(f"F3 ESC {QUITTING[game]}").machine.running
    assert THE_DISK in Rig("records").open(game).keys(QUITTING[game]).text


@pytest.mark.parametrize("program", PROGRAMS)
def test_f1_begins_with_how_to_play_and_leads_to_the_disk_and_the_last_game(program):
    rig = Rig(f"{program} --model ii+")
    rig.keys("F1")
    assert (
        " ".join(guide_for(rig.machine, rig.app.guide).upper().replace("|", "!").split())
        in rig.words
    )
    assert "NOT FINISHED A GAME" in rig.click("KEYS").click("F4 ").text
    assert THE_DISK in rig.keys("ESC HELP:Keys").click("F3 ").text


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_border_names_the_shortcuts_on_a_title(program, tmp_path):
    Rig(folder=tmp_path).keys(f"{START} SPACE RESET").close()
    machine = Rig(program, folder=tmp_path).machine
    notices = Notices(machine, {})
    assert "F3 Disk" in notices.current()
    machine.advance(60)
    assert notices.current() == "F1 Help   F3 Disk   F4 Last game"


@pytest.mark.parametrize("game", ["classic", "shapes", "mines", "lessons"])
def test_the_border_names_f4_when_a_game_ends(game):
    keys = "SPACE RETURN" if game == "lessons" else IN_PLAY[game]
    rig = Rig(f"{game} --seed 4").keys(keys)
    assert not rig.machine.program.border
    rig.keys("LEFT SPACE") if game == "lessons" else rig.lose()
    assert "F4" in rig.machine.program.border


@pytest.mark.parametrize(
    ("words", "shows"), [("F1", "Guide"), ("Disk", THE_DISK), ("game", "LAST")]
)
def test_a_click_on_the_border_presses_the_key_named_there(words, shows):
    rig = Rig()
    notices = Notices(rig.machine, {})
    notices.click(notices.current(), notices.current().index(words))
    assert shows in rig.text


@pytest.mark.parametrize(
    ("game", "keys"), [("classic", START), ("typed", "RETURN 1 RETURN"), ("crossing", "X 3")]
)
def test_a_click_in_a_game_with_no_mouse_is_explained_in_the_border(game, keys):
    assert "no mouse" in Rig(game).keys(f"{keys} CLICK:20,12").machine.notices[0]


def test_a_door_caller_reaches_none_of_it():
    rig = door()
    rig.context.router.shortcuts.clear()
    assert rig.text == rig.keys("F1 F3 F4").text
    assert not rig.machine.program.border


def test_f9_comes_round_to_auto():
    machine = Rig().machine
    seen = [next_monitor(machine) or machine.settings[MONITOR] for _ in Monitor]
    assert (set(seen), seen[-1]) == (set(Monitor), Monitor.AUTO)


def test_a_new_volume_is_heard_at_once():
    rig = Rig().change("Volume")
    assert (rig.machine.settings[VOLUME], list(rig.machine.sounds)) == (6, [Sound.BELL])
    peaks = [int.from_bytes(samples(Sound.BELL, volume)[:2], "little") for volume in VOLUME.values]
    assert peaks == sorted(set(peaks))


def test_the_disk_powers_on_in_under_two_seconds_but_not_for_a_script():
    rig = Rig("disk", live=True)
    assert rig.lines[0].strip() == "Apple //e"
    assert THE_DISK in rig.keys("WAIT:1.9").text
    assert list(rig.machine.sounds) == [Sound.BELL, Sound.DRIVE]
    assert Rig("disk", live=True).keys("Q").text == Rig("disk").text
    assert THE_DISK in Rig(live=True).keys("F3").text


@pytest.mark.parametrize("game", IN_PLAY)
def test_f4_from_any_program_shows_a_game_that_can_be_watched_repeated_and_followed(game, model):
    rig = Rig(f"{game} --seed 4 {model}").keys(f"{IN_PLAY[game]} RESET")
    (played,) = results.finished(rig.context.database, 9)
    saved = rig.context.games.load(played.id)
    assert "ABANDONED" in rig.keys("OPEN:records F4").text
    assert "SPACE=STOP" in rig.keys("W").text.upper()
    assert rig.keys("Q P").game.layout.mines == saved.layout.mines
    assert rig.game.grid.squares == saved.layout.grid.squares
    assert (rig.keys("F4 N").game.mine_count, rig.session.field.guarantee) == (
        saved.field.mine_count,
        "",
    )
