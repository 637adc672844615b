import re
from contextlib import suppress

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.reading import layouts_in, read, read_text
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.grid import Grid, Square, first
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.position import Position
from apple2ui.errors import InputError
from apple2ui.text import decode
from tests.engine.formats.files import read_layouts
from tests.rig import START, Rig

BOARD = "S.*.\n....\n.*.*"


def read_boards(text):
    return list(layouts_in(read_text(text)))


def read_position(text, mines):
    seen = read_text(text, mines)
    if not isinstance(seen, SeenPosition):
        list(layouts_in(seen))
        raise InputError("read as a board")
    return seen.position


def boards(text):
    return [write_layout(layout) for layout in read_boards(text)]


def position(text, mines=2):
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
        pytest.param(f"Beginner 9x9:10, from Tuesday\n{BOARD}", id="a title like an ID"),
        pytest.param("  1 2 3 4\n1 S . * .\n2 . . . .\n3 . * . *", id="numbered rows"),
        pytest.param("  A B C D\n1 S . * .\n2 . . . .\n3 . * . *", id="lettered columns"),
        pytest.param("A S.*. A\nB .... B\nC .*.* C", id="lettered rows"),
        pytest.param("|S|.|*|.|\n|-|-|-|-|\n|.|.|.|.|\n|.|*|.|*|", id="a markdown table"),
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


@pytest.mark.parametrize(
    "words",
    [
        *("I'm stuck", "(3 mines left)", "* = mine", "? = covered", "💣 2 mines", "Hmmm", "9x9/10"),
        *(
            "u/sam_99 • 2h ago",
            "e.g. this",
            "Sooo stuck",
            "?minesweeper",
            "P.S. thanks",
            "**1** mine",
        ),
        *(
            "[10:35] MineBot: here",
            "**3x2** with **1** mine",
            "<@1234567> here",
            "Mines: 2\nBoard:",
        ),
    ],
)
def test_what_people_write_around_a_field_is_passed_over(words):
    assert boards(f"{words}\nS..*..\n......\n{words}") == ["S..*..\n......"]
    assert position(f"{words}\n001:::\n112:::\n{words}") == "001:::/112:::"


@pytest.mark.parametrize("size", ["3x2", "16 x 16", "30x16x99\n"])
def test_a_size_above_a_field_is_a_title_but_a_solved_row_like_one_is_not(size):
    assert boards(f"{size}\nS.*\n...") == ["S.*\n..."]
    assert boards("1X1\n111") == boards("1 X 1\n1 1 1") == [".*.\n..."]


def test_blanks_that_fill_every_line_to_one_length_are_squares():
    assert boards("    \n 111\n 1*1") == ["....\n....\n..*."]
    assert position("::1  \n111  \n     ") == "::100/11100/00000"


