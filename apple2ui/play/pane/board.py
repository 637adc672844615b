"""A `Board` lays out a field as a part of a screen, with its words and its keys under it.

The "glass" is the display. The "real glass" is the Apple's own, of 560 dots by 192 lines.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil

from apple2ui.machine.glass import REAL_GLASS
from apple2ui.machine.keys import CELL, Box, Mouse, Point
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.play.pane import Pane
from apple2ui.play.pane.fitting import (
    Fit,
    finger_sized,
    is_worth_enlarging,
    largest_that_fits,
    orientation_for,
    sizes_on,
)
from apple2ui.play.pane.picture import PictureView
from apple2ui.play.pane.text import TextView
from apple2ui.play.pane.tiles import SIZES, TileSize, gap_width
from apple2ui.play.pane.turning import Orientation
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import Command
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Keys

_WIDEST_DOUBLED = COLUMNS // 2
_BAR_LINES = 2
_BESIDE_A_SCROLLING_FIELD = CELL.x
_FEWEST_ROWS = 3
_LINES_ROUND_A_GAME = 45
_WHOLE = Fit()


class Board(Part):
    """The field gets the room that its words leave, and scrolls if that is too little.

    Room is kept for a few lines, so that the field stays still while they come and go. Longer words
    shrink its tiles; or on the real glass they take the keys' place, and then some of its rows.
    """

    stretches = True

    def __init__(
        self, pane: Pane, words: Part, keys: Keys, lines: int = 2, fit: Fit = _WHOLE
    ) -> None:
        self._pane, self._words, self._keys = pane, words, keys
        self._lines, self._fit = lines, fit

    def height(self, canvas: Canvas, width: int) -> int:
        """Ask for little height if the field is small, so that the parts above may spread out."""
        grid = self._pane.scene.grid
        rows = max(grid.width, grid.height) if canvas.glass.is_upright else grid.height
        return min(2 * CELL.y * rows, canvas.area.height)

    def least_height(self, canvas: Canvas, width: int) -> int:
        return _FEWEST_ROWS * SIZES[-1].height + self._words.height(canvas, width)

    def buttons(self) -> Sequence[Command]:
        return self._keys.buttons()

    def draw(self, canvas: Canvas, box: Box) -> None:
        gap = canvas.gaps[0]
        words, keys = (part.height(canvas, box.width) for part in (self._words, self._keys))
        usual = self._usual_room(canvas, box)
        room = min(usual.height, box.height - words - keys - gap * (5 if keys else 3) // 2)
        orientation = self._orientation(canvas)
        if canvas.glass == REAL_GLASS:
            size = self._size_for(canvas, orientation, usual)
            if room < min(usual.height, orientation.extent[1] * size.height):
                room, keys = min(usual.height, box.height - words - gap * 3 // 2), 0
        else:
            size = self._size_for(canvas, orientation, usual._replace(height=room))
        field = self._show_field(canvas, orientation, size, usual, max(room, size.height))
        top = min(field.bottom + canvas.gaps[-1], box.y + room + gap * 3 // 2)
        if words:
            self._words.draw(canvas, self._under(canvas, field, Box(box.x, top, box.width, words)))
        if keys:
            self._keys.draw(canvas, Box(box.x, box.bottom - keys, box.width, keys))

    def _under(self, canvas: Canvas, field: Box, room: Box) -> Box:
        """Indent the words to the field's edge on a wide glass, if that takes no more lines."""
        indented = room.cut(max(field.x - room.x, 0))
        is_as_short = self._words.height(canvas, indented.width) == room.height
        is_wide = room.width > REAL_GLASS.width and not canvas.glass.is_upright
        return indented if is_wide and is_as_short and self._words.is_flush_left else room

    def _usual_room(self, canvas: Canvas, box: Box) -> Box:
        """Return the field's room while the words take no more lines than are kept for them."""
        gap = canvas.gaps[0]
        if not canvas.bitmap:  # its letters are wider, so its words and its keys need more lines
            kept = canvas.height_of(self._lines * 3 // 2) + 2 * canvas.key_height
        else:
            is_wide = box.width >= REAL_GLASS.width * 3 // 2
            kept = canvas.height_of(ceil(self._lines / 2) if is_wide else self._lines)
            kept += 0 if canvas.glass.finger else canvas.key_height + gap
        return canvas.stage._replace(y=box.y, height=box.height - kept - gap * 3 // 2)

    def _orientation(self, canvas: Canvas) -> Orientation:
        """Choose whether to turn the field, alike on every screen so a review matches its game."""
        room = canvas.stage._replace(height=canvas.stage.height - _LINES_ROUND_A_GAME)
        grid = self._pane.scene.grid
        return (
            orientation_for(grid, canvas.glass, room) if self._fit.may_turn else Orientation(grid)
        )

    def _size_for(self, canvas: Canvas, orientation: Orientation, room: Box) -> TileSize:
        """Choose the size of the tiles, and set the pane's `can_zoom` and `is_enlarged`."""
        pane, fingertip = self._pane, canvas.glass.finger
        if not canvas.bitmap:
            is_large = bool(self._fit.size and self._fit.size != SIZES[-1])
            is_doubled = is_large or orientation.grid.width <= _WIDEST_DOUBLED
            return TileSize(CELL.x * (1 + is_doubled), CELL.y)
        sizes = sizes_on(canvas.glass, self._fit)
        whole = largest_that_fits(sizes, orientation.extent, room)
        pane.can_zoom = bool(fingertip and is_worth_enlarging(whole, fingertip))
        if not fingertip:
            wanted = self._fit.size or whole
        else:
            wanted = finger_sized(fingertip) if pane.wants_zoom else whole
        if wanted > whole and (squares := pane.squares_to_show_together):
            columns, rows = orientation.bounds_of(squares)
            inside_the_bars = room.grown(-_BESIDE_A_SCROLLING_FIELD, -_BAR_LINES)
            if largest_that_fits(sizes, (len(columns), len(rows)), inside_the_bars) < wanted:
                wanted = whole
        pane.is_enlarged = wanted > whole
        return wanted

    def _show_field(
        self, canvas: Canvas, orientation: Orientation, size: TileSize, usual: Box, room: int
    ) -> Box:
        """Draw as much of the field as fits, and say where that went."""
        pane, grain, (columns, rows) = self._pane, canvas.grain, orientation.extent
        whole = Point(columns * size.dots, rows * size.height)
        # A finger slides a field smoothly, and so its view may end inside a square.
        step = grain if canvas.glass.finger else Point(*size)
        bar_height = _BAR_LINES + 1 if canvas.bitmap else CELL.y
        scrolls = whole.x > usual.width or whole.y > room
        across = usual.width - 2 * _BESIDE_A_SCROLLING_FIELD * scrolls
        width = min(across // step.x * step.x, whole.x)
        room -= bar_height * (width < whole.x)
        height = min(room // step.y * step.y, whole.y)
        top = usual.y + max(min((usual.height - height) // 2, room - height), 0)
        # The last tile's gap is no part of what the eye takes for the field.
        gap = gap_width(size) if canvas.glass != REAL_GLASS and not scrolls else 0
        left = usual.x + min((usual.width - width + gap) // 2, usual.width - width)
        box = Box(left - left % grain.x, top - top % grain.y, width, height)
        hidden = pane.scroll_to_fit(orientation, size, box, step)
        if canvas.bitmap:
            origin = Point(box.x - hidden.x, box.y - hidden.y)
            pane.picture = PictureView(size, box, origin, orientation)
            pane.paint(canvas.bitmap)
        else:
            self._draw_as_text(canvas, size, box, hidden)
        if height < whole.y:
            beside = box.right + 2 * DOTS_A_PIXEL * bool(canvas.bitmap)
            bar = Box(beside, box.y, grain.x, height)
            self._show_bar(canvas, bar, range(hidden.y, hidden.y + height), whole.y, rows)
        if width < whole.x:
            box = box._replace(height=height + bar_height)
            thickness = max(_BAR_LINES, grain.y)
            bar = Box(box.x, box.bottom - thickness, width, thickness)
            self._show_bar(canvas, bar, range(hidden.x, hidden.x + width), whole.x, columns)
        return box

    def _draw_as_text(self, canvas: Canvas, size: TileSize, box: Box, hidden: Point) -> None:
        columns = range(hidden.x // size.dots, (hidden.x + box.width) // size.dots)
        rows = range(hidden.y // size.height, (hidden.y + box.height) // size.height)
        pane, pitch = self._pane, size.dots // CELL.x
        pane.text = TextView.clipped(pane.scene.grid, box.cell, pitch, columns, rows)
        canvas.page.use_alternate_set()
        pane.draw(canvas.page)

    def _show_bar(self, canvas: Canvas, bar: Box, shown: range, whole: int, squares: int) -> None:
        """Draw a scroll bar that can be clicked. `shown` and `whole` are in dots or in lines."""
        canvas.scroll_bar(bar, shown, whole)
        wider = bar._replace(width=max(bar.width, CELL.x), height=max(bar.height, 2 * _BAR_LINES))
        canvas.small_target(wider, partial(self._jump, bar, squares))

    def _jump(self, bar: Box, count: int, mouse: Mouse) -> None:
        """Scroll to the row or column that a click on a scroll bar stands for."""
        assert mouse.point
        if bar.width <= CELL.x:
            self._pane.scroll.centre_on(row=(mouse.point.y - bar.y) * count // bar.height)
        else:
            self._pane.scroll.centre_on(column=(mouse.point.x - bar.x) * count // bar.width)
