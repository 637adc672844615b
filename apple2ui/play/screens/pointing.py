"""Every screen with one field handles the wheel, fingers and a screen reader in this way."""

from collections.abc import Sequence
from functools import partial

from apple2ui.machine.keys import Point
from apple2ui.machine.speech import Description
from apple2ui.machine.touch import Drag, Press
from apple2ui.play.pane import Pane
from apple2ui.play.pane.spoken import SpokenField
from apple2ui.play.settings import FLAG_BUTTON
from apple2ui.ui.commands import Command, Commands
from apple2ui.ui.screen import Screen

FLAG_IS_OFF, FLAG_IS_ON = Command(word="Flag"), Command(word="Flag is on", is_lit=True)
ZOOM_IN, ZOOM_OUT = Command(word="Zoom in"), Command(word="Zoom out")
FLAG, ZOOM = (FLAG_IS_OFF, FLAG_IS_ON), (ZOOM_IN, ZOOM_OUT)
"""Each pair is one button, which shows whichever of its two commands is offered."""


class PaneScreen(Screen):
    """This screen hands its pane the touches that land on the field."""

    pane: Pane

    @property
    def has_flag_button(self) -> bool:
        """Say whether the button that swaps a tap and a hold is shown. Only then does it apply."""
        return False

    @property
    def view(self) -> object:
        return super().view, self.pane.picture

    def describe(self, page: Sequence[str] | None) -> Description:
        scene = self.pane.scene
        screen, field = super().describe(page), SpokenField(scene, self.pane.orientation)
        return screen._replace(
            subject=(self, id(scene)),
            lines=[*screen.lines, *field.signs()],
            field=field.rows(),
            squares_open=scene.state.opened.bit_count(),
            focus=field.cursor(),
        )

    def finger_commands(self) -> Commands:
        """Return the commands of the Flag and Zoom buttons, where a touch screen has them."""
        commands: Commands = {}
        if not (self.machine.is_touched and self.machine.in_graphics):
            return commands
        if self.has_flag_button:
            settings = self.machine.settings
            swap = partial(settings.change, FLAG_BUTTON, FLAG_BUTTON.after(settings[FLAG_BUTTON]))
            commands[FLAG_IS_ON if self._flags_on_a_tap else FLAG_IS_OFF] = swap
        if self.pane.can_zoom:
            zooms_in = not self.pane.is_enlarged
            commands[ZOOM_IN if zooms_in else ZOOM_OUT] = partial(self.pane.zoom, zooms_in=zooms_in)
        return commands

    def touch(self, point: Point, press: Press) -> None:
        if self.uses_mouse and self.pane.square_at(point):
            self.pane.touch(point, press, flags_on_a_tap=self._flags_on_a_tap)
        else:
            super().touch(point, press)

    def rest_finger(self, point: Point | None) -> None:
        self.pane.rest_finger(point, flags_on_a_tap=self._flags_on_a_tap)

    def drag(self, drag: Drag) -> None:
        self.pane.drag(drag)

    def pinch(self, point: Point, *, spreads: bool) -> None:
        self.pane.zoom(zooms_in=spreads, around=point)

    def scroll(self, notches: int) -> None:
        self.pane.scroll.move(0, notches)

    @property
    def _flags_on_a_tap(self) -> bool:
        return self.has_flag_button and bool(self.machine.settings[FLAG_BUTTON])
