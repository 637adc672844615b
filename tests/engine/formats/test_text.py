import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.positions import is_position, read_position
from apple2ui.engine.formats.text_boards import read_boards
from apple2ui.engine.position import Position
from apple2ui.errors import InputError
from tests.rig import Rig

BOARD = "S.*.\n....\n.*.*"


def boards(text):
    assert not is_position(text)
    return [write_layout(layout) for layout in read_boards(text)]


def position(text, mines=2):
    assert is_position(text)
    return drawing(read_position(text, mines))


def drawing(seen):
    grid = seen.grid
    numbers = [
        (grid.only(s), str(seen.numbers.at(grid.only(s)))) for s in grid.members(seen.opened)
    ]
    return "/".join(grid.picture([(grid.squares, ":"), *numbers]))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("S.*. # begin here\n....\n.*.*", id="a note on the first row"),
        pytest.param("S.*. top\n.... // 2\n.*.* <- last", id="a note on every row"),
        pytest.param(f"Try this:\n```text\n{BOARD}\n```\nGood luck", id="fences"),
        pytest.param(f"* a bullet\n4x3\n**Bold**\n{BOARD}", id="titles with squares in them"),
        pytest.param(BOARD.replace("*", "x"), id="x for a mine"),
        pytest.param(BOARD.replace("*", "M"), id="M for a mine"),
        pytest.param(BOARD.replace("\n", "\n\n"), id="double spacing"),
        pytest.param("S,,*,\n,,,\n,*,,*", id="commas"),
        pytest.param("S\t\t*\t\n\t\t\t\n\t*\t\t*", id="tabs"),
        pytest.param('Mine;;;\n"S";"";"*";""\n;;;\n;"*";;"*"', id="quotes under a title"),
        pytest.param("S,.,*,.,\n.,.,.,.,\n.,*,.,*,\n,,,,", id="a margin round written squares"),
    ],
)
def test_a_decorated_board_reads_like_a_plain_one(text):
    assert boards(text) == [BOARD]


def test_empty_rows_at_the_edges_of_a_sheet_are_squares():
    assert boards("\t\n*\t\n\t\n") == ["..\n*.\n.."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S.* # short\n....\n.*.*", "line 1 has 3"),
        ("S.o. a slip\n....\n.*.*", "line 1: 'O'"),
        ("Xo..X\nS...", "line 1: 'O'"),
        ("  oXXX # a note\n  S..", "line 1: 'O'"),
        ("X XoX\nS . .", "line 1: 'O'"),
        ("S.*.begin\n....\n.*.*", "line 1: 'B'"),
        ("top: S.*.\n....\n.*.*", "line 1: 'T'"),
        ("*** mines\n...\n.*.", "line 1 may be a title or a row"),
        ("S.*.\n.x..", "line 2: 'X' is not a square where"),
        ("S  *\n * *", "line 1: a space may be a square"),
        ("S,,*,note\n,*,,", "line 1: the cell 'NOTE'"),
        ("S\t\t*\n\n*\t\t*", "line 2 is blank"),
        ("S\t\t*\n\t*", "line 2 has 2"),
        ("Title,,\n,,\nS,,*", "line 2 may be a row of empty squares"),
        ("*..\n...\n...\n\n...\n.*.\n...", "line 5 may begin another field"),
    ],
)
def test_a_doubtful_board_is_refused_by_line_and_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_boards(text)


def test_the_fields_that_generate_prints_read_back(cli):
    size = ["--width", 6, "--height", 5, "--mines", 9]
    text = cli("generate", *size, "--count", 12, "--seed", 1).out
    assert boards(text) == text.strip().split("\n\n")


def test_each_of_several_fields_may_have_a_title():
    assert boards(f"First\n{BOARD}\n\nSecond\n\nS*\n..\n\nThe end") == [BOARD, "S*\n.."]


