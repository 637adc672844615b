import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.engine.formats.notation import write_layout
from apple2ui.errors import InputError
from tests.engine.formats.files import read_layouts, read_replay
from tests.engine.formats.strangers import WIN, WRITERS, avf, evf3, evf4, rawvf, rmv


def moves_of(clicks, keys=""):
    """`lc0,0 lr0,0` are events. Returns the moves after the first reveal, in the same form."""
    words = f"lc0,0 lr0,0 {clicks}".split()
    events = [(word[:2].strip("_"), 0, *map(int, word[2:].split(","))) for word in words]
    moves = read_replay(rawvf(events, keys)).moves[1:]
    return " ".join(f"{action}{x},{y}" for action, (x, y), _ in moves)


@pytest.mark.parametrize("write", WRITERS)
def test_each_format_is_told_by_content_and_gives_the_same_game(write):
    played = read_replay(write())
    layout, moves, seconds, outcome = played.layout, played.moves, played.seconds, played.outcome
    assert write_layout(layout).split() == ["S.*", "...", "..*"]
    assert moves == [("r", (0, 0), 0), ("m", (2, 0), 0.5), ("m", (2, 2), 0.9), ("c", (1, 1), 1.25)]
    assert (seconds, outcome) == (1.25, "won")
    assert read_layouts(write())[0].mines == layout.mines


@pytest.mark.parametrize(
    ("clicks", "keys", "moves"),
    [
        ("lc2,0 lr2,1", "", "r2,1"),
        ("lc2,1 lr9,9 lc2,1 lr-1,0", "", "x2,1 x2,1"),
        ("rc1,0 lc1,0 rr1,0 lr1,0", "", "c1,0"),
        ("rc1,0 rr2,1", "", "m1,0"),
        ("lc1,0 rc1,0 rr1,0 lr2,1", "", "c1,0"),
        ("lc1,0 cc1,0 lr1,0 rr1,0", "", "c1,0"),
        ("mc1,0 mr1,1", "", "c1,1"),
        ("sc1,0 lr1,0 lc2,1 lr2,1", "", "c1,0 r2,1"),
        ("rc2,0 rr2,0 " * 3, "", "m2,0 m2,0 m2,0"),
        ("rc2,0 rr2,0 " * 4, "Marks: On", "m2,0 q2,0 q2,0 m2,0"),
        ("mt0,0 " + "rc2,0 rr2,0 " * 3, "Marks: Off", "m2,0 q2,0 q2,0"),
        (
            "rc2,0 rr2,0 " * 2 + "mt0,0 " + "rc2,0 rr2,0 " * 3,
            "Marks: On",
            "m2,0 q2,0 q2,0 m2,0 m2,0",
        ),
        ("lc1,0 lr1,0", "SuperClick: On", "c1,0"),
        ("lc2,0 lr2,0 lc2,1 lr2,1", "", "r2,0"),
        ("l_2,1 l_2,1", "", "r2,1"),
        ("r_2,0 r_2,0 r_2,2", "", "m2,0 m2,2"),
        ("m_1,1 m_1,1 m_1,0 m_1,0", "", "c1,1 c1,0"),
        ("lc4,2 lr4,2", "SquareSize: 32", "r2,1"),
    ],
)
def test_mouse_events_become_moves(clicks, keys, moves):
    assert moves_of(clicks, keys) == moves


def test_the_clock_starts_at_the_first_reveal_and_a_game_may_be_left_unfinished():
    played = read_replay(rawvf([(kind, at + 700, x, y) for kind, at, x, y in WIN[:4]]))
    assert (played.seconds, played.outcome) == (0.5, "abandoned")


@pytest.mark.parametrize("write", [rmv, evf3, evf4])
def test_a_win_that_its_moves_do_not_bear_out_is_refused_but_its_board_is_read(write):
    with pytest.raises(InputError, match="do not clear the field"):
        read_replay(write(WIN[:4]))
    assert read_layouts(write(WIN[:4]))[0].mines.bit_count() == 2


