"""Joins up the escape sequences that prompt_toolkit does not know, and so takes apart."""

from collections.abc import Iterator, Sequence

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_ESCAPE = "\x1b"


def rejoined(presses: Sequence[KeyPress]) -> Iterator[KeyPress]:
    """The presses that came at one moment, with each unknown sequence as one `Keys.Ignore`.

    An ESC with a character hard on its heels is Alt and that key, or the start of a report.
    """
    sequence = ""
    for press, following in zip(presses, [*presses[1:], None], strict=False):
        is_continued = following is not None and _is_plain(following)
        if sequence:
            sequence += press.data
        elif press.key == Keys.Escape and len(press.data) <= 1 and is_continued:
            sequence = _ESCAPE
            continue
        else:
            yield press
            continue
        if _is_complete(sequence) or not is_continued:
            yield KeyPress(Keys.Ignore, sequence)
            sequence = ""


def _is_plain(press: KeyPress) -> bool:
    """Whether it is a character of its own, and not one like Ctrl+Q, which must never be lost."""
    return len(press.data) == 1 and (press.data.isprintable() or press.data in "\r\t\b\x7f")


def _is_complete(sequence: str) -> bool:
    """After `ESC [` or `ESC O` come parameters, and then one of the characters from @ to ~."""
    if sequence[1] not in "[O":
        return True
    return len(sequence) > 2 and "@" <= sequence[-1] <= "~"