def test_empty_rows_at_the_edges_of_a_sheet_are_squares():
    assert boards("\t\n*\t*\n\t\n") == ["..\n**\n.."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S.* # short\n....\n.*.*", "line 1 has 3"),
        ("S.o. a slip\n....\n.*.*", "line 1 may be a title"),
        ("Xo..X\nS...", "line 1 may be a title or a row"),
        ("  oXXX # a note\n  S..", "line 1 may be a title"),
        ("X XoX\nS . .", "line 1 may be a title or a row"),
        ("S.*.begin\n....\n.*.*", "line 1 may be a title"),
        ("S..*.\n.....\n*lo..", "line 3 may be a title"),
        ("S..*.\n.....\nab..*", "line 3 may be a title"),
        ("001::\n112::\n\n10:35 AM", "line 4 may be a title"),
        ("top: S.*.\n....\n.*.*", "line 1 may be a title or a row"),
        ("*** mines\n...\n.*.", "line 1 may be a title or a row"),
        ("S.*.\n.x..", "line 2: 'X' is not a square where"),
        ("S  *\n * *", "line 1: a space may be a square"),
        ("S,,*,note\n,*,*", "line 1: a note among empty cells"),
        ("S\t\t*\n\n*\t\t*", "line 2 is blank"),
        ("S\t\t*\n\t*", "line 2 has 2"),
        ("Title,,\n,,\nS,,*", "line 2 may be a row of empty squares"),
        ("001*1\n01221\n01*20", "line 3: the 2 at row 3, column 4 touches 1 mine"),
        ("S..\n\nS.*\n\n..*", "line 5: of several fields, each needs an S"),
        ("S..\nand then\n..*", "line 2 is no row"),
        ("```\n*..\n```\n```\n..*\n```", "line 3 is no row"),
        ("*..\n...\n\n...\n.**\n...", "line 4 may begin another field"),
        ("Chapters passed\n..........\nPress a key", "line 2: this is no field"),
        ("S,,*,\n,*,,", "line 1: the last cell of every row is empty"),
        ("| | | |\n|-|-|-|\n|S| |*|", "line 1 may be empty squares or a table's head"),
        ("\n 111\n 1*1\n 111", "its blanks hide where it ends"),
        ("*1\n11\n   11\n   *1", "its blanks hide where it ends"),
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
        read_boards(text)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (":1\n11 11\n   1:\n", ":1000/11011/0001:"),
        ("| 1:|\n| 11|\n|   |", "01:/011/000"),
        ("| |1|:|\n|-|-|-|\n| |1|:|", "01:/01:"),
        ("1..\n..0", "1::/::0"),
        ("+---+\n! 1:!\n! 11!\n!   !\n+---+", "01:/011/000"),
        ("! 1:! top\n! 1:!", "01:/01:"),
        (",1,:\n1,2,:", "01:/12:"),
        ("A,B,C\n,1,:\n,1,:", "01:/01:"),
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
        ("1 ::\n11 :", 1, "line 1: a blank beside a covered square"),
        (". 1 # a note\n. 1 # too", 1, "line 1: # may be a mark"),
        ("1x1:\n.1::", 1, "line 1: 'X' is not a square"),
        ("! 1:\n! 1:!", 1, "line 1: '!' is not a square"),
        ("1,,:\n1,1,:", 1, "line 1: a blank beside a covered square"),
        ("    1::\n    1::", 1, "its blanks hide where it ends"),
        ("1..\n...", 1, "line 1: no square is covered"),
        ("1. .:\n1.. :", 1, "line 2: a space may be a square"),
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


@pytest.mark.parametrize("first", [0, 1])
def test_the_rows_may_be_numbered_from_nought_or_one(first):
    text = "\n".join(f"{number} {row}" for number, row in enumerate(BOARD.split(), first))
    assert boards(text) == [BOARD]


def test_an_accent_far_down_a_text_and_several_end_marks_are_read_rightly():
    assert decode(b"x " * 150_000 + "José".encode()).endswith("José")
    assert boards(decode(BOARD.encode() + b"\x1a" * 99)) == [BOARD]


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
        *(("classic", *size) for size in [(8, 6), (8, 22), (39, 6), (40, 6), (38, 22)]),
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
    [("ESC", "not paused"), ("V", "without the coach's signs")],
)
def test_a_screen_that_hides_the_position_is_refused(file, keys, cause):
    rig = playing("classic", file, 8, 6, "--coach")
    rig.keys(keys)
    with pytest.raises(InputError, match=cause):
        read_boards("\n".join(rig.lines))


@pytest.mark.parametrize("size", [(39, 19), (40, 22)])
def test_a_screen_with_no_frame_is_read_unless_a_blank_edge_hides_its_size(file, size):
    rig = playing("classic", file, *size)
    with pytest.raises(InputError, match="no frame"):
        read_position(rig.text, None)
    rig = Rig("--level 5 --seed 1 --width", size[0], "--height", size[1]).keys(f"{START} SPACE")
    assert position(rig.text, None) == drawing(rig.game.position)


def test_the_screen_of_a_lost_game_is_its_board(file):
    rig = playing("classic", file, 8, 6).keys("LEFT SPACE")
    assert read_boards(rig.text)[0].mines == rig.game.layout.mines


def test_a_position_without_a_total_says_so():
    assert [read_text(".1:\n.1:", total).has_total for total in (None, 1)] == [False, True]


@pytest.mark.parametrize("ruler", ["1 2", "0,1", "  1 2\n"])
def test_a_ruler_over_two_columns_is_no_row_either(ruler):
    assert position(f"{ruler}\n1 :\n1 :") == "1:/1:"


