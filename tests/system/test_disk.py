import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.games import GAMES
from tests.rig import CHRISTMAS, START, THE_DISK, Rig

PROGRAMS = {game.name: game.blurb for game in GAMES}
QUITTING = {
    "classic": "SPACE Z*3 RIGHT RETURN",
    "shapes": "SPACE Z*3 RIGHT*2 RETURN",
    "mines": "SPACE Q",
    "lessons": "SPACE Q",
    "typed": "RETURN X RETURN",
    "crossing": "SPACE Q",
    "learn": "Q",
    "sequel": "SPACE Q",
}
INTO_PLAY = {
    "mines": "SPACE",
    "lessons": "SPACE RETURN",
    "typed": "RETURN 1 RETURN",
    "crossing": "SPACE 8",
    "learn": "RETURN",
}

cells = st.builds(
    "{}{},{}".format,
    st.sampled_from(
        ["CLICK:", "RCLICK:", "MCLICK:", "PRESS:L,", "PRESS:R,", "RELEASE:L,", "POINT:"]
    ),
    st.integers(0, 39),
    st.integers(0, 23),
)
common = st.sampled_from(
    ["SPACE", "RETURN", "LEFT", "RIGHT*3", "Z", "Z*3", "A", "ESC", "H", "U", "P", "N", "9"]
)
rare = st.sampled_from(
    [
        "RESET",
        "F1",
        "F3",
        "F4",
        "F4 W",
        "F4 P",
        "F4 N",
        "F3 0 RETURN",
        "F3 2",
        "F1 RIGHT Z",
        "C",
        "L",
        "T",
        "M",
        "<",
        "+",
        "S",
        "D",
        "B",
        "W",
        "V",
        "F4 R",
        "BUTTON:0",
        "BUTTON:1",
        "BUTTON:START",
        "STICK:1,1 WAIT:1",
        "STICK:0,0",
        "PAGEDOWN",
        "TAB",
        "DELETE",
        "UP",
        "WAIT:70",
        "TYPE:B2 RETURN",
        "TYPE:HINT RETURN",
        "TYPE:UNDO RETURN",
    ]
)
characters = st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x250)
words = st.lists(common | common | cells | rare | characters, min_size=20, max_size=70)


@pytest.mark.parametrize("name", QUITTING)
def test_the_selector_runs_each_program_resets_to_its_title_and_is_returned_to(name):
    rig = Rig("disk").keys("RIGHT LEFT")
    rig.steer_to(name)
    selector = rig.text
    assert PROGRAMS[name] in selector
    assert rig.keys("RETURN SPACE RESET").text == Rig(name).text
    assert rig.keys(QUITTING[name]).lines[:20] == selector.splitlines()[:20]
    assert not rig.keys("Q").machine.running


@pytest.mark.parametrize("program", [*PROGRAMS, "disk", "records"])
@settings(max_examples=8)
@given(words, st.booleans(), st.booleans(), st.sampled_from(["iie", "ii+"]))
def test_no_sequence_of_keys_and_clicks_can_crash_a_program(
    program, script, playing, helped, model
):
    help_flags = "--coach --no-guess" if helped and program != "crossing" else ""
    rig = Rig(f"{program} --seed 3 --model {model} --graphics on {help_flags}")
    rig.keys(INTO_PLAY.get(program, START) if playing else "")
    for word in script:
        assert len(rig.keys(word).machine.frame().codes) == 960
    rig.close()


@pytest.mark.parametrize("name", PROGRAMS)
def test_every_title_and_field_is_the_same_text_on_a_monochrome_ii_plus(name):
    plain, rich = (Rig(f"{name} --seed 1 {flags}") for flags in ("--model ii+ --monitor green", ""))
    assert plain.text == rich.text.upper()
    keys = INTO_PLAY.get(name, START)
    assert plain.keys(keys).text == rich.keys(keys).text.upper()


@pytest.mark.parametrize(("program", "keys"), [("classic", "SPACE"), ("mines", "SPACE O")])
def test_a_ii_plus_is_not_told_to_use_keys_that_it_lacks(program, keys):
    assert "UP/DOWN" in Rig(program).keys(keys).text
    assert "UP/DOWN" not in Rig(f"{program} --model ii+").keys(keys).text


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_number_or_a_click_opens_its_program_at_once(graphics):
    for entry in Rig("disk").app.entries:
        rig = Rig(f"disk --graphics {graphics}").keys(entry.key.key_name)
        name = {"today": "sequel", "progress": "disk"}.get(entry.name, entry.name)
        assert (rig.context.stack.app.name, THE_DISK in rig.text) == (name, False)
    assert Rig(f"disk --graphics {graphics}").click("Learn").context.stack.app.name == "learn"


def test_every_game_has_a_picture_a_line_that_fits_and_every_old_game_a_credit():
    entries = Rig("disk").app.entries
    assert all(entry.picture.is_file() for entry in entries[:9])
    assert all(len(entry.blurb) <= 38 for entry in entries)
    assert all(
        entry.credit
        for entry in entries
        if entry.name in {*INTO_PLAY, "classic", "shapes"} - {"learn"}
    )


def test_the_arrows_follow_the_picture():
    down = Rig("disk --graphics on").keys("RIGHT*2 Z LEFT Z RIGHT A RETURN")
    assert down.context.stack.app.name == "shapes"


def test_todays_field_and_a_no_guess_expert_game_are_within_five_keys_of_the_front_door():
    assert Rig().keys("OPEN:today").session.field.day == CHRISTMAS.date()
    assert Rig().keys("OPEN:sequel SPACE N 3").session.field_in_force.label == "expert, no-guess"


@pytest.mark.parametrize("game", [game for game in GAMES if game.story], ids=lambda game: game.name)
def test_an_old_game_has_one_name_of_its_own_and_tells_its_story(game):
    assert [other.title for other in GAMES].count(game.title) == 1
    assert game.title in Rig("disk").text
    assert game.title.upper() in (rig := Rig(game.name)).text
    assert " ".join(game.story.split()) in rig.help("Story").words


def test_the_records_call_a_game_by_that_name():
    assert "Mine Field BBS" in Rig("crossing").keys("SPACE 3 9 RESET OPEN:records").text
