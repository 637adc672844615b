"""Ctrl with the left button, for a mouse or a trackpad that has no right one."""

from apple2ui.machine.keys import Button


class CtrlClick:
    """Makes such a click the right button's from press to release, whenever Ctrl is let go."""

    def __init__(self) -> None:
        self._left_means = Button.LEFT

    def button(self, button: Button, *, pressed: bool, ctrl: bool) -> Button:
        if button is Button.LEFT and pressed:
            self._left_means = Button.RIGHT if ctrl else Button.LEFT
        return self._left_means if button is Button.LEFT else button
