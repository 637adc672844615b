"""Joins up the escape sequences that prompt_toolkit does not know, and so takes apart."""

from collections.abc import Iterator, Sequence

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_ESCAPE = "\x1b"
_OPENINGS = ("[", "O")


def rejoined(presses: Sequence[KeyPress]) -> Iterator[KeyPress]:
    """Yield presses that came together, with each unknown sequence joined into a `Keys.Ignore`.

    ESC followed by any other key stays two presses, although Alt with that key sends the same. That
    is because tmux holds an ESC for half a second, so two real presses can come together.
    """
    sequence = ""
    for press, following in zip(presses, [*presses[1:], None], strict=False):
        if sequence:
            sequence += press.data
            if _is_complete(sequence) or not (following and _is_plain(following)):
                yield KeyPress(Keys.Ignore, sequence)
                sequence = ""
        elif press.data == _ESCAPE and following and following.data in _OPENINGS:
            sequence = _ESCAPE
        else:
            yield press


def _is_plain(press: KeyPress) -> bool:
    """Whether it is a character of its own, and not one like Ctrl+Q, which must never be lost."""
    return len(press.data) == 1 and press.data.isprintable()


def _is_complete(sequence: str) -> bool:
    """Whether a sequence has reached its final character, which is one of those from @ to ~."""
    return len(sequence) > 2 and "@" <= sequence[-1] <= "~"
