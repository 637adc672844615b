"""The one layout. A screen says what parts it holds, and they are measured and stacked."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.keys import Box
from apple2ui.machine.page import Page
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from apple2ui.ui.screen import Screen


class Part(ABC):
    """Something on a screen, which can say how much room it needs and draw itself there."""

    stretches = False
    """Whether it takes the height that is spare, and gives some up when there is too little."""
    is_picture = False
    """Whether text leaves it out."""

    @abstractmethod
    def height(self, canvas: Canvas, width: int) -> int: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def ample_height(self, canvas: Canvas, width: int) -> int:
        """What it would take if there were room."""
        return self.height(canvas, width)

    def width(self, canvas: Canvas) -> int:
        """The least that it needs beside others. With none, it shares what they leave."""
        return 0


class Space(Part):
    """Nothing, which pushes the parts after it down."""

    stretches = True

    def height(self, canvas: Canvas, width: int) -> int:
        return 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        pass


class Stack(Part):
    """Parts one under another, as far apart as there is room for."""

    def __init__(self, *parts: Part | None, may_touch: bool = False) -> None:
        """With `may_touch` they are lines of a form, which have margins of their own."""
        self._parts = [part for part in parts if part]
        self._may_touch = may_touch
        self.stretches = any(part.stretches for part in self._parts)

    def height(self, canvas: Canvas, width: int) -> int:
        return self._height_with(self._gaps(canvas)[0], canvas, width)

    def ample_height(self, canvas: Canvas, width: int) -> int:
        return self._height_with(self._gaps(canvas)[-1], canvas, width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        measured = [(part, part.height(canvas, box.width)) for part in self._parts]
        gap_count = sum(height > 0 for _, height in measured) - 1
        spare = box.height - sum(height for _, height in measured)
        gaps = self._gaps(canvas)
        gap = max((gap for gap in gaps if gap * gap_count <= spare), default=gaps[0])
        spare -= gap * gap_count
        for number, (part, least) in enumerate(measured):
            if 0 < (more := part.ample_height(canvas, box.width) - least) <= spare:
                measured[number], spare = (part, least + more), spare - more
        top, stretchers = box.y, sum(part.stretches for part in self._parts)
        for part, height in measured:
            share = 0
            if part.stretches:
                share = spare // stretchers // canvas.grain.y * canvas.grain.y
                spare, stretchers = spare - share, stretchers - 1
            if height:
                part.draw(canvas, Box(box.x, top, box.width, height + share))
            top += height + share + gap * (height > 0)

    def _gaps(self, canvas: Canvas) -> range:
        return canvas.gaps_in_forms if self._may_touch else canvas.gaps

    def _height_with(self, gap: int, canvas: Canvas, width: int) -> int:
        heights = [height for part in self._parts if (height := part.height(canvas, width))]
        return sum(heights) + gap * (len(heights) - 1)


class Row(Part):
    """Parts side by side: equally wide if they all can be, and otherwise as each needs."""

    def __init__(self, *parts: Part, apart: int = 8) -> None:
        """`apart` is in dots. Text has as many whole cells as they hold."""
        self._parts = parts
        self._apart = apart
        self.stretches = any(part.stretches for part in parts)

    def height(self, canvas: Canvas, width: int) -> int:
        boxes = self._boxes(canvas, Box(0, 0, width, 0))
        return max(part.height(canvas, box.width) for part, box in boxes)

    def ample_height(self, canvas: Canvas, width: int) -> int:
        boxes = self._boxes(canvas, Box(0, 0, width, 0))
        return max(part.ample_height(canvas, box.width) for part, box in boxes)

    def draw(self, canvas: Canvas, box: Box) -> None:
        for part, its_box in self._boxes(canvas, box):
            part.draw(canvas, its_box)

    def _boxes(self, canvas: Canvas, box: Box) -> list[tuple[Part, Box]]:
        parts = [part for part in self._parts if canvas.bitmap or not part.is_picture]
        grain, count = canvas.grain.x, len(parts)
        gap = self._apart // grain * grain
        room = box.width - gap * (count - 1)
        least = [-(-part.width(canvas) // grain) * grain for part in parts]
        if max(least) * count <= room:
            least = [0] * count
        extra = (room - sum(least)) // count // grain * grain
        left = box.x + (room - sum(least) - extra * count) // 2 // grain * grain
        boxes = []
        for part, width in zip(parts, least, strict=True):
            boxes.append((part, box._replace(x=left, width=width + extra)))
            left += width + extra + gap
        return boxes


class LaidOut(Screen):
    """A screen of parts, which is painted if its program has pictures."""

    def parts(self) -> Sequence[Part | None]:
        """From the top down. It asks the records nothing, since it is called for every frame."""
        return ()

    def draw(self, page: Page) -> None:
        self.lay_out(Canvas(self, page))

    def paint(self, bitmap: Bitmap) -> bool:
        self.lay_out(PaintedCanvas(self, bitmap))
        return True

    def lay_out(self, canvas: Canvas) -> None:
        Stack(*self.parts()).draw(canvas, canvas.area)
