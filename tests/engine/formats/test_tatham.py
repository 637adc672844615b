from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.tatham import write_id
from apple2ui.errors import InputError
from tests.engine import naive
from tests.engine.formats.files import read_layouts

PLAIN = "5x3:0,1,u2008"
ROWS = ["..*..", "S....", "..*.."]
# As Tatham's own Mines printed it, for `sgt-mines --generate 1 9x9n10#1`.
HIS = "9x9:7,8,mc0d6254bc6da9d1f40490"


def read(text):
    return [write_layout(layout).split() for layout in read_layouts(text.encode())]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        f"\ufeffTry this one:\r\n```\r\n{PLAIN.upper()}\r\n```\r\n",
        "5x3n2X0Y1:0,1,u2008",
        "5x3n20%a:0,1,2008",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\r\nGAME    :5:Mines \r"
        "PARAMS  :5:9x9n2\r\nCPARAMS :5:5x3n2\r\nDESC    :9:0,1,u2008\r\nPRIVDESC:5:u2008\r\n",
        "https://example.org/mines.html#5x3n2%3A0%2C1%2Cu2008",
    ],
)
def test_an_id_is_read_bare_or_among_other_text(text):
    assert read(text) == [ROWS]


@pytest.mark.parametrize("text", ["3:1,1,u808", "3X1Y1:1,1,808", "3n2:u808", "3x3:a08"])
def test_an_id_may_leave_out_its_height_its_start_or_its_u(text):
    ((top, _, bottom),) = read(text)
    assert (top[0], bottom, len(top)) == ("*", "..*", 3)


def test_his_masked_id_has_its_ten_mines_and_is_written_back_the_same():
    (layout,) = read_layouts(HIS.encode())
    assert layout.mines.bit_count() == 10
    assert write_id(layout) == HIS


def test_each_of_several_ids_is_read():
    assert len(read(f"{PLAIN}\n{HIS}\n")) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN[:-1], "truncated"),
        (PLAIN + "0", "4 hex digits"),
        ("5x3:0,1,u20g8", "4 hex digits"),
        ("5x3:2,0,u2008", "a mine"),
        ("5x3:9,0,u2008", "off the board"),
        ("SAVEFILE:41:Simon Tatham's\nGAME    :3:Net\n", "another of Tatham's"),
        ("SAVEFILE:41:Simon Tatham's\nGAME    :5:Mines\n", "truncated"),
        ("SAVEFILE:41:Simon Tatham's\nGAME:5:Mines\nCPARAMS:3:9x9\nDESC:8:r10,u,ab", "a seed"),
        ("9x9n10#12345", "a seed"),
        ("Try 9x9n10#12345 please", "a seed"),
        ("9x9:r10,u,abcdef", "a seed"),
        ("999999x999999:0,0,m00", "too large"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(naive.layouts(side=9, symbols="..*"), st.booleans())
def test_an_id_gives_back_its_field(layout, has_start):
    if layout.safe:
        layout = replace(layout, start=layout.grid.square(layout.safe) if has_start else None)
        assert read(write_id(layout)) == [write_layout(layout).split()]


@given(st.from_regex(r"[0-9]{1,2}x[0-9]:([0-9],[0-9],)?[mu][0-9a-f]{0,4}", fullmatch=True))
def test_any_text_like_an_id_is_a_field_or_a_refusal(text):
    with suppress(InputError):
        assert all(layout.safe for layout in read_layouts(text.encode()))