def test_only_the_first_of_many_fields_is_read_until_more_are_wanted():
    layouts = layouts_in(read_text("S*\n\nS*\n\nS*\n\nS?\n\n" + "." * 3000))
    assert write_layout(next(layouts)) == "S*"
    with pytest.raises(InputError):
        list(layouts)


NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
BOARD_STYLES = [
    lambda face, start: "*" if face == "*" else "S" if start else ".",
    lambda face, start: "m" if face == "*" else "s" if start else ".",
    lambda face, _: face,
    lambda face, _: {"*": "X", "0": "."}.get(face, face),
    lambda face, _: face.replace("*", "x"),
    lambda face, _: "||💣||" if face == "*" else f"||{face}\ufe0f\u20e3||",
    lambda face, _: "||:boom:||" if face == "*" else f"||:{NAMES[int(face)]}:||",
    lambda face, _: {"*": "||`💥`||", "0": "||⬜||"}.get(face, f"||`{face}`||"),
]
POSITION_STYLES = [
    {"0": "."},
    {":": "?", "#": "F"},
    {":": "h", "#": "f"},
    {":": "-", "#": "F"},
    {":": "_", "#": "F", "0": "."},
    {":": "?", "#": "*"},
    {"#": "🚩", **{str(n): f"{n}\ufe0f\u20e3" for n in range(9)}},
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@st.composite
def saved(draw, cells):
    """The bytes of a field, in any supported layout and encoding."""

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    between = one_of("", " ", ",", ", ", ";", "\t")
    lines = [between.join(row) for row in cells]
    ruler = [(between or " ").join(str(n + 1) for n in range(len(cells[0])))]
    fence = one_of([], ["```"])
    title = one_of([], ["Zoë's field"], ["# Puzzle 3", ""], ["Beginner 9x9:10"], ["*** Ann ***"])
    lines = [*title, *fence, *one_of([], ruler), *lines, *fence, *one_of([], ["", "Good luck!"])]
    text = one_of("\n", "\r\n", "\r").join(lines) + "\n"
    return text.encode(one_of(*ENCODINGS[: 7 if max(text) <= "\xff" else 6]))


def mined_fields():
    return st.builds(
        lambda width, height, seed: scatter(
            Grid(width, height), width * height // 5, Square(0, 0), FirstMove.SAFE, Dice(seed)
        ),
        st.integers(4, 12),
        st.integers(3, 6),
        st.integers(0, 999),
    )


@settings(max_examples=150)
@given(st.data(), mined_fields(), st.sampled_from(BOARD_STYLES))
def test_a_board_written_in_any_way_and_encoding_reads_back(data, layout, style):
    faces = layout.grid.picture([(layout.mines, "*")], layout.numbers)
    cells = [[style(f, x == y == 0) for x, f in enumerate(row)] for y, row in enumerate(faces)]
    (found,) = read_layouts(data.draw(saved(cells)))
    assert (found.grid.squares, found.mines) == (layout.grid.squares, layout.mines)


@settings(max_examples=150)
@given(st.data(), mined_fields(), st.sampled_from(POSITION_STYLES))
def test_a_position_written_in_any_way_and_encoding_reads_back(data, layout, style):
    grid = layout.grid
    seen = Position.of(layout, layout.opening(grid.only(layout.start)))
    faces = grid.picture([(seen.covered, ":"), (first(layout.mines), "#")], seen.numbers)
    cells = [[style.get(face, face) for face in row] for row in faces]
    assert drawing(read(data.draw(saved(cells))).position) == drawing(seen)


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


@settings(max_examples=175)
@given(st.data(), fields("..*", "S."), st.sampled_from("*XM"))
def test_a_decorated_board_is_the_same_field_or_a_refusal(data, rows, mine):
    text = data.draw(decorated([row.replace("*", mine) for row in rows]))
    with suppress(InputError):
        assert [write_layout(layout) for layout in read_boards(text)] == ["\n".join(rows)]


@settings(max_examples=175)
@given(st.data(), fields("::#.12", ".:"))
def test_a_decorated_position_is_the_same_position_or_a_refusal(data, rows):
    text = data.draw(decorated(rows))
    with suppress(InputError):
        assert drawing(read_position(text, 1)) == drawing(read_position("\n".join(rows), 1))


_FRAMES = ["+-+|", "+-+!", "\u250c\u2500\u2510\u2502", "\u2554\u2550\u2557\u2551"]
_PROSE = ["", "Chapters passed", "My field:", "Wait... what?", "Press a key", "Score 10"]


@st.composite
def sparse_fields(draw):
    """With blank edges as often as not."""
    grid = Grid(draw(st.integers(4, 9)), draw(st.integers(3, 7)))
    squares = st.sampled_from(list(grid.members(grid.squares)))
    return Layout(grid, sum(map(grid.only, draw(st.sets(squares, min_size=1, max_size=4)))))


def among_prose(data, lines):
    before, after = (data.draw(st.lists(st.sampled_from(_PROSE), max_size=2)) for _ in range(2))
    return "\n".join([*before, *lines, *after]) + "\n"


def solved(layout):
    faces = layout.grid.picture([(layout.mines, "*")], layout.numbers)
    return [row.replace("0", " ") for row in faces]


@settings(max_examples=125)
@given(st.data(), sparse_fields(), st.sampled_from(_FRAMES), st.sampled_from(["", "    "]))
def test_a_frame_keeps_blank_edges_and_is_no_part_of_the_field(data, layout, frame, indent):
    assume(any((row[0] + row[-1]).strip() for row in solved(layout)))
    left, rule, right, side = frame
    rule = left + rule * layout.grid.width + right
    lines = [rule, *(side + row + side for row in solved(layout)), rule]
    text = among_prose(data, [indent + line for line in lines])
    assert boards(text) == [write_layout(layout)]


@settings(max_examples=100)
@given(st.data(), sparse_fields(), st.booleans())
def test_blank_edges_with_no_frame_give_the_right_field_or_a_refusal(data, layout, is_trimmed):
    rows = [row.rstrip() if is_trimmed else row for row in solved(layout)]
    written = [row for row in rows if row]
    # Trimming can leave the very text of another field, with no blank to show for it.
    assume(not is_trimmed or len(set(map(len, written))) > 1)
    with suppress(InputError):
        assert boards(among_prose(data, rows)) == [write_layout(layout)]


@given(st.lists(st.sampled_from([*_PROSE, "." * 24, "-" * 9, "2026", "..."]), max_size=6))
def test_prose_alone_is_no_field(lines):
    with pytest.raises(InputError):
        read_position("\n".join(lines), 1) if "2026" in lines else read_boards("\n".join(lines))


PIECES = [
    *'\n\n\n \t,;"!.*S:#1H\xa0\u200bß',
    *("word", "```", "2x1x1\n", "\n" * 22, "-" * 40, "A [] A", "\nFLAGS 1     TIME 0\n"),
    *("\nMINES 001  SQUARES 002  TIME 00:00\n", "\nMINES 001 :-) TIME 000\n"),
]


@settings(max_examples=225)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@example("")
def test_any_text_is_read_or_refused_with_an_input_error(text):
    with suppress(InputError):
        read_boards(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("." * 2001 + "\n", "2001 characters in line 1"), ("*..\n" * 1001, "over 1000 lines")],
    ids=["line", "lines"],
)
def test_a_text_past_a_limit_is_refused_with_its_size(text, cause):
    with pytest.raises(InputError, match=cause):
        read_boards(text)


