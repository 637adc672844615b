"""Hardy's manual."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.grid import first
from apple2ui.errors import InputError
from apple2ui.games.shapes.shape import built_in, read_drawing, read_own_shape, read_shape
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Cell
from apple2ui.machine.speaker import Sound
from apple2ui.machine.switches import SOUND
from apple2ui.records import results
from tests.rig import START, Rig

BOX = "######\n" * 4 + "##GG##\n"


@pytest.fixture
def rig():
    return Rig("shapes --seed 1").keys(f"{START} SPACE")


def cell(square):
    return Cell(square.column, square.row + 2)


def test_there_are_15_distinct_connected_boards_with_coloured_scenery():
    shapes = built_in()
    assert len({shape.grid.squares for shape in shapes}) == 15
    assert {"Castle", "Pyramid", "Bat"} <= {shape.name for shape in shapes}
    for shape in shapes:
        assert shape.grid.flood(first(shape.grid.squares), shape.grid.squares) == shape.grid.squares
        assert set("".join(shape.rows)) - set("#. ")


def test_the_left_button_steps(rig):
    square = rig.squares(rig.game.layout.safe & ~rig.game.state.opened)[0]
    assert not rig.mouse("L+ L-", cell(square)).game.can_reveal(square)


def test_the_right_button_marks_in_red_and_counts_at_top_centre_until_pressed_again(rig):
    mine = cell(rig.squares(rig.game.layout.mines)[0])
    rig.mouse("R+ R- L+ L-", mine)
    assert (rig.game.outcome, rig.colors_at(mine)[1]) == (None, Color.RED)
    assert rig.lines[0][15:25] == " MINES 54 "
    assert "BOOM" in rig.mouse("R+ R- L+ L-", mine).text


def test_scenery_holds_no_mine_and_cannot_be_clicked(rig):
    before = rig.game.state
    assert rig.keys("CLICK:0,2 RCLICK:19,16").at(0, 0, "SPACE RETURN").game.state == before
    assert not rig.game.layout.mines & ~rig.game.grid.squares


def test_uncovering_every_safe_square_wins_to_music(rig):
    assert "YOU WIN" in rig.win().text
    assert rig.machine.sounds[-1] is Sound.TUNE


def test_marking_exactly_the_mines_wins_and_a_surplus_mark_prevents_it(rig):
    surplus = rig.squares(rig.game.layout.safe & ~rig.game.state.opened)[0]
    for square in (surplus, *rig.squares(rig.game.layout.mines)):
        rig.mouse("R+ R-", cell(square))
    assert rig.game.outcome is None
    assert "YOU WIN" in rig.mouse("R+ R-", cell(surplus)).text


def test_the_two_buttons_scroll_the_picture_in_opposite_directions():
    rig = Rig("shapes").keys("SPACE CLICK:20,9")
    assert "PYRAMID 2/15" in rig.text
    assert "15/15" in rig.keys("RCLICK:20,9*2").text


@pytest.mark.parametrize("button", "LR")
def test_either_button_toggles_the_sound(button):
    assert not Rig("shapes").keys("SPACE").click("SOUND", button).machine.settings[SOUND]


def test_the_mine_count_is_preset_and_moves_by_one_or_ten_within_its_limits():
    rig, castle = Rig("shapes").keys("SPACE"), built_in()[0]

    def mines():
        return int(rig.line_with("MINES")[1])

    assert mines() == castle.mine_count
    rig.click("[^]").click("[^]", "R")
    assert mines() == castle.mine_count + 11
    rig.keys("-*20")
    assert mines() == 10
    rig.keys("+*99")
    assert mines() == castle.grid.area // 2
    rig.keys("A RIGHT")
    assert mines() == built_in()[1].mine_count


def test_about_shows_the_credits_and_then_the_rules():
    rig = Rig("shapes").keys("SPACE").click("ABOUT")
    assert "HARDY" in rig.text
    assert "RULES" in rig.keys("CLICK:1,1").lines[0]


def test_restart_replays_the_current_board_style():
    rig = Rig("shapes").keys("SPACE RIGHT*2 Z RIGHT Z*2 RETURN SPACE")
    old = rig.game
    rig.click("RESTART")
    assert (rig.game.grid.squares, rig.game.mine_count, rig.game.layout) == (
        old.grid.squares,
        old.mine_count,
        None,
    )


def test_restarting_a_resumed_game_lays_new_mines(tmp_path):
    Rig("shapes --seed 1", folder=tmp_path).keys(f"{START} SPACE").close()
    rig = Rig("shapes --seed 2", folder=tmp_path).keys("SPACE RETURN")
    resumed = rig.game.layout.mines
    assert rig.keys("R SPACE").game.layout.mines != resumed


@pytest.mark.parametrize("key", "RS")
def test_restart_and_set_up_abandon_a_game_in_progress(rig, key):
    (game,) = results.finished(rig.keys(f"{key} Z*3 RETURN LEFT*9 SPACE").context.database, 9)
    assert game.outcome == "abandoned"


@pytest.mark.parametrize(
    "saved",
    [
        f"name: Box\n{BOX}".encode("utf-16"),
        f"Box\n\n{BOX.lower()}".replace("\n", " \r\n").encode("utf-8-sig"),
    ],
)
def test_the_users_own_board_plays(file, saved):
    rig = Rig("shapes --shape", file(saved)).keys("SPACE")
    assert "BOX 1/16" in rig.text
    assert rig.keys("Z*3 RETURN").game.grid.area == 28


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###", "at least 20 squares"),
        (BOX + "##%###", "line 6: '%'"),
        ("#" * 41, "too large"),
        (BOX * 4, "line 19: too large"),
        ("mines: 15\n" + BOX, "line 1: this board takes 10 to 14"),
        ("sky: tartan\n" + BOX, "line 1: the sky"),
        ("color: red, tartan\n" + BOX, "line 1: a color"),
        ("color: black\n" + BOX, "line 1: a black square"),
        ("color: red\n" + BOX + "##22##", "line 7: '2'"),
        ("mnies: 12\n" + BOX, "line 1: the settings"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_shape(text, "test")


@given(st.text("#. Gg~\n:mines1\t", max_size=60))
def test_any_text_gives_a_playable_shape_or_a_clear_error(text):
    with suppress(InputError):
        shape = read_shape(text + "\n" + BOX, "test")
        assert shape.mine_count in shape.allowed_mines


def test_each_board_has_its_own_colours_and_the_apple_is_red():
    assert len({tuple(shape.colors.values()) for shape in built_in()}) >= 14
    rig = Rig("shapes").keys("SPACE RIGHT*3")
    assert rig.colors_at(Cell(20, 9))[1] == Color.RED


def test_a_shape_file_gives_its_squares_colours(file):
    rig = Rig("shapes --shape", file("Colours: Dark Green, pink\n" + "###222\n" * 4)).keys("SPACE")
    assert [rig.colors_at(Cell(column, 8))[1] for column in (17, 22)] == [
        Color.DARK_GREEN,
        Color.PINK,
    ]
    assert rig.keys("Z*3 RETURN").game.grid.area == 24


ROOF = "..RRYY..\n"
SETTINGS = {"name": "Hut", "mines": "12", "sky": "red", "color": "yellow, brown"}


def essence(shape):
    return shape.name, shape.rows, shape.mine_count, shape.sky, shape.colors


def written(separator=": "):
    return "".join(f"{key}{separator}{value}\n" for key, value in SETTINGS.items()) + ROOF + BOX


HUT = essence(read_shape(written(), "test"))


@pytest.mark.parametrize("separator", [" = ", "=", "\t= "])
def test_a_setting_may_be_written_with_an_equals_sign(separator):
    assert essence(read_own_shape(written(separator), "test")) == HUT


@pytest.mark.parametrize("fences", ["```\n{}```", "```text\n{}```\n", "~~~\n{}~~~\n"])
def test_markdown_fences_are_neither_name_nor_picture(fences):
    shape = read_own_shape(fences.format(BOX), "test")
    assert (shape.name, shape.rows) == ("test", BOX.split())


@pytest.mark.parametrize("row", ["..rrYY..", " rrGGb", "..Roy..", "EE==EE", "E=E", "~~~", "GGGRRR"])
def test_a_first_row_of_scenery_is_kept_in_any_letter_case(row):
    shape = read_own_shape(f"{row}\n{BOX}", "test")
    assert (shape.name, shape.rows[0].rstrip()) == ("test", row.upper())


@pytest.mark.parametrize(
    "title",
    [
        "Dog",
        "HUT",
        "my hut",
        "# Bridge",
        "## Dog",
        "Sky Fort III",
        "Level 1: Hut",
        "I'm a hut",
        "Дом",
    ],
)
def test_a_title_names_the_board(title):
    shape = read_own_shape(f"{title}\n{BOX}", "test")
    assert (shape.name, shape.rows) == (title.strip("# "), BOX.split())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mnies = 12", "the settings are"),
        ("skye = red", "the settings are"),
        ("mines = 99", "this board takes"),
        ("mines 12", "write a setting"),
        ("12 mines", "write a setting"),
        ("sky red", "write a setting"),
        ("- mines: 12", "write a setting"),
        ("mine count = 12", "write a setting"),
        ("..RRXRR..", "may be words or a row"),
        ("..RRR22..", "'2' is not a symbol"),
        ("  RRRR  roof", "may be words or a row"),
        ("XXXOOXXX", "'X' is not a symbol"),
        *((words, "may be words or a row") for words in ("# DOG", "DRAGON", "old well")),
    ],
)
def test_a_faulty_setting_or_row_is_never_taken_for_a_name(line, cause):
    with pytest.raises(InputError, match=f"line 1:? {cause}"):
        read_own_shape(f"{line}\n{BOX}", "test")


@pytest.mark.parametrize("after", ["good day", "##TU##", "EX..##", f"```\n```\n{BOX}```"])
def test_what_follows_the_picture_never_joins_it(after):
    with pytest.raises(InputError, match=r"line \d"):
        read_own_shape(BOX + after, "test")


@pytest.mark.parametrize("line", ["mines = 99", "..rrrGG..", "..RRXRR..", "```text"])
def test_a_recorded_drawing_keeps_the_squares_that_it_was_played_on(line):
    field = read_shape(BOX, "").field(10)._replace(drawing=f"{line}\n{BOX}\nname: Hut")
    assert read_drawing(field).rows == BOX.split()


@given(
    separator=st.sampled_from([": ", ":", " = ", "=", " ", " - ", " := "]),
    bullet=st.sampled_from(["", "", "- ", "# ", "  "]),
    title=st.sampled_from(["", "My hut\n", "# Dog\n", "## Big dog\n\n", "Hut, version 2\n"]),
    fences=st.sampled_from(["{}", "```\n{}```", "```text\n{}```\n", "~~~\n{}~~~"]),
    note=st.sampled_from(["", "", " <- roof", "  (the top)", "\t"]),
    lower=st.sets(st.sampled_from("RYG")),
    footer=st.sampled_from(["", "", "\nEnjoy!", "\nGood day"]),
    line_end=st.sampled_from(["\n", "\r\n", "  \n", "\n\n"]),
)
def test_a_decorated_shape_is_the_same_shape_or_a_refusal(
    *, separator, bullet, title, fences, note, lower, footer, line_end
):
    settings = "".join(f"{bullet}{key}{separator}{value}\n" for key, value in SETTINGS.items())
    picture = "".join(symbol.lower() if symbol in lower else symbol for symbol in ROOF + BOX)
    text = title + fences.format(settings + picture.replace("\n", f"{note}\n", 1)) + footer
    try:
        shape = read_own_shape(text.replace("\n", line_end), "test")
    except InputError as error:
        refusal = str(error)
    else:
        assert essence(shape) == essence(read_drawing(shape.field(12))) == HUT
        return
    assert refusal.startswith("line ")


def test_a_copy_of_a_built_in_board_reads_the_same():
    for shape in built_in():
        assert essence(read_own_shape(shape.text, shape.name)) == essence(shape)
