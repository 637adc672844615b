"""The configuration screen, painted."""

from apple2ui.games.sequel.title import art
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Button, Mouse, Point
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.play.screens.configuration import Configuration
from apple2ui.ui.controls import Buttons, Slider

_CELL = 14
_TRACK_LEFT, _TRACK_WIDTH = 28, 504  # under the text page's, so that its hotspots serve
_TRACK_COLORS = (Color.LIGHT_BLUE, Color.GREEN, Color.ORANGE)
_BUTTON_LEFTS = (140, 308)
_BUTTON_WIDTH = 8 * _CELL


class SequelConfiguration(Configuration):
    """The classic sliders and buttons, in the same places as on the text page."""

    heading = "MINEFIELD II"
    _dragged_row: int | None = None

    def paint(self, bitmap: Bitmap) -> bool:
        bitmap.put_rows(0, 0, art(bitmap, "logo").rows)
        for row, index in self.placed():
            control = self.controls[index]
            if isinstance(control, Slider):
                self._paint_slider(bitmap, row * CELL_HEIGHT, control, _TRACK_COLORS[index])
            elif isinstance(control, Buttons):
                self._paint_buttons(bitmap, row * CELL_HEIGHT, control)
        bitmap.centre(15 * CELL_HEIGHT, self.summary)
        bitmap.centre(180, "Arrows or A/Z choose and adjust     RETURN presses", narrow=True)
        return True

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        on_track = (
            mouse.pressed and mouse.cell in self.hotspots and isinstance(self.selected, Slider)
        )
        self._dragged_row = mouse.cell.row if on_track and mouse.cell else None

    def on_point(self, point: Point | None) -> bool:
        if self._dragged_row is None or not point:
            return False
        if _TRACK_LEFT <= point.x < _TRACK_LEFT + _TRACK_WIDTH:
            self.hotspots[point.cell._replace(row=self._dragged_row)](Button.LEFT)
        return True

    def _paint_slider(self, bitmap: Bitmap, top: int, slider: Slider, color: Color) -> None:
        selected = slider is self.selected
        style = Style.INVERSE if selected else Style.NORMAL
        bitmap.write(_TRACK_LEFT, top - 2, f" {slider.label} ", style)
        bitmap.write(_TRACK_LEFT + _TRACK_WIDTH - 2 * _CELL, top - 2, f"{slider.value:2}")
        knob = art(bitmap, "knob")
        share = slider.allowed.index(slider.value) / (len(slider.allowed) - 1)
        filled = round(share * (_TRACK_WIDTH - knob.width) / DOTS_A_PIXEL) * DOTS_A_PIXEL
        bitmap.fill(_TRACK_LEFT, top + 10, _TRACK_WIDTH, 5, Color.DARK_BLUE)
        bitmap.fill(_TRACK_LEFT, top + 10, filled, 5, color if bitmap.in_color else Color.WHITE)
        bitmap.draw(_TRACK_LEFT + filled, top + 7, knob)

    def _paint_buttons(self, bitmap: Bitmap, top: int, buttons: Buttons) -> None:
        for index, (label, left) in enumerate(zip(buttons.labels, _BUTTON_LEFTS, strict=True)):
            chosen = buttons is self.selected and buttons.chosen == index
            bitmap.fill(
                left - 8, top - 5, _BUTTON_WIDTH + 16, 17, Color.YELLOW if chosen else Color.BLUE
            )
            bitmap.fill(left, top - 3, _BUTTON_WIDTH, 13, Color.WHITE if chosen else Color.BLACK)
            bitmap.write(left, top, label.center(8), Style.INVERSE if chosen else Style.NORMAL)
