"""Gathers the words of a screen into lines that a screen reader can speak."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from apple2ui.machine.keys import Box

_ORNAMENT = re.compile(r"(?<!\S)[^\w\s#?]+(?!\S)|[^\w\s]{3,}|_{2,}")
_WORD = re.compile(r"[A-Za-z]{2}")


class Transcript:
    """Collects the words of a picture, in the order in which they are painted."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._last = Box(0, -1, 0, 0)
        self._is_listening = True

    def note(self, text: str, box: Box | None = None) -> None:
        """Add some words. They join the last line if they are painted to the right of it."""
        if not (self._is_listening and text.strip()):
            return
        if box and box.y == self._last.y and box.x >= self._last.right:
            self.lines[-1] += f", {text}"
        else:
            self.lines.append(text)
        self._last = box or Box(0, -1, 0, 0)

    @contextmanager
    def saying(self, text: str) -> Iterator[None]:
        """Add these words, in place of whatever is painted meanwhile."""
        self.note(text)
        was_listening, self._is_listening = self._is_listening, False
        yield
        self._is_listening = was_listening


def words_of_page(page: Sequence[str]) -> list[str]:
    """Return the lines of a text page that have words, without their frames and ornaments."""
    plain = (" ".join(_ORNAMENT.sub(" ", line).split()) for line in page)
    return [line for line in plain if _WORD.search(line)]