def test_a_ruler_below_a_position_is_no_row_of_it():
    rows = "1:::\n::::\n:::1\n::::"
    assert position(f"{rows}\n1234") == position(rows)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("1 |    *|/2 |     |/3 |  *  |/4 |**   |", (5, 4)),
        ("+---------+/| **313*2 |/| 3*3*3*3 |/| 223233* |/| *11*12* |/+---------+", (7, 4)),
        (",A,B,C,D,E/1,*,,,,/2,,*,,*,/3,,,*,,", (5, 3)),
        ("+-------+/| *     |/|     * |/+-------+", None),
        ("|*   *|/|  *  |", None),
        ("      1*21 /      12*1 /     113331/     1*2**1", None),
    ],
)
def test_a_blank_is_a_square_only_where_it_can_be_nothing_else(text, size):
    try:
        grid = next(layouts_in(read_text(text.replace("/", "\n")))).grid
    except InputError as error:
        assert (size, "write ." in str(error)) == (None, True)  # noqa: PT017
    else:
        assert (grid.width, grid.height) == size


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("rows", [("1*1", "111"), ("*1", "11"), ("1:", "1:"), ("S *", "*  ")])
@pytest.mark.parametrize(("end", "spare"), [("first", " {}"), ("last", "{} ")])
def test_an_empty_column_at_either_side_of_a_sheet_is_in_doubt(separator, rows, end, spare):
    text = "\n".join(separator.join(map(str.strip, spare.format(row))) for row in rows)
    with pytest.raises(InputError, match=f"line 1: the {end} cell of every row is empty"):
        read_position(text, 1)


