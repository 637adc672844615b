"""A laid-out screen is made of parts, and so adapts to a display of any shape."""

from collections.abc import Sequence

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Box
from apple2ui.machine.page import Page
from apple2ui.machine.touch import Drag
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from apple2ui.ui.finger_canvas import FingerCanvas
from apple2ui.ui.layout import Part, Stack
from apple2ui.ui.parts import Heading
from apple2ui.ui.screen import Screen


class LaidOut(Screen):
    """Stacks its `parts` on the text page, or in a picture if its program has pictures.

    On a touch screen its keys become a bar of buttons, and the parts below the heading scroll if
    they are too tall.
    """

    window: Box | None = None
    """The box through which the parts are seen, or None if they do not scroll."""
    _scrolled = 0
    """How many lines have scrolled out of the top of the window."""

    @property
    def view(self) -> object:
        return self, self._scrolled

    def parts(self) -> Sequence[Part | None]:
        """Return the parts from the top down.

        This runs for each frame, so it must not query records.
        """
        return ()

    def draw(self, page: Page) -> None:
        self._stack_on(Canvas(self, page))

    def paint(self, bitmap: Bitmap) -> bool:
        if bitmap.glass.finger:
            self._paint_for_a_finger(FingerCanvas(self, bitmap))
        else:
            self._stack_on(PaintedCanvas(self, bitmap))
        return True

    def drag(self, drag: Drag) -> None:
        if self.window:
            self._scrolled -= drag.now.y - drag.before.y
        else:
            super().drag(drag)

    def bring_into_view(self, box: Box) -> None:
        """Scroll to something that was last drawn there."""
        if self.window:
            self._scrolled += max(box.bottom - self.window.bottom, 0)
            self._scrolled -= max(self.window.y - box.y, 0)

    def _stack_on(self, canvas: Canvas) -> None:
        self.window = None
        Stack(*self.parts()).draw(canvas, canvas.area)

    def _paint_for_a_finger(self, canvas: FingerCanvas) -> None:
        parts, room = [*filter(None, self.parts())], canvas.area
        if parts and isinstance(parts[0], Heading):
            parts.pop(0).draw(canvas, room._replace(height=canvas.heading_height))
            taken = canvas.heading_height + canvas.gaps[1]
            room = room._replace(y=room.y + taken, height=room.height - taken)
        body = Stack(*parts)
        needed = body.least_height(canvas, room.width)
        if needed > room.height:
            self._scroll_through(canvas, body, room, needed)
        else:
            self.window, self._scrolled = None, 0
            body.draw(canvas, room)
        offered = self.commands()
        canvas.button_bar([command for command in body.buttons() if command in offered])

    def _scroll_through(self, canvas: FingerCanvas, body: Part, room: Box, needed: int) -> None:
        self._scrolled = min(max(self._scrolled, 0), needed - room.height)
        self.window = window = canvas.stage._replace(y=room.y, height=room.height)
        with canvas.bitmap.clipped_to(window):
            body.draw(canvas, room._replace(y=room.y - self._scrolled, height=needed))
        self.hotspots[:] = [(box.within(window), action) for box, action in self.hotspots]
        bar = Box(room.right + 3 * canvas.grain.x, room.y, canvas.grain.x, room.height)
        canvas.scroll_bar(bar, range(self._scrolled, self._scrolled + room.height), needed)
