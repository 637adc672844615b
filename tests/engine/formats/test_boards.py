from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.formats.mbf import write_mbf
from apple2ui.engine.formats.notation import write_layout
from apple2ui.errors import InputError
from tests.engine import naive
from tests.engine.formats.files import read_layouts

CLEAN = "..*\n.S.\n*.."
RAWVF = (
    "RawVF_Version: Rev5\r\nPlayer: Zoë\nMINES: 2\rheight: 2\nWidth: 3\n"
    "Board:\n0*0\n00*\nEvents:\n0.00 start\n"
)


def read_layout(data):
    (layout,) = read_layouts(data)
    return layout


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        b"..*  \n.s.\t\n*.. \n\x1a",
        b". . *\n. S .\n* . .",
        b"\n\n..*\n\n.S.\n*..\n\n",
        b"My board, 3x3\n" + CLEAN.encode(),
        b"*** Sam's ***\n=====\n" + CLEAN.encode(),
        "Zoë\n".encode("cp1252") + CLEAN.encode(),
        b"Board:\n" + CLEAN.encode(),
    ],
)
def test_a_board_as_people_save_it_reads_like_a_clean_one(saved):
    assert write_layout(read_layout(saved)) == CLEAN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b"...\n\n..\n", "line 3 has 2 squares"),
        (b"..x..\n..*..", "line 1: 'X'"),
        (b"ooo*\n....\n.*..", "line 1: 'O'"),
        (b"S.\n.S", "line 2: a second S"),
        (b"**\n**", "all mines"),
        (b"." * 101, "too large"),
        (b".\n" * 5000, "too large"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (bytes([3, 3, 0, 2, 0, 0]), "truncated"),
        (bytes([3, 3, 0, 1, 3, 0]), "off the 3x3 board"),
        (bytes([3, 3, 0, 2, 1, 1, 1, 1]), "listed twice"),
        (RAWVF.replace("MINES: 2", "Mines: 3").encode(), "says 3 mines, but shows 2"),
        (RAWVF.replace("00*\n", "").encode(), "truncated"),
        (RAWVF.replace("Width: 3", "").encode(), "Width"),
        (RAWVF[:40].encode(), "no rows of"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_layout(data)


def test_mbf_is_width_height_count_and_then_x_and_y():
    data = bytes([3, 2, 0, 2, 1, 0, 2, 1])
    assert write_layout(read_layout(data)) == ".*.\n..*"
    assert write_mbf(read_layout(data)) == data


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_rawvf_keys_come_in_any_order_and_case(encoding):
    assert write_layout(read_layout(RAWVF.encode(encoding))) == ".*.\n..*"


@given(naive.layouts(symbols="..*"))
def test_what_is_written_reads_back(layout):
    assert write_layout(read_layout(write_layout(layout).encode())) == write_layout(layout)
    assert read_layout(write_mbf(layout)).mines == layout.mines


@given(
    st.binary(max_size=30)
    | st.lists(st.sampled_from([*RAWVF.split("\n"), "S.", "\n"])).map(
        lambda p: "\n".join(p).encode()
    )
)
def test_any_bytes_give_a_playable_board_or_a_clear_error(data):
    with suppress(InputError):
        assert read_layout(data).safe


def test_a_text_as_long_as_an_mbf_file_would_be_is_still_text():
    text = "....*\n.S...\n\n" * 100
    text += " " * (4 + 2 * int.from_bytes(b"..") - len(text))
    data = text.replace(" " * 1000, " " * 999 + "\n").encode()
    assert len(read_layouts(data)) == 100


def test_an_mbf_file_that_could_pass_for_text_is_still_mbf():
    places = [(x, y) for x in range(32, 100) for y in range(32, 100)][:0x0A0A]
    data = b"dd\n\n" + b"".join(map(bytes, places))
    assert read_layout(data).mines.bit_count() == len(places)


def test_an_mbf_file_that_is_cut_short_is_called_truncated_only_if_its_mines_fit():
    for places, cause in ((b"\7\1\6\0", "truncated"), (b"\7\2\6\0", "unknown format")):
        with pytest.raises(InputError, match=cause):
            read_layouts(b"\x08\2\0\5" + places)
    with pytest.raises(InputError, match="truncated"):
        read_layouts(b"\x08\2\0\5\7\1\6\0\5\0")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\3\3\0\2\1\1\1\1", "mine 2, at row 2, column 2, is listed twice"),
        (b"*...\n....\n...", "line 3 has 3 squares, but line 1 has 4"),
        (b"." * 201, "201 squares in line 1"),
    ],
)
def test_a_refusal_says_where_the_fault_lies(data, cause):
    with pytest.raises(InputError, match=cause):
        read_layouts(data)


def test_a_file_may_hold_a_thousand_fields_and_no_more():
    assert len(read_layouts(b"S.*\n\n" * 1000)) == 1000
    with pytest.raises(InputError, match="limit is 1000 fields"):
        read_layouts(b"S.*\n\n" * 1001)
