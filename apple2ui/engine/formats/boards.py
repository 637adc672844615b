"""The files that people bring, told apart by content."""

from contextlib import suppress

from apple2ui.engine.formats import borrowed, evf, mbf, positions, rawvf, tatham
from apple2ui.engine.formats.clicks import Played, play_tape
from apple2ui.engine.formats.tape import Tape
from apple2ui.engine.formats.text_boards import read_boards
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import decode

_RMV, _MVF = b"*rmv", b"\x11\x4d"
_WE_READ = "the formats read are text, Tatham IDs, MBF, AVF, RMV, EVF 3 and 4, and RAWVF"


def read_layouts(data: bytes) -> list[Layout]:
    """Every field in the file; there is at least one."""
    text = _text_of(data)
    if text is None:
        return [_layout_in(_read_binary(data))]
    if rawvf.is_rawvf(text):
        # With no start, so that the cursor begins where scripts have always found it.
        return [rawvf.read_rawvf_board(text)]
    if tatham.has_id(text):
        return tatham.read_ids(text)
    if positions.is_position(text):
        raise InputError("this is a position, which hides its mines; minefield analyze reads it")
    return read_boards(text)


def read_replay(data: bytes) -> Played | None:
    """None if the file holds only a field."""
    text = _text_of(data)
    if text is not None:
        return play_tape(rawvf.read_rawvf(text)) if rawvf.is_rawvf(text) else None
    found = _read_binary(data)
    return play_tape(found) if isinstance(found, Tape) else None


def position_text(data: bytes) -> str | None:
    """The file's text, if it holds a position and not a board."""
    text = _text_of(data)
    if not text or rawvf.is_rawvf(text) or tatham.has_id(text):
        return None
    return text if positions.is_position(text) else None


def _text_of(data: bytes) -> str | None:
    """A small MBF file can be made wholly of bytes that pass for text, so its length decides."""
    text = None if mbf.has_mbf_length(data) else decode(data)
    return text and text.replace("\r\n", "\n").replace("\r", "\n")


def _read_binary(data: bytes) -> Layout | Tape:
    if data.startswith(_RMV):
        return borrowed.read_rmv(data)
    if mbf.has_mbf_length(data):
        return mbf.read_mbf(data)
    if data.startswith(_MVF):
        raise InputError(f"this is an MVF replay, from Minesweeper Clone; {_WE_READ}")
    version = evf.evf_version(data)
    if version == evf.VERSION:
        return evf.read_evf(data)
    if version == 3:
        return borrowed.read_evf3(data)
    if borrowed.is_avf(data):
        return borrowed.read_avf(data)
    if version is not None:
        raise InputError(f"this looks like an EVF replay of version {version}; {_WE_READ}")
    if mbf.is_truncated_mbf(data):
        return mbf.read_mbf(data)
    raise InputError(f"a binary file of an unknown format; {_WE_READ}")


def _layout_in(found: Layout | Tape) -> Layout:
    """A replay's field starts where its player did, if its moves can be followed."""
    if isinstance(found, Layout):
        return found
    with suppress(InputError):
        return play_tape(found).layout
    return found.layout
