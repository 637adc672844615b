"""Tells the formats apart by their contents, and hands a file to the right reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from apple2ui.engine.formats import avf_rmv, evf, mbf, rawvf, tatham, text_fields
from apple2ui.engine.formats.challenge import Challenge, read_challenge
from apple2ui.engine.formats.clicks import play_replay
from apple2ui.engine.formats.replay import Replay
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import decode

_MVF_SIGNATURE = b"\x11\x4d"
# A version of nought, the size of a checksum, a name, the size of an EVF, and that EVF's version.
_EVFS_START = re.compile(rb"\0\0.[^\0]{0,255}\0\0...[\0-\4]", re.DOTALL)
_LESSON_BOARD = re.compile(r"^[ \t]*@ ?board\b", re.IGNORECASE | re.MULTILINE)
_LONGEST_LESSON = 256 * 1024
_TO_RAWVF = "convert it to RAWVF with the parsers of minesweeper-rawvf"
_UNREAD = {
    ".mvf": f"this is an MVF replay, from Minesweeper Clone; {_TO_RAWVF}",
    ".mvr": f"this is an MVR replay, from Minesweeper X; {_TO_RAWVF}",
    ".evfs": "this is an EVFS set of replays; export one game from it as EVF, with Metasweeper",
}
_WE_READ = "the formats read are text, Tatham's, MBF, AVF, RMV, EVF 3 and 4, and RAWVF"


class Boards(NamedTuple):
    """Holds one field or more. Each is read only when it is wanted."""

    layouts: Iterator[Layout]


class Document(NamedTuple):
    """Holds a text that the shapes or lessons program reads for itself."""

    kind: str
    """`shape` or `lesson`."""
    text: str


Contents = Boards | Challenge | SeenPosition | Replay | Document


def read(data: bytes, suffix: str = "", total: int | None = None) -> Contents:
    """Read whatever a file holds. `total` is a position's number of mines, if the user gave it.

    The file's suffix is used only in an error, to name a format that cannot be read.
    """
    if data.startswith(avf_rmv.RMV_SIGNATURE):
        return avf_rmv.read_rmv(data)
    if mbf.is_mbf(data):
        return Boards(iter([mbf.read_mbf(data)]))
    if evf.evf_version(data) in (3, evf.VERSION):
        return evf.read_evf(data)
    if avf_rmv.is_avf(data):
        return avf_rmv.read_avf(data)
    if data.startswith(_MVF_SIGNATURE) or _EVFS_START.match(data):
        raise InputError(_UNREAD[".evfs" if data[0] == 0 else ".mvf"])
    if (text := decode(data)) is None:
        raise _refusal_of_binary(data, suffix.lower())
    return read_text(text, total)


def read_text(text: str, total: int | None = None) -> Contents:
    if rawvf.is_rawvf(text):
        return rawvf.read_rawvf(text)
    if _LESSON_BOARD.search(text, 0, _LONGEST_LESSON):
        return Document("lesson", text)
    if challenge := read_challenge(text):
        return challenge
    if tatham.is_tatham(text):
        return Boards(tatham.read_ids(text))
    fields = text_fields.fields_in(text)
    first = next(fields)
    if text_fields.is_shape(first):
        return Document("shape", text)
    if text_fields.is_position(first):
        return text_fields.read_position(first, total)
    return Boards(map(text_fields.read_board, chain([first], fields)))


def layouts_in(contents: Contents) -> Iterator[Layout]:
    """Return the fields that can be played. A replay's field starts where its player did."""
    match contents:
        case Boards(layouts):
            return layouts
        case Challenge(layout):
            return iter([layout])
        case Replay():
            with suppress(InputError):
                return iter([play_replay(contents).layout or contents.layout])
            return iter([contents.layout])
        case Document(kind):
            raise InputError(f"this is a {kind}, and not a board; minefield {kind}s plays it")
        case _:
            raise InputError(
                "this is a position, which hides its mines; minefield analyze reads it"
            )


def _refusal_of_binary(data: bytes, suffix: str) -> InputError:
    if suffix in _UNREAD:
        return InputError(_UNREAD[suffix])
    if avf_rmv.begins_like_avf(data):
        return InputError("this AVF replay is truncated")
    if (version := evf.evf_version(data)) is not None:
        return InputError(f"this looks like an EVF replay of version {version}; {_WE_READ}")
    if mbf.is_truncated_mbf(data):
        return InputError("this MBF board is truncated")
    return InputError(f"a binary file of an unknown format; {_WE_READ}")
