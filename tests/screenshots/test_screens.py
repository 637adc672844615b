"""Every screen, dot for dot, with no display."""

import pytest
from PIL import Image

from apple2ui.hosts.pictures import picture
from tests.rig import START, Rig
from tests.screenshots.compare import check_against

OPENED = f"{START} RIGHT*9 Z*7 SPACE WAIT:42"
FIELD = "--seed 7 --first-move open"
TYPED = "RETURN 1 RETURN TYPE:E5 RETURN WAIT:9"

SCREENS = {
    "title": ("", ""),
    "title other flash phase": ("", "WAIT:0.3"),
    "title ii plus": ("--model ii+", ""),
    "configuration": ("", "SPACE Z"),
    "configuration buttons": ("", "SPACE Z*3 RIGHT"),
    "play": (FIELD, f"{OPENED} RIGHT*10 RETURN Z"),
    "play amber": (f"{FIELD} --monitor amber", OPENED),
    "play white ii plus": (f"{FIELD} --monitor white --model ii+", OPENED),
    "play color monitor": (f"{FIELD} --monitor color", OPENED),
    "rollover": ("--width 5 --height 5 --level 1", f"{START} RETURN Z RETURN Z RETURN Z"),
    "pause": (FIELD, f"{OPENED} ESC"),
    "abort": (FIELD, f"{OPENED} ESC RIGHT RETURN"),
    "smallest field": ("--width 5 --height 5", START),
    "largest field": (f"{FIELD} --width 40 --height 22 --level 1", OPENED),
    "coach": (f"{FIELD} --coach", f"{OPENED} H"),
    "control panel": ("", "HELP:Machine PICK:Monitor RIGHT*2"),
    "control panel ii plus": ("--model ii+", "HELP:Game Z"),
    "disk": ("disk", "Z"),
    "coach why": (f"mines {FIELD} --coach", "SPACE 2 SPACE W"),
    "controls": ("sequel --graphics on", "HELP:Controls Z"),
    "coach odds": (f"mines {FIELD} --coach", "SPACE 3 SPACE V"),
    "coach odds painted": (f"mines {FIELD} --coach --graphics on", "SPACE 3 SPACE V"),
    "drills title": ("drills", ""),
    "disk over a game": ("", "F3"),
    "how to play": ("crossing", "F1"),
    "shapes title": ("shapes", ""),
    "shapes set-up": ("shapes", "SPACE RIGHT*2 Z"),
    "shapes about": ("shapes", "SPACE Z*3 RIGHT RETURN"),
    "shapes rules": ("shapes", "SPACE Z*3 RIGHT RETURN SPACE"),
    "shapes play": (f"shapes {FIELD}", f"{START} SPACE RCLICK:6,12"),
    "shapes play ii plus": (f"shapes {FIELD} --model ii+ --monitor green", f"{START} SPACE"),
    "mines title": ("mines", ""),
    "mines play": (f"mines {FIELD}", "SPACE 2 SPACE RCLICK:4,3 MCLICK:6,3 WAIT:7"),
    "mines expert": (f"mines {FIELD}", "SPACE 3 SPACE"),
    "mines pause": (f"mines {FIELD}", "SPACE SPACE ESC"),
    "mines options": ("mines", "SPACE O"),
    "mines custom": ("mines", "SPACE 4"),
    "lessons title": ("lessons", ""),
    "lessons reading": ("lessons", "SPACE SPACE*2"),
    "lessons playing": ("lessons", "SPACE RETURN M"),
    "typed welcome": ("typed", "TYPE:BOB"),
    "typed menu": ("typed", "RETURN"),
    "typed custom": ("typed", "RETURN 4 RETURN"),
    "typed play": (f"typed {FIELD}", f"{TYPED} S RETURN TYPE:A9 RETURN TYPE:Z9 RETURN"),
    "typed help": ("typed", "RETURN H RETURN"),
    "typed statistics": ("typed", "RETURN P RETURN"),
    "crossing title": ("crossing", ""),
    "crossing lobby": ("crossing", "SPACE"),
    "crossing history": ("crossing", "SPACE H"),
    "crossing walk": ("crossing --seed 1", "SPACE 5 9 6"),
    "crossing ended": ("crossing --seed 1", "SPACE 5 9 6 Q"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(name, matches_reference):
    command, keys = SCREENS[name]
    matches_reference(picture(Rig(command).keys(keys).machine), name)


def test_win(matches_reference):
    matches_reference(picture(Rig(FIELD).keys(OPENED).win().machine), "win")


@pytest.mark.parametrize(("name", "wait"), [("loss", 0.3), ("loss other flash phase", 0)])
def test_loss(name, wait, matches_reference):
    rig = Rig(FIELD).keys(OPENED)
    rig.at(*rig.squares(rig.game.layout.safe & ~rig.game.state.opened)[5], "RETURN")
    matches_reference(picture(rig.lose().keys(f"WAIT:{wait}").machine), name)


def test_mines_loss_and_high_scores(matches_reference):
    lost = Rig(f"mines {FIELD}").keys("SPACE SPACE WAIT:3.5").lose()
    matches_reference(picture(lost.machine), "mines loss")
    won = Rig("mines --no-guess").keys("SPACE SPACE WAIT:12.25").win()
    matches_reference(picture(won.keys("S").machine), "mines high scores")


def test_the_finales(matches_reference):
    for name, ending, wait in (("win", Rig.win, 0.7), ("loss", Rig.lose, 0.3)):
        rig = ending(Rig(f"shapes {FIELD}").keys("SPACE RIGHT*3 Z*3 RETURN SPACE"))
        matches_reference(picture(rig.keys(f"WAIT:{wait}").machine), f"shapes {name}")


def test_the_last_game_and_the_records(matches_reference):
    rig = Rig(f"mines {FIELD}").keys("SPACE 2 SPACE WAIT:3.5").lose()
    matches_reference(picture(rig.keys("F4").machine), "last game")
    matches_reference(picture(rig.keys("OPEN:records RETURN").machine), "records games")


def test_a_failure_leaves_the_actual_picture_and_the_difference(tmp_path):
    black, dotted = Image.new("RGB", (4, 4)), Image.new("RGB", (4, 4))
    dotted.putpixel((1, 2), (0, 1, 0))
    with pytest.raises(AssertionError, match="update-references"):
        check_against(dotted, black, "dot", 0, tmp_path)
    assert Image.open(tmp_path / "dot.actual.png").tobytes() == dotted.tobytes()
    assert Image.open(tmp_path / "dot.diff.png").getbbox() == (1, 2, 2, 3)