@pytest.mark.parametrize(
    "text",
    ["." * 8_000_000, ".\n" * 4_000_000, " \n" * 4_000_000, "S*\n\n" * 1001, "1\n\n" * 999],
    ids=["wide", "tall", "white", "many", "gappy"],
)
def test_oversized_text_is_refused(text):
    with pytest.raises(InputError, match="too large"):
        read_position(text, 1) if is_position(text) else read_boards(text)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (" 1#:\n 1::", "01::/01::"),
        (":1\n11\n   1\n", ":100/1100/0001"),
        ("::\n11\n\n11\n::", "::/11/00/11/::"),
        ("+---+\n! 1:!\n! 11!\n!   !\n+---+", "01:/011/000"),
        (",1,:\n,1,:", "01:/01:"),
    ],
)
def test_blanks_are_empty_squares(text, read):
    assert position(text) == read


@pytest.mark.parametrize("text", ["1 :\n1 :", "1: # a note\n\n1:  ", "2 mines\n1:\n1:"])
def test_blanks_beside_covered_squares_are_spacing(text):
    assert position(text) == "1:/1:"


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        (".1:\n.1:", None, "give its total of mines with --mines N"),
        ("1 ::\n11 :", 1, "line 1: a blank beside a covered square"),
        (". 1 # a note\n. 1 # too", 1, "line 1: # may be a mark"),
        ("1x1:\n.1::", 1, "line 1: 'X' is not a square"),
        ("! 1:! top\n! 1:!", 1, "line 1: a row in a frame must end"),
        ("1,,:\n1,1,:", 1, "line 1: an empty cell may be covered"),
        ("3x2x1\n01H\n01F", 2, "line 1 says 1 mine, but --mines says 2"),
        ("3x3x1\n01H\n01F", None, "line 1 says 3x3, but the rows are 3x2"),
    ],
)
def test_a_doubtful_position_is_refused_with_the_cause(text, mines, cause):
    with pytest.raises(InputError, match=cause):
        read_position(text, mines)


@pytest.mark.parametrize("ruler", ["1 2 3", "0 1 2", "123"])
def test_the_numbers_of_the_columns_are_no_row(ruler):
    assert position(f"{ruler}\n1 : :\n1 : :\n{ruler}") == "1::/1::"
    assert boards(f"{ruler}\nS . *\n. . .") == ["S.*\n..."]


@pytest.mark.parametrize("ruler", ["12345678901", "1 2 3 4 5 6 7 8 9 10 11"])
def test_the_numbers_of_the_columns_may_pass_nine(ruler):
    assert boards(f"{ruler}\nS.........*") == ["S.........*"]


def test_a_row_that_only_begins_by_counting_stays():
    assert position("1 2 2 1\n: : : :") == "1221/::::"


def test_a_mine_file_states_its_total():
    text = "4x3x2\nHHHH\n12?H\n01FH\n"
    assert position(text, None) == "::::/12::/01::"
    assert read_position(text, None).mine_count == 2


def playing(game, file, width, height, *flags):
    """A field that is open at its top left, with a mark in its last corner."""
    rows = ["S" + "." * (width - 1), *["." * width] * (height - 1)]
    rows[2:] = [row[:-3] + "*.*" for row in rows[2:]]
    rows[-1] = "*" * width
    rig = Rig(game, "--board", str(file("\n".join(rows))), *flags)
    if game == "typed":
        rig.type("", "A1", "S", f"{chr(ord('A') + height - 1)}{width}")
    else:
        rig.keys("SPACE")
        rig.at(width - 1, height - 1, "RETURN")
    assert rig.game.state.marked
    return rig


@pytest.mark.parametrize(
    ("game", "width", "height"),
    [
        *(("classic", *size) for size in [(8, 6), (8, 22), (39, 6), (40, 6), (39, 19), (40, 22)]),
        *((game, width, 6) for game in ("mines", "typed", "sequel") for width in (8, 18, 30)),
    ],
)
@pytest.mark.parametrize("graphics", ["on", "off"])
def test_our_own_screen_reads_as_the_game_in_play(file, game, width, height, graphics):
    rig = playing(game, file, width, height, "--graphics", graphics)
    seen = Position.of(rig.game.layout, rig.game.state.opened)
    for lines in (rig.lines, [line.rstrip() for line in rig.lines]):
        text = "\n".join(["```", *lines, "```"])
        assert position(text, None) == drawing(seen)
        assert read_position(text, None).mine_count == seen.mine_count
        assert read_position(text, 7).mine_count == 7


