"""Tracks which of several things is selected, and moves that as the arrows are pressed."""

from collections.abc import Sequence


class Selection:
    """Selects one of `count` things, which are numbered in reading order."""

    def __init__(self, count: int, rows: Sequence[int] = (), *, wraps: bool = False) -> None:
        """`rows` says how many things stand in each row from the top.

        Any others have a row each.
        """
        self.count = count
        self.index = 0
        self._rows = rows
        self._wraps = wraps

    def select(self, index: int) -> None:
        self.index = index % self.count if self._wraps else max(min(index, self.count - 1), 0)

    def move(self, across: int, down: int) -> None:
        """Go along the row, or to whatever lies nearest in the next."""
        row = self._row_of(self.index)
        if across:
            if self.index + across in row:
                self.index += across
            return
        beyond = row.stop if down > 0 else row.start - 1
        if self._wraps or 0 <= beyond < self.count:
            # Aim just left of the middle, so that a tie between two goes to the left one.
            share = (self.index - row.start + 0.49) / len(row) if len(row) > 1 else 0
            next_row = self._row_of(beyond % self.count)
            self.index = next_row[int(share * len(next_row))]

    def _row_of(self, index: int) -> range:
        start = 0
        for length in self._rows:
            if index < start + length:
                return range(start, start + length)
            start += length
        return range(index, index + 1)
