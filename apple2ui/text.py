"""Decodes text from outside, however it was saved, and words things safely for the screen."""

import re

from apple2ui.errors import InputError

_DOS_END_OF_FILE = b"\x1a"
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "gb18030",
)


def decode(data: bytes) -> str | None:
    """The text in a file's bytes, or None if they are not text."""
    import chardet

    data = data.rstrip(_DOS_END_OF_FILE)
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    return data.decode(encoding, "replace") if encoding else None


def require_text(data: bytes) -> str:
    text = decode(data)
    if text is None:
        raise InputError("this is a binary file; save it as plain text")
    return text


def to_ascii(text: str) -> str:
    """Return the nearest printable ASCII, without accents and with other scripts transliterated."""
    if not text.isascii():
        from anyascii import anyascii

        text = anyascii(text)
    return text if text.isprintable() else re.sub(r"[^ -~]", "?", text)


def printable(text: str) -> str:
    """Make text safe for a terminal, by spelling out its control codes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    """A number with its noun, as in `1 mine` or `2 MINES`."""
    ending = "" if count == 1 else "S" if noun.isupper() else "s"
    return f"{count} {noun}{ending}"


def percent(chance: float, exact: bool = True) -> str:
    """A chance in words, whose rounding never turns a doubt into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return (
        f"{min(max(chance, 0.001), 0.999):.1%}".replace(".0", "")
        if exact
        else f"about {chance:.0%}"
    )
