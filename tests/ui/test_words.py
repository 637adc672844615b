"""On our own screens, one action has one word and one key."""

import pytest

from apple2ui.machine.page import Page
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, Command
from apple2ui.ui.parts import Keys
from tests.rig import Rig

WON = "SPACE 2 SPACE WAIT:1"
WAYS = [
    "",
    "SPACE",
    "SPACE C",
    "SPACE P",
    "SPACE 3",
    "F1",
    "F3",
    "F4",
    "OPEN:records",
    "OPEN:records RETURN",
    "F4 W",
    "F4 R",
    "OPEN:learn",
    "OPEN:learn 1",
    "OPEN:learn D X",
]


@pytest.mark.parametrize("keys", WAYS)
def test_no_screen_has_a_word_of_its_own_for_a_command_or_two_keys_for_a_word(keys):
    rig = Rig("sequel --coach").keys(WON).win().keys(f"RESET {keys}")
    rig.machine.frame()
    screen = rig.context.stack.top
    assert all(word == command.word for command, word in screen.names.items())
    words = [command.word for command in screen.commands() if command.word]
    assert len(words) == len(set(words))


def test_a_crowded_row_of_keys_keeps_its_last_which_is_the_way_out():
    commands = [*(Command(key, word="Something") for key in "ABCDEFG"), BACK]
    screen = Rig().screen
    screen.commands = lambda: dict.fromkeys(commands, print)
    canvas = Canvas(screen, Page())
    screen.forget_drawing()
    Keys(*commands).draw(canvas, canvas.area)
    *others, last = screen.commands_on_buttons()
    assert (others, last) == (commands[: len(others)], BACK)