@pytest.mark.parametrize("write", [avf, rmv, evf3, evf4])
def test_a_file_cut_anywhere_is_refused_or_is_the_same_game(write):
    whole = write()
    for length in range(len(whole)):
        try:
            played = read_replay(whole[:length]) or read_layouts(whole[:length])
        except InputError:
            continue
        assert length > len(whole) - 40, length  # the names at the end are not needed
        assert played.moves == read_replay(whole).moves
    with pytest.raises(InputError, match="truncated"):
        read_replay(whole[: len(whole) // 2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x11\x4d" + bytes(range(200)), "MVF replay"),
        (b"\2" + evf3()[1:], "EVF replay of version 2"),
        (b"\0\0\0game.evf\0\0\0\1\0" + evf4(), "EVFS set"),
        (rmv(WIN[:4], ending=15), "says that it was lost"),
        (rawvf(WIN[:2]) + b"\n1.0 won", "says that it was won"),
        (rawvf(WIN[:2]) + b"\n1.0 dc (8 8)", "line 14: we do not know the event 'dc'"),
        (rawvf(WIN[:2]) + b"\nreset 1 1", "the event 'reset'"),
        (rawvf(WIN[:2]) + b"\nBoard:\n000", "the event 'board'"),
        (rawvf(WIN[:2]) + b"\nlc (8 8)", "an event should be like"),
        (rawvf(keys="SuperFlag: On"), "superflag, a rule"),
        (rawvf(keys="Lives: 3"), "lives, a rule"),
        (b"\x08\x08\0\1" + random.Random(1).randbytes(100), "unknown format; the formats read are"),
        (b"*rmv\0\x09" + bytes(99), "RMV replay is damaged, or of an unknown version"),
        (evf4()[:3] + b"\xff\xff" + evf4()[5:] + bytes(9000), "too large"),
        (rawvf(WIN[:2]) + b"\n2.0 lc 1 1", "line 14: an event"),
        (rawvf([]), "no move"),
        (rmv(mode=14), "RMV replay is damaged"),
        (rawvf(WIN[:2] + WIN[2:4] * 50_001), "limit is 50,000 moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_replay(data)


@given(
    st.sampled_from(WRITERS),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 2), st.binary(max_size=3)), max_size=4),
)
def test_no_damage_gives_anything_but_a_game_or_a_refusal(write, changes):
    data = bytearray(write())
    for place, removed, inserted in changes:
        data[place % len(data) : place % len(data) + removed] = inserted
    try:
        played = read_replay(bytes(data))
    except InputError:
        return
    assert not played or all(move.square in played.layout.grid for move in played.moves)


@given(
    st.binary(max_size=20) | st.sampled_from([b"Ann :)", b"a:b:c#d", b"\r\r", "李".encode("gbk")])
)
def test_no_byte_of_a_name_matters(name):
    files = [avf(name=name), evf3(name=name), rmv(name=name), rmv(name=name, version=1)]
    assert {read_replay(data).outcome for data in files} == {"won"}


@pytest.mark.parametrize("name", [b"\xc0\xee\x81", b"a\x1bb", "Zoë: 9x9:4,4,m12".encode()])
def test_nor_of_a_name_in_rawvf(name):
    assert read_replay(b"Player: " + name + rawvf()).outcome == "won"


@pytest.mark.parametrize("mode", range(14))
def test_every_mode_of_rmv_2_is_read(mode):
    assert read_replay(rmv(mode=mode)).outcome == "won"


def test_the_output_of_rawvfs_own_parser_is_read():
    """It writes no `Board:` line, and adds a commentary."""
    commentary = b"Cell opened (Number 1) 1 1\n0.000 Solved 3BV: 1 of 2\nFlag 3 1"
    data = rawvf(keys="RawVF_Version: Rev6").replace(b"Board:", b"RAW_3BV: 2\nRAW_IOE:   ")
    assert read_replay(data.replace(b"number3 4 2", commentary)).moves == read_replay(rawvf()).moves


@pytest.mark.parametrize("suffix", [".mvf", ".MVR", ".evfs"])
def test_a_format_with_no_signature_is_refused_by_its_name_with_a_way_to_convert_it(suffix):
    with pytest.raises(InputError, match=f"an {suffix[1:].upper()} .*(convert|export)"):
        read_replay(random.Random(1).randbytes(300), suffix)


def test_evf_counts_its_pixels_from_the_very_corner():
    at_the_far_edge = evf4().replace(b"\x01\0\0\5\0\5", b"\x01\0\0\x13\0\x13")
    assert read_replay(at_the_far_edge).moves == read_replay(evf4()).moves


@pytest.mark.parametrize("write", [avf, rmv, evf3])
@pytest.mark.parametrize(
    ("name", "encoding"), [("張三", "gbk"), ("José", "cp1252"), ("李", "utf-8")]
)
def test_a_name_is_read_in_whichever_encoding_its_program_used(write, name, encoding):
    assert read_replay(write(name=name.encode(encoding))).player == name


@pytest.mark.parametrize("claim", [{"keys": "Status: lost"}, {"keys": "Status: won"}])
def test_a_rawvf_whose_moves_do_not_reach_its_result_is_refused(claim):
    with pytest.raises(InputError, match="says that it was"):
        read_replay(rawvf(WIN[:2], **claim))


@pytest.mark.parametrize("padding", [b"", b"\x09", b"\x0c\x05\x03", b"\x04" * 40], ids=len)
@pytest.mark.parametrize("width", [18, 19, 30, 35, 51, 100])
def test_an_avf_is_read_from_its_first_event_wherever_that_lies(width, padding):
    moves = [(action, (x + width - 3, y), at) for action, (x, y), at in read_replay(avf()).moves]
    for inset in range(16):
        played = read_replay(avf(width=width, padding=padding, inset=inset))
        assert (played.moves, played.seconds, played.outcome) == (moves, 1.25, "won")
        assert next(iter(played.pointer))[1] == width - 3 + inset / 16