@pytest.mark.parametrize(
    ("keys", "cause"),
    [("ESC", "paused"), ("LEFT SPACE", "is over"), ("V", "without the coach's signs")],
)
def test_a_screen_that_hides_the_position_is_refused(file, keys, cause):
    rig = playing("classic", file, 8, 6, "--coach")
    rig.keys(keys)
    with pytest.raises(InputError, match=cause):
        read_position("\n".join(rig.lines), None)


def test_a_screen_that_lost_a_row_is_refused(file):
    lines = playing("classic", file, 8, 6).lines
    with pytest.raises(InputError, match="covered squares, but the screen shows"):
        read_position("\n".join(lines[:13] + lines[14:]), None)


def test_a_shapes_screen_is_refused(file):
    shape = file("\n".join(["######"] * 5))
    rig = Rig("shapes", "--shape", str(shape))
    rig.keys("SPACE").click("PLAY")
    with pytest.raises(InputError, match="scenery"):
        read_position("\n".join(rig.lines), None)


def fields(symbols, corner):
    def of_width(width):
        row = st.text(symbols, min_size=width, max_size=width)
        return st.lists(row, min_size=2, max_size=5)

    return st.integers(3, 7).flatmap(of_width).map(lambda r: [*r[:-1], corner + r[-1][2:]])


@st.composite
def decorated(draw, rows):
    def one_of(*choices):
        return draw(st.sampled_from(choices))

    between, indent = one_of("", "", " ", ",", ", ", ";", "\t"), one_of("", "  ")
    is_sheet = between in (",", ";", "\t") and one_of(True, False)
    lines = [between.join("" if is_sheet and s == "." else s for s in row) for row in rows]
    if one_of(True, False, False):
        at, stray = draw(st.integers(0, len(lines) - 1)), one_of(*"oq9-!'é")
        cut = draw(st.integers(0, len(lines[at])))
        lines[at] = lines[at][:cut] + stray + lines[at][cut + one_of(0, 1) :]
    notes = ("", "", "", " # a note", " // 12", "  look here", " (hard)")
    lines = [indent + line + one_of(*notes) for line in lines]
    fence = one_of([], ["```"])
    title = one_of([], ["My field"], ["# Puzzle 3", ""], ["*** Sam's ***"], ["10 mines"], ["9x9"])
    text = one_of("\n", "\r\n", "\n\n", " \n").join([*title, *fence, *lines, *fence])
    return one_of(text, text.lower(), text.upper())


@settings(max_examples=300)
@given(st.data(), fields("..*", "S."), st.sampled_from("*XM"))
def test_a_decorated_board_is_the_same_field_or_a_refusal(data, rows, mine):
    text = data.draw(decorated([row.replace("*", mine) for row in rows]))
    with suppress(InputError):
        assert [write_layout(layout) for layout in read_boards(text)] == ["\n".join(rows)]


@settings(max_examples=300)
@given(st.data(), fields("::#.12", ".:"))
def test_a_decorated_position_is_the_same_position_or_a_refusal(data, rows):
    text = data.draw(decorated(rows))
    with suppress(InputError):
        assert drawing(read_position(text, 1)) == drawing(read_position("\n".join(rows), 1))


PIECES = [
    *'\n\n\n \t,;"!.*S:#1H\xa0\u200bß',
    *("word", "```", "2x1x1\n", "\n" * 22, "-" * 40, "A [] A", "\nFLAGS 1     TIME 0\n"),
    *("\nMINES 001  SQUARES 002  TIME 00:00\n", "\nMINES 001 :-) TIME 000\n"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@example("")
def test_any_text_is_read_or_refused_with_an_input_error(text):
    for read in (is_position, read_boards, lambda text: read_position(text, 1)):
        with suppress(InputError):
            read(text)
