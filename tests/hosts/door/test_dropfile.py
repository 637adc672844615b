import itertools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.errors import InputError
from apple2ui.hosts.door.decoder import Decoder
from apple2ui.hosts.door.dropfile import Caller, parse, read_caller
from apple2ui.machine.keys import Key
from tests.hosts.door.dropfiles import door32, door_sys, dorinfo

WREN = Caller("Wren", 45, True, "A Caller", 12, 3)


@pytest.mark.parametrize(
    ("name", "data", "caller"),
    [
        ("DOOR32.SYS", door32(), WREN),
        ("door32.sys", b"\xef\xbb\xbf" + door32(), WREN),
        ("DOOR32.SYS", door32(kind=2, handle=37), WREN._replace(socket=37)),
        ("DOOR32.SYS", door32(kind=2, handle=-1), WREN),
        ("DOOR32.SYS", door32(kind=0, handle=5), WREN),
        ("DOOR32.SYS", door32(minutes=2700, software="WWIV 5.9"), WREN),
        ("DOOR32.SYS", door32("Zoë", emulation=0), WREN._replace(name="Zoë", ansi=False)),
        ("Door.Sys", door_sys(), WREN),
        ("DOOR.SYS", door_sys(31), WREN._replace(name="A Caller")),
        ("DOOR.SYS", door_sys(alias="", graphics="7E"), WREN._replace(name="A Caller", ansi=False)),
        ("dorinfo1.def", dorinfo() + b"\x1a", Caller("WREN", 45, True)),
        ("DORINFO12.DEF", dorinfo("A", "CALLER", 2), Caller("A CALLER", 45, True, node=12)),
        ("DORINFOA.DEF", dorinfo("Wren", "Wren", 0), Caller("Wren", 45, False, node=10)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_hosts_dialect_reads_right(name, data, caller):
    assert parse(name, data) == caller


def test_it_is_found_by_file_or_folder_in_any_letter_case(file):
    folder = file(door_sys(), "door.sys").parent
    assert read_caller(folder) == read_caller(folder / "DOOR.SYS") == WREN


def test_of_several_in_a_folder_the_one_that_says_most_is_read(file):
    folder = file(dorinfo("THIRD"), "DORINFO1.DEF").parent
    file(door_sys(alias="Second"), "DOOR.SYS")
    assert read_caller(folder).name == "Second"
    file(door32("First"), "DOOR32.SYS")
    assert read_caller(folder).name == "First"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("DOOR.SYS", door_sys(15), "cut short"),
        ("DOOR.SYS", b"\n" * 6 + door_sys(), "line 20"),
        ("DOOR32.SYS", door32(minutes="soon"), "line 9"),
        ("DORINFO1.DEF", dorinfo(""), "line 7"),
        ("DOOR.SYS", door_sys() * 999, "too large"),
        ("CHAIN.TXT", b"", "DOOR32.SYS, DOOR.SYS or DORINFOx.DEF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_one_gets_an_error_that_never_quotes_it(file, name, data, cause):
    with pytest.raises(InputError, match=cause) as error:
        read_caller(file(data, name))
    assert "SECRET" not in str(error.value)


@given(
    st.lists(st.sampled_from([b"1", b"GR", b"", b"\xff", b"-"]), max_size=40),
    st.sampled_from(["DOOR.SYS", "DOOR32.SYS", "DORINFO.DEF"]),
)
def test_any_lines_give_a_named_caller_or_a_clear_error(lines, name):
    with suppress(InputError):
        assert parse(name, b"\n".join(lines)).name


@given(st.sets(st.integers(0, 40)))
def test_keys_survive_telnet_commands_noise_and_any_splitting(cuts):
    data = b"\xff\xfb\x41a\x1b[A\r\n\r\0\xff\xfa\x18\0XTERM\xff\xf0"
    data += b"\x1b[5~\x9b\xff\xff\x1b\x1bOD\x1b[12;1R9\r"
    edges, decoder = sorted({0, *cuts, len(data)}), Decoder()
    keys = [
        key for start, stop in itertools.pairwise(edges) for key in decoder.feed(data[start:stop])
    ]
    assert keys == ["a", Key.UP, Key.RETURN, Key.RETURN, "9", Key.LEFT, "9", Key.RETURN]


@given(st.binary())
def test_no_noise_leaves_the_decoder_deaf(noise):
    assert Decoder().feed(noise + b"5" * 300)[-1] == "5"


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
@pytest.mark.parametrize("name", ["Renée", "Jürgen Größe", "Ñandú", "░▒▓Éric▓▒░"])
def test_a_name_reads_right_in_utf_8_or_cp437(name, encoding):
    for file_name, data in [
        ("DOOR32.SYS", door32(software="Café BBS")),
        ("DOOR.SYS", door_sys()),
        ("DORINFO1.DEF", dorinfo("Wren")),
    ]:
        assert parse(file_name, data.replace(b"Wren", name.encode(encoding))).name == name
