"""Lays out a screen: the screen says what parts it holds, and they are measured and stacked.

Widths are in dots and heights in lines. Sizes are rounded to the canvas's `grain`, which is the
smallest step by which it can place things.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from apple2ui.machine.keys import Box
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import Command


class Part(ABC):
    """A part is anything on a screen that can say how much room it needs, and draw itself there."""

    stretches = False
    """Whether it takes the height that is spare, and gives some up when there is too little."""
    is_picture = False
    """Whether text leaves it out."""
    is_flush_left = False

    @abstractmethod
    def height(self, canvas: Canvas, width: int) -> int: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def ample_height(self, canvas: Canvas, width: int) -> int:
        """Return the height that the part would like, if there is room to spare."""
        return self.height(canvas, width)

    def least_height(self, canvas: Canvas, width: int) -> int:
        """Return the least height that the part can make do with, before the screen must scroll."""
        return self.height(canvas, width)

    def buttons(self) -> Sequence[Command]:
        """Return the commands that the part wants in a touch screen's bar of buttons."""
        return ()

    def width(self, canvas: Canvas) -> int:
        """Return the least width that the part needs in a row. With 0, it shares what is left."""
        return 0


class _Blank(Part):
    """Keeps a place in a row, and draws nothing."""

    def height(self, canvas: Canvas, width: int) -> int:
        return 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        pass


class Space(_Blank):
    """Takes up spare height, and so pushes the parts after it down."""

    stretches = True


class Stack(Part):
    """Puts parts one under another, as far apart as there is room for."""

    def __init__(self, *parts: Part | None, may_touch: bool = False) -> None:
        """With `may_touch` the parts are lines of a form, which have margins of their own."""
        self._parts: list[Part] = []
        for part in filter(None, parts):
            # Lines of one form stay evenly spaced, though they came in two columns.
            self._parts += part._parts if may_touch and isinstance(part, Stack) else [part]
        self._may_touch = may_touch
        self.stretches = any(part.stretches for part in self._parts)

    def height(self, canvas: Canvas, width: int) -> int:
        return _total((part.height(canvas, width) for part in self._parts), self._gaps(canvas)[0])

    def least_height(self, canvas: Canvas, width: int) -> int:
        heights = (part.least_height(canvas, width) for part in self._parts)
        return _total(heights, self._gaps(canvas)[0])

    def ample_height(self, canvas: Canvas, width: int) -> int:
        heights = (part.ample_height(canvas, width) for part in self._parts)
        return _total(heights, self._gaps(canvas)[-1])

    def buttons(self) -> Sequence[Command]:
        return [command for part in self._parts for command in part.buttons()]

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Draw the parts, and share out any spare height.

        It goes first to the gaps, then to parts that would like more, and last to parts that
        stretch.
        """
        measured = [(part, part.height(canvas, box.width)) for part in self._parts]
        gap_count = sum(height > 0 for _, height in measured) - 1
        spare = box.height - sum(height for _, height in measured)
        gaps = self._gaps(canvas)
        gap = max((gap for gap in gaps if gap * gap_count <= spare), default=gaps[0])
        spare -= gap * gap_count
        # If there is too little for every part to be ample, each gets the same share of its wish.
        wishes = [part.ample_height(canvas, box.width) - least for part, least in measured]
        granted = min(max(spare, 0) / (sum(wishes) or 1), 1)
        for number, ((part, least), wish) in enumerate(zip(measured, wishes, strict=True)):
            more = int(wish * granted) // canvas.grain.y * canvas.grain.y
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


def _total(heights: Iterable[int], gap: int) -> int:
    """The height of parts with a gap between each two. One with no height needs no gap."""
    taken = [*filter(None, heights)]
    return sum(taken) + gap * max(len(taken) - 1, 0)


class Row(Part):
    """Puts parts side by side: equally wide if they all can be, and otherwise as each needs."""

    def __init__(self, *parts: Part, apart: int = 8) -> None:
        """`apart` is the gap in dots. On the text page it is rounded down to whole cells."""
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
        least = [-(-part.width(canvas) // grain) * grain for part in parts]  # rounded up
        if max(least) * count <= room:
            least = [0] * count
        extra = (room - sum(least)) // count // grain * grain
        left = box.x + (room - sum(least) - extra * count) // 2 // grain * grain
        boxes = []
        for part, width in zip(parts, least, strict=True):
            boxes.append((part, box._replace(x=left, width=width + extra)))
            left += width + extra + gap
        return boxes


class _Rearranging(Part):
    """Lays its parts out in whichever way suits the width that it is given."""

    @abstractmethod
    def _arranged(self, canvas: Canvas, width: int) -> Part: ...

    def height(self, canvas: Canvas, width: int) -> int:
        return self._arranged(canvas, width).height(canvas, width)

    def ample_height(self, canvas: Canvas, width: int) -> int:
        return self._arranged(canvas, width).ample_height(canvas, width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self._arranged(canvas, box.width).draw(canvas, box)


class Columns(_Rearranging):
    """Puts parts side by side if each has room, and otherwise one under another."""

    def __init__(self, *parts: Part, least: int = 0, may_touch: bool = False) -> None:
        """`least` is the width that each needs, if that is more than a column of controls does."""
        self._parts, self._least, self._may_touch = parts, least, may_touch
        self.stretches = any(part.stretches for part in parts)

    def _arranged(self, canvas: Canvas, width: int) -> Part:
        each_has_room = width >= max(self._least, canvas.narrowest_column) * len(self._parts)
        if each_has_room:
            return Row(*self._parts, apart=max(width // 12, 40))
        return Stack(*self._parts, may_touch=self._may_touch)


class Abreast(_Rearranging):
    """Puts equal parts in rows of two.

    On a touch screen they are taller, so a row may take more.
    """

    _NARROWEST = 250

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts

    def _arranged(self, canvas: Canvas, width: int) -> Part:
        abreast = max(width // self._NARROWEST, 2) if canvas.glass.finger else 2
        padded = [*self._parts, *[_Blank()] * (-len(self._parts) % abreast)]
        return Stack(*(Row(*padded[at : at + abreast]) for at in range(0, len(padded), abreast)))
