"""Shows lists that may be longer than their room on the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import CELL, Box, Mouse, Point
from apple2ui.machine.speech import SpokenButton
from apple2ui.machine.touch import Drag
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.commands import CONFIRM, DOWN, PAGE_DOWN, PAGE_UP, UP, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.selection import Selection

MOST_LINES = 22
"""No list shows more lines than this at once."""
_FEWEST_LINES = 3


class Entry(NamedTuple):
    """Holds one line of a list, with a cell for each column."""

    cells: Sequence[str]
    color: Color = Color.WHITE


class Listing(Control):
    """Shows lines in columns, and scrolls them. RETURN or a click opens the selected line."""

    stretches = True

    def __init__(
        self,
        count: int,
        entry: Callable[[int], Entry],
        open_entry: Callable[[int], object] | None,
        *,
        titles: Sequence[str] = (),
        name_column: int = 0,
    ) -> None:
        """Make a list of `count` lines, which `entry` fetches by number as they are needed.

        The `name_column` takes the spare width. Later columns are figures, and are set to the
        right.
        """
        self._selection = Selection(count)
        self._entry, self._open = entry, open_entry
        self._titles, self._name_column = titles, name_column
        self._near: dict[int, Entry] = {}
        """The lines that could be in view, which are fetched beforehand and not while drawing."""
        self._shown = range(_FEWEST_LINES)
        self._line_height = CELL.y
        self._line_boxes: dict[int, Box] = {}
        self.select(0)

    @classmethod
    def of(
        cls,
        entries: Sequence[Entry],
        open_entry: Callable[[int], object] | None = None,
        *,
        titles: Sequence[str] = (),
        name_column: int = 0,
    ) -> "Listing":
        """Make a list whose entries are all known already."""
        count = len(entries)
        return cls(count, entries.__getitem__, open_entry, titles=titles, name_column=name_column)

    @property
    def index(self) -> int:
        return self._selection.index

    @property
    def spoken(self) -> str:
        return self._in_words(self.index) if self._selection.count else ""

    def spoken_buttons(self) -> list[SpokenButton]:
        return [
            SpokenButton(self._in_words(place), partial(self._open_at, place))
            for place in (self._near if self._open else ())
        ]

    def select(self, index: int) -> None:
        """Select a line, and fetch the lines that could be in view with it."""
        self._selection.select(index)
        near = range(max(self.index - MOST_LINES, 0), self._selection.count)
        near = near[: self.index - near.start + MOST_LINES]
        self._near = {place: self._near.get(place) or self._entry(place) for place in near}

    def height(self, canvas: Canvas, width: int) -> int:
        return _FEWEST_LINES * self._height_of_a_line(canvas) + self._height_of_titles(canvas)

    def show(self, canvas: Canvas, box: Box) -> None:
        count, height = self._selection.count, self._height_of_a_line(canvas)
        self._line_height = height
        room = min((box.height - self._height_of_titles(canvas)) // height, MOST_LINES)
        first = min(max(self._shown.start, self.index - room + 1), self.index, max(count - room, 0))
        self._shown = range(first, min(first + room, count))
        bar = Box(box.right + 2 * canvas.padding, 0, canvas.grain.x, room * height)
        if canvas.bitmap and count > room:
            box = box._replace(width=box.width - CELL.x - canvas.padding)
        entries = [self._near[place] for place in self._shown]
        columns = self._columns(canvas, box, [self._titles, *(cells for cells, _ in entries)])
        line = box._replace(height=canvas.row_height)
        if self._titles:
            self._write(canvas, line, columns, Entry(self._titles, Color.GREY))
            canvas.fill(line._replace(y=line.bottom - 1, height=1), Color.BLUE)
            line = line._replace(y=line.bottom + canvas.grain.y % CELL.y)
        line, bar = line._replace(height=height), bar._replace(y=line.y)
        is_sparse = 2 * count <= room and not canvas.glass.finger
        even_gap = canvas.gaps[-1] // 2 * 2
        pitch = height + even_gap if is_sparse else height
        self._line_boxes = {}
        for place, entry in zip(self._shown, entries, strict=True):
            self._write(canvas, line, columns, entry)
            if self._open:
                canvas.underline(line)
            if place == self.index and self.is_selected:
                canvas.select(line, entry.color)
            self._line_boxes[place] = line
            line = line._replace(y=line.y + pitch)
        if count > room:
            self._show_place(canvas, bar)

    def commands(self) -> Commands:
        count, page = self._selection.count, len(self._shown)
        steps = {UP: -1, DOWN: 1, PAGE_UP: -page, PAGE_DOWN: page}
        if not self.index:
            del steps[UP]  # which then leaves the list, for whatever is above it
        moves: Commands = {key: partial(self.scroll, step) for key, step in steps.items()}
        return {**moves, CONFIRM: self.press} if count else {}

    def scroll(self, notches: int) -> bool:
        self.select(self.index + notches)
        return True

    def slide(self, drag: Drag) -> bool:
        """Move the lines with the finger, and keep the selection among those in view."""
        room, count = len(self._shown), self._selection.count
        first = self._shown.start - drag.rows_crossed(self._line_height)
        first = min(max(first, 0), count - room)
        self._shown = range(first, first + room)
        self.select(min(max(self.index, first), first + room - 1))
        return count > room

    def point_at(self, point: Point | None) -> bool:
        place = self._place_at(point)
        is_new = place is not None and place != self.index
        self.select(self.index if place is None else place)
        return is_new

    def click(self, mouse: Mouse) -> None:
        if (place := self._place_at(mouse.point)) is not None:
            self._open_at(place)

    def press(self) -> None:
        if self._open:
            self._open(self.index)

    def _open_at(self, place: int) -> None:
        self.select(place)
        self.press()

    def _in_words(self, place: int) -> str:
        titled = zip(self._near[place].cells, chain(self._titles, repeat("")), strict=False)
        return ", ".join(f"{title} {cell}".strip() for cell, title in titled if cell)

    def _height_of_a_line(self, canvas: Canvas) -> int:
        return canvas.control_height if self._open else canvas.row_height

    def _height_of_titles(self, canvas: Canvas) -> int:
        return canvas.row_height if self._titles else 0

    def _place_at(self, point: Point | None) -> int | None:
        return next((place for place, box in self._line_boxes.items() if box.holds(point)), None)

    def _columns(self, canvas: Canvas, box: Box, lines: list[Sequence[str]]) -> list[Box]:
        """Make each column as wide as its widest cell, and give the name column what is left."""
        count, apart = max(map(len, lines)), CELL.x * (2 if canvas.bitmap else 1)
        widths = [
            max(canvas.width_of(cells[column]) for cells in lines if cells[column:])
            if column != self._name_column
            else 0
            for column in range(count)
        ]
        if count:
            widths[self._name_column] = box.width - sum(widths) - apart * (count - 1)
        lefts = [sum(widths[:column]) + apart * column for column in range(count)]
        return list(map(box.cut, lefts, widths))

    def _write(self, canvas: Canvas, line: Box, columns: list[Box], entry: Entry) -> None:
        for number, (column, cell) in enumerate(zip(columns, entry.cells, strict=False)):
            place = line._replace(x=column.x, width=column.width)
            align = Align.RIGHT if number > self._name_column else Align.LEFT
            canvas.write(place, canvas.fitted(cell, place.width), align, entry.color)

    def _show_place(self, canvas: Canvas, bar: Box) -> None:
        """Draw the scroll bar. A click on its upper or lower half turns a page."""
        canvas.scroll_bar(bar, self._shown, self._selection.count)
        for way, top in ((-1, bar.y), (1, bar.y + bar.height // 2)):
            half = Box(bar.x - 4, top, 2 * CELL.x, bar.height // 2)
            canvas.small_target(half, partial(self._turn_page, way))

    def _turn_page(self, way: int, _: Mouse) -> None:
        self.scroll(way * len(self._shown))
