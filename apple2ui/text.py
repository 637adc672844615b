"""Text from outside: reading it however it was saved, and showing it safely."""

import re

from apple2ui.errors import InputError

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")  # ESC does occur in text
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str | None:
    """The text in a file's bytes, or None if they are not text."""
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    text = text.removeprefix("\ufeff").rstrip(_DOS_END_OF_FILE)
    return None if _CONTROL_CODE.search(text) else text


def require_text(data: bytes) -> str:
    text = decode(data)
    if text is None:
        raise InputError("this is a binary file; save it as plain text")
    return text


def _encoding_of(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    # With no byte-order mark, UTF-16 shows as a zero beside every ASCII character.
    if len(data) >= 4 and not any(data[1:64:2]):
        return "utf-16-le"
    if len(data) >= 4 and not any(data[0:64:2]):
        return "utf-16-be"
    return "utf-8"


def to_ascii(text: str) -> str:
    """The nearest printable ASCII: accents are dropped and other scripts transliterated."""
    if not text.isascii():
        from anyascii import anyascii

        text = anyascii(text)
    return text if text.isprintable() else re.sub(r"[^ -~]", "?", text)


def printable(text: str) -> str:
    """Text for a terminal, with control codes spelled out instead of obeyed."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    """`1 mine`, `2 mines`: the plural takes the noun's letter case."""
    ending = "" if count == 1 else "S" if noun.isupper() else "s"
    return f"{count} {noun}{ending}"
