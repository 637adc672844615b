"""Draws the picture for a touch screen: with no key caps, and with a bar of buttons.

The "stage" is all of the picture that the bar leaves free.
"""

from collections.abc import Sequence
from math import ceil

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box, Point
from apple2ui.ui.canvas import Align, PaintedCanvas
from apple2ui.ui.commands import MENU, Command
from apple2ui.ui.screen import OnClick, Screen

_SIDE_BAR_WIDTH = 160
_BAR_MARGIN = Point(8, 3)
"""The space round the bar, and between its buttons."""
_BESIDE_A_WORD = 14  # dots, so that its sharp bytes keep off the button's frame
_TALLEST_BUTTON = 1.5  # fingertips


class FingerCanvas(PaintedCanvas):
    """Puts the bar under the stage, or at its right if the screen is sideways and wide enough."""

    gaps, gaps_in_forms = range(3, 11), range(3)
    heading_height = 20
    narrowest_column = 440
    _WIDEST_AREA = 1060

    def __init__(self, screen: Screen, bitmap: Bitmap) -> None:
        super().__init__(screen, bitmap)
        assert self.glass.finger
        self.fingertip, whole = self.glass.finger, self.glass.box
        self._is_bar_beside = whole.width >= 2 * self.narrowest_column and not self.glass.is_upright
        if self._is_bar_beside:
            self.stage = whole.cut(0, whole.width - _SIDE_BAR_WIDTH - 2 * _BAR_MARGIN.x)
            bar = whole.cut(self.stage.width + 2 * _BAR_MARGIN.x)
        else:
            bar_height = self.fingertip.y + 2 * _BAR_MARGIN.y
            self.stage = whole._replace(height=whole.height - bar_height)
            bar = whole._replace(y=self.stage.bottom, height=bar_height)
        self._bar = bar.grown(-_BAR_MARGIN.x, -_BAR_MARGIN.y)
        self.area = self._inside_margins(Point(20, 2))

    def key_width(self, key: str, word: str) -> int:
        return self.width_of(word)

    def shortcut(self, box: Box, key: str) -> None:
        """Draw nothing, since a finger has no keys."""

    def small_target(self, box: Box, action: OnClick) -> None:
        """Ignore a small target, which a finger would hit by mistake."""

    def underline(self, row: Box) -> None:
        self.fill(row._replace(y=row.bottom - 1, height=1), Color.DARK_BLUE)

    def select(self, box: Box, color: Color = Color.WHITE) -> None:
        if self.shows_selection:
            super().select(box._replace(height=box.height - 1), color)

    def button(self, box: Box, word: str, action: OnClick, *, is_lit: bool = False) -> None:
        """Draw a word in a frame, which a tap presses."""
        with self.screen.transcript.saying(""):  # a screen reader is given real buttons
            words = self.write(box, word, Align.CENTRE)
        if is_lit:
            self.press_in(box, words)
        else:
            self.frame(box, Color.LIGHT_BLUE)
        self.screen.clickable(box, action)

    def button_bar(self, commands: Sequence[Command]) -> None:
        """Draw a button for each command, and one for the menu.

        If they do not all fit, the commands before the last are dropped first.
        """
        menu = [MENU] * self.screen.has_menu
        shown = [*commands, *menu]
        while shown and not (boxes := self._in_the_bar([command.word for command in shown])):
            last_command = len(shown) - len(menu) - 1
            del shown[max(last_command - 1, 0)]
        for command, box in zip(shown, boxes if shown else (), strict=True):
            self.button(box, command.word, self.screen.button_for(command), is_lit=command.is_lit)

    def fit_in_a_row(self, width: int, words: Sequence[str]) -> bool:
        return sum(map(self._button_width, words)) + _BAR_MARGIN.x * (len(words) - 1) <= width

    def in_a_row(self, bar: Box, words: Sequence[str]) -> list[Box]:
        """Share a box among buttons with these words. They are equally wide if they can be."""
        grain, count, least = self.grain.x, len(words), [*map(self._button_width, words)]
        room = bar.width - _BAR_MARGIN.x * (count - 1)
        if max(least) * count <= room:
            least = [0] * count
        extra = (room - sum(least)) // count // grain * grain
        boxes, left = [], 0
        for width in least[:-1]:
            boxes.append(bar.cut(left, width + extra))
            left += width + extra + _BAR_MARGIN.x
        return [*boxes, bar.cut(left)]

    def _button_width(self, word: str) -> int:
        width = max(self.width_of(word) + 2 * _BESIDE_A_WORD, self.fingertip.x)
        return ceil(width / self.grain.x) * self.grain.x

    def _in_the_bar(self, words: Sequence[str]) -> list[Box]:
        """Return a box for each button, or none if they do not all fit.

        In a bar at the side, they are stacked so that the last is at the foot.
        """
        if not self._is_bar_beside:
            fit = self.fit_in_a_row(self._bar.width, words)
            return self.in_a_row(self._bar, words) if fit else []
        bar, gap, count = self._bar, _BAR_MARGIN.y, len(words)
        height = min((bar.height + gap) // count - gap, int(self.fingertip.y * _TALLEST_BUTTON))
        if height < self.fingertip.y:
            return []
        top = bar.bottom + gap - count * (height + gap)
        return [bar._replace(y=top + n * (height + gap), height=height) for n in range(count)]
