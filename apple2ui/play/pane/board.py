"""A field as a part of a screen, with its words and its keys under it."""

from collections.abc import Sequence
from functools import partial

from apple2ui.engine.grid import Grid
from apple2ui.machine.keys import CELL, Box, Mouse
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.machine.video import GRAPHICS_WIDTH
from apple2ui.play.pane import Pane
from apple2ui.play.pane.picture import FOR_A_FINGER, SIZES, PictureView, TileSize
from apple2ui.play.pane.text import TextView
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Keys

_WIDEST_DOUBLED = COLUMNS // 2
_BAR_LINES = 2


class Board(Part):
    """The field gets the room that its words leave, and scrolls if that is too little.

    Room is kept for a few lines, so that the field stays still while they come and go. Longer words
    take the keys' place, and after that some rows of the field.
    """

    stretches = True

    def __init__(
        self, pane: Pane, words: Part, keys: Keys, lines: int = 2, sizes: Sequence[TileSize] = SIZES
    ) -> None:
        """The field takes the largest of the `sizes` at which it fits, or else the last."""
        self._pane, self._words, self._keys = pane, words, keys
        self._lines, self._sizes = lines, sizes

    def height(self, canvas: Canvas, width: int) -> int:
        """A small field asks for little, so that the parts above it may stand apart."""
        return min(2 * CELL.y * self._pane.scene.grid.height, canvas.area.height)

    def draw(self, canvas: Canvas, box: Box) -> None:
        gap, grid = canvas.gaps[0], self._pane.scene.grid
        # Text has wider letters, and so needs more lines for its words and two for its keys.
        kept = canvas.height_of(self._lines if canvas.bitmap else self._lines * 3 // 2)
        kept_for_keys = canvas.key_height + gap if canvas.bitmap else 2 * canvas.key_height
        usual = box._replace(height=box.height - kept - kept_for_keys - gap * 3 // 2)
        size = self._size_for(canvas, grid, usual)
        words, keys = (part.height(canvas, box.width) for part in (self._words, self._keys))
        room = min(usual.height, box.height - words - keys - gap * 5 // 2)
        if room < min(usual.height, grid.height * size.height):
            room, keys = min(usual.height, box.height - words - gap * 3 // 2), 0
        field = self._show_field(canvas, size, usual, room)
        top = min(field.bottom + canvas.gaps[-1], box.y + room + gap * 3 // 2)
        self._words.draw(canvas, Box(box.x, top, box.width, words))
        if keys:
            self._keys.draw(canvas, Box(box.x, box.bottom - keys, box.width, keys))

    def _size_for(self, canvas: Canvas, grid: Grid, room: Box) -> TileSize:
        if not canvas.bitmap:
            is_doubled = grid.width <= _WIDEST_DOUBLED or self._sizes[-1] != SIZES[-1]
            return TileSize(CELL.x * (1 + is_doubled), CELL.y)
        sizes = self._sizes
        if canvas.screen.machine.is_touched and self._pane.takes_clicks:
            sizes = [*(size for size in sizes if size > FOR_A_FINGER), FOR_A_FINGER]
        fitting = (
            size
            for size in sizes
            if grid.width * size.dots <= GRAPHICS_WIDTH and grid.height * size.height <= room.height
        )
        return next(fitting, sizes[-1])

    def _show_field(self, canvas: Canvas, size: TileSize, usual: Box, room: int) -> Box:
        """Draw as much of the field as fits, and say where that went."""
        pane, grid, grain = self._pane, self._pane.scene.grid, canvas.grain
        bar_height = _BAR_LINES + 1 if canvas.bitmap else CELL.y
        scrolls = grid.width * size.dots > GRAPHICS_WIDTH or grid.height * size.height > room
        across = min((GRAPHICS_WIDTH - 2 * CELL.x * scrolls) // size.dots, grid.width)
        room -= bar_height * (across < grid.width)
        down = min(room // size.height, grid.height)
        columns, rows = pane.scroll.view(grid, across, down, pane.square_of_interest)
        width, height = across * size.dots, down * size.height
        top = usual.y + max(min((usual.height - height) // 2, room - height), 0)
        left = (GRAPHICS_WIDTH - width) // 2
        box = Box(left - left % grain.x, top - top % grain.y, width, height)
        if canvas.bitmap:
            pane.picture = PictureView(size, box.x, box.y, columns, rows)
            pane.paint(canvas.bitmap)
        else:
            pane.text = TextView.clipped(grid, box.cell, size.dots // CELL.x, columns, rows)
            canvas.page.use_alternate_set()
            pane.draw(canvas.page)
        if scrolls:
            beside = box.right + 2 * DOTS_A_PIXEL * bool(canvas.bitmap)
            self._show_bar(canvas, Box(beside, box.y, grain.x, height), rows, grid.height)
        if across < grid.width:
            box = box._replace(height=height + bar_height)
            thickness = max(_BAR_LINES, grain.y)
            bar = Box(box.x, box.bottom - thickness, width, thickness)
            self._show_bar(canvas, bar, columns, grid.width)
        return box

    def _show_bar(self, canvas: Canvas, bar: Box, shown: range, count: int) -> None:
        canvas.scroll_bar(bar, shown, count)
        wider = bar._replace(width=max(bar.width, CELL.x), height=max(bar.height, 2 * _BAR_LINES))
        canvas.screen.clickable(wider, partial(self._jump, bar, count))

    def _jump(self, bar: Box, count: int, mouse: Mouse) -> None:
        assert mouse.point
        if bar.width <= CELL.x:
            self._pane.scroll.centre_on(row=(mouse.point.y - bar.y) * count // bar.height)
        else:
            self._pane.scroll.centre_on(column=(mouse.point.x - bar.x) * count // bar.width)
