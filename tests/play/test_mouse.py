"""The mouse of a fast player, in every game that chords."""

import pytest

from apple2ui.machine.keys import Button, CtrlClick
from apple2ui.play.screens.playing import FieldScreen
from tests.rig import Rig

ROWS = "..*../...../..*../...../*...*"


class Board:
    def __init__(self, rig, left, top, pitch):
        self.rig, self.place = rig, (left, top, pitch)

    def do(self, words):
        """`L+1,0 R-1,0 @2,2` presses, releases and points at squares."""
        left, top, pitch = self.place
        for word in words.split():
            x, y = map(int, word[-3:].split(","))
            cell = f"{left + x * pitch},{top + y}"
            verb = {"+": f"PRESS:{word[0]},", "-": f"RELEASE:{word[0]},"}.get(word[1], "POINT:")
            self.rig.keys(verb + cell)
        return "/".join(self.rig.game.faces()[:3])

    @property
    def pressed(self):
        screen = self.rig.context.stack.top
        pane = screen.pane if isinstance(screen, FieldScreen) else screen._selected_pane()
        return set(self.rig.squares(pane.pressed))


@pytest.fixture(params=["mines", "lessons", "sequel"])
def opened(request, board, file):
    if request.param == "lessons":
        field = Board(Rig("lessons --coach", file(f"@board {ROWS}")).keys("SPACE RETURN"), 15, 1, 2)
    else:
        rig = Rig(f"{request.param} --coach --board", board(ROWS))
        field = Board(rig, 15, 8, 2)
    assert field.do("L+0,0 L-0,0") == "01:::/02:::/01:::"
    return field


def test_the_one_and_a_half_click_keeps_its_mark_and_chords(opened):
    assert opened.do("R+2,0 @1,0 L+1,0 L-1,0 R-1,0") == "01#::/022::/01:::"


def test_so_does_one_whose_left_button_goes_down_before_the_slide(opened):
    assert opened.do("R+2,0 L+2,0 @1,0 L-1,0 R-1,0") == "01#::/022::/01:::"


@pytest.mark.parametrize(("held", "other"), ["RL", "LR"])
def test_either_button_may_stay_down_through_several_chords(opened, held, other):
    opened.do("R+2,0 R-2,0 R+2,2 R-2,2")
    faces = opened.do(f"{held}+1,0 {other}+1,0 {other}-1,0 {other}+2,1 {other}-2,1 {held}-4,2")
    assert faces == "01#1:/0222:/01#1:"


@pytest.mark.parametrize("other", "LM")
def test_an_interclick_on_the_same_square_cancels_a_mark_only_in_oberons_games(opened, other):
    left = "#" if opened.rig.app.name == "sequel" else ":"
    assert opened.do(f"R+2,0 {other}+2,0 {other}-2,0 R-2,0") == f"01{left}::/02:::/01:::"


def test_and_puts_back_a_question_mark(board):
    field = Board(Rig("mines --board", board(ROWS)), 15, 8, 2)
    assert field.do("M+2,0 M-2,0 R+2,0 L+2,0 L-2,0 R-2,0").startswith("::?::")


def test_the_pressed_look_follows_the_pointer_and_shows_a_chords_neighbours(opened):
    before = opened.rig.machine.frame()
    opened.do("L+3,0 @4,1")
    assert opened.pressed == {(4, 1)}
    assert opened.rig.machine.frame() != before
    opened.do("R+4,1 @1,0")
    assert opened.pressed == {(2, 0), (2, 1)}
    opened.do("L-1,0")
    assert not opened.pressed


def test_p_gives_the_odds_under_the_pointer(opened):
    opened.do("@2,1")
    assert opened.rig.keys("P").scene.remark.square == (2, 1)


@pytest.mark.parametrize("button", "LM")
@pytest.mark.parametrize(
    ("command", "place", "chords"),
    [
        ("sequel", (15, 8, 2), True),
        ("mines", (15, 8, 2), False),
        ("mines --one-button", (15, 8, 2), True),
    ],
)
def test_one_button_chords_in_the_sequel_and_if_asked_in_mines(
    command, place, chords, button, board
):
    field = Board(Rig(f"{command} --board", board(ROWS)), *place)
    faces = field.do(f"L+0,0 L-0,0 R+2,0 R-2,0 {button}+1,0 {button}-1,0")
    assert faces == f"01#::/02{'2' if chords else ':'}::/01:::"


def test_ctrl_with_the_left_button_is_the_right_button_until_it_comes_up():
    click = CtrlClick()
    events = [(True, True), (False, False), (True, False), (False, True)]
    buttons = [click.button(Button.LEFT, pressed=pressed, ctrl=ctrl) for pressed, ctrl in events]
    assert buttons == [Button.RIGHT, Button.RIGHT, Button.LEFT, Button.LEFT]


@pytest.mark.parametrize(
    ("game", "clicked", "typed"),
    [
        ("mines", "CLICK:25,12", "SPACE"),
        ("mines", "RCLICK:15,8", "SPACE"),
        ("mines", "SPACE 4 CLICK:16,14", "SPACE 4 Z*3 RETURN"),
        ("disk", "6 MCLICK:15,8", "6 SPACE"),
    ],
)
def test_a_click_that_opens_a_field_leaves_its_cursor_where_a_key_would(game, clicked, typed):
    assert (
        Rig(game).keys(clicked).context.stack.top.pane.shown_cursor
        == Rig(game).keys(typed).scene.cursor
    )
