"""The dashboard shows the counters and the smiley above a field."""

from typing import NamedTuple

from apple2ui.engine.game import Outcome
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box
from apple2ui.machine.sprites import sheet
from apple2ui.play.pane.tiles import ART
from apple2ui.play.screens.controls import NEW
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.layout import Part

_SMILEYS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "lost"}
_AFTER_ICON, _CLEARANCE = 8, 16


class Readings(NamedTuple):
    """The counters show these values."""

    mines: str
    time: str
    squares: int


class Dashboard(Part):
    """This draws the counters, with the field's name on one side and the player's on the other."""

    def __init__(
        self, readings: Readings, outcome: Outcome | None, names: tuple[str, str], *, is_tense: bool
    ) -> None:
        self._readings, self._names = readings, names
        self._smiley = _SMILEYS[outcome] if outcome else "tense" if is_tense else "happy"

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.large_height if canvas.bitmap else canvas.height_of(2)

    def draw(self, canvas: Canvas, box: Box) -> None:
        if canvas.bitmap:
            left, right = self._paint_counters(canvas, canvas.bitmap, box)
        else:
            mines, time, squares = self._readings
            counters = [f"MINES {mines}", f"SQUARES {squares:03}", f"TIME {time}"]
            if canvas.width_of("  ".join(counters)) > box.width:
                del counters[1]
            canvas.write(canvas.line(box, 1), "  ".join(counters), Align.CENTRE)
            left = canvas.line(box, 0).cut(0, canvas.width_of(self._names[0]))
            right = canvas.line(box, 0).cut(left.width + canvas.grain.x)
        for place, name, align in zip(
            (left, right), self._names, (Align.LEFT, Align.RIGHT), strict=True
        ):
            canvas.write(place, canvas.fitted(name, place.width), align, Color.GREY)

    def _paint_counters(self, canvas: Canvas, bitmap: Bitmap, box: Box) -> tuple[Box, Box]:
        """Paint the smiley and the counters beside it, and return the room left at each side."""
        sprites = sheet(ART, "panel", in_color=bitmap.in_color)
        smiley = canvas.placed(box, sprites[self._smiley].width, Align.CENTRE)
        smiley = smiley._replace(x=smiley.x - smiley.x % canvas.grain.x)
        bitmap.put_rows(smiley.x, box.y, sprites[self._smiley].rows)
        canvas.small_target(smiley.grown(_AFTER_ICON, 0), canvas.screen.button_for(NEW))

        def paint(x: int, icon: str, reading: str) -> int:
            for name in (icon, *reading):
                sprite = sprites["point" if name == "." else name]
                bitmap.put_rows(x, box.y + 1, sprite.rows)
                x += sprite.width + _AFTER_ICON * (name == icon)
            return x

        mines, time, _ = self._readings
        canvas.screen.transcript.note(f"Mines to find: {int(mines)}. Time {time}")
        start = (
            smiley.x - _CLEARANCE - _AFTER_ICON - sum(sprites[n].width for n in ("mine", *mines))
        )
        paint(start, "mine", mines)
        end = paint(smiley.right + _CLEARANCE, "clock", time)
        return box.cut(0, start - box.x - _CLEARANCE), box.cut(end - box.x + _CLEARANCE)