@pytest.mark.parametrize("frame", _FRAMES)
@pytest.mark.parametrize("hidden", "*:")
@pytest.mark.parametrize("margin", [" ", "  "])
def test_a_blank_column_at_each_side_of_a_frame_is_in_doubt(frame, hidden, margin):
    left, rule, right, side = frame
    rows = [margin + row + margin for row in ("111", f"1{hidden}1", "111")]
    rule = left + rule * len(rows[0]) + right
    with pytest.raises(InputError, match="line 2: a blank inside this frame may be"):
        read_position("\n".join([rule, *(side + row + side for row in rows), rule]), 1)


@pytest.mark.parametrize("mine", "xXm*")
@pytest.mark.parametrize("text", ["0 1 @ @\n0 2 @ @", "@@@\n121\n...", "1,@\n@,@"])
def test_a_position_that_is_taken_for_a_board_is_told_how_to_cover_a_square(text, mine):
    cure = f"mines; {mine.lower()} is a mine here, and : a covered square"
    with pytest.raises(InputError, match=re.escape(cure)):
        read_boards(text.replace("@", mine))


@pytest.mark.parametrize("dash", "-_")
@pytest.mark.parametrize(
    "text",
    [
        "01::\n01::",
        ":::::\n::1::\n:::::",
        ":1:\n:2:\n:::\n:1:\n:::",
        "1 2 2 1\n: : : :",
        "1:1:1\n:::::",
        "1,:,:\n1,F,:\n:,:,:",
        "1*:\n11:",
        "  1 2 3\n1 : : :\n2 : 2 :\n3 : : :",
        "+-----+\n|:::::|\n|::1::|\n+-----+",
        "-------\n|:::::|\n|::1::|\n-------",
        "| 1 | : |\n|---|---|\n| : | : |",
        "Stuck - again\n-------------\n2026-12-21\n```\n01:: // top\n01::\n```",
    ],
)
def test_a_dash_is_a_covered_square_where_nothing_else_is(text, dash):
    assert position(text.replace(":", dash)) == position(text)


@pytest.mark.parametrize("rule", ["---", "___"])
def test_a_rule_beside_a_whole_field_is_no_row(rule):
    assert boards(f"{rule}\n1*1\n111\n{rule}") == [".*.\n..."]
    for covered in ":#.H":
        assert position(f"{rule}\n01{covered}\n01{covered}\n{rule}") == "01:/01:"


@pytest.mark.parametrize(
    "text",
    [
        *("--1#\n--1#", "-1*1\n-111", "--1?\n--1?", "-1H\n-1H", "_1-\n_1-", "--*\n*--"),
        *("--1--\n----\n--1--", "Stuck\n-----\n--1--", "|1|-|-|\n|-|-|-|\n|1|-|-|"),
    ],
)
def test_a_dash_that_may_be_an_empty_square_or_a_rule_is_refused(text):
    with pytest.raises(InputError, match=r"line \d"):
        read_position(text, 1)


@pytest.mark.parametrize("covered", "?:H")
@pytest.mark.parametrize("text", ["1*@@\n11@@", "***\n*7@\n**2", "* 2 *\n1 2 @"])
def test_a_star_among_numbers_and_covered_squares_is_a_mark(text, covered):
    starred, flagged = (read_text(text.replace("@", covered).replace("*", m)) for m in "*F")
    assert (drawing(starred.position), starred.marked) == (
        drawing(flagged.position),
        flagged.marked,
    )
