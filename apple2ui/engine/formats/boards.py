"""The board files that people bring, told apart by content: our notation, MBF and RAWVF."""

from apple2ui.engine.formats import notation
from apple2ui.engine.formats.mbf import has_mbf_length, read_mbf
from apple2ui.engine.formats.rawvf import is_rawvf, read_rawvf
from apple2ui.engine.layout import Layout
from apple2ui.text import decode


def read_layout(data: bytes) -> Layout:
    text = _text_of(data)
    if text is None:
        return read_mbf(data)
    return read_rawvf(text) if is_rawvf(text) else notation.read_board(text)


def position_text(data: bytes) -> str | None:
    """The file's text, if it holds a position and not a board."""
    text = _text_of(data)
    return text if text and not is_rawvf(text) and notation.is_position(text) else None


def _text_of(data: bytes) -> str | None:
    """A small MBF file can be made wholly of bytes that pass for text, so its length decides."""
    text = None if has_mbf_length(data) else decode(data)
    return text and text.replace("\r\n", "\n").replace("\r", "\n")
