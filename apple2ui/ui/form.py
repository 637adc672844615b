"""A form is a screen of controls, one of which is selected."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import CELL, Key, Mouse, Point
from apple2ui.machine.page import Page
from apple2ui.machine.speech import Description, SpokenButton
from apple2ui.machine.touch import Drag, ThumbKey
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, CONFIRM, STEPS, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.screen import ScreenStack
from apple2ui.ui.selection import Selection
from apple2ui.ui.typing_in import LONGEST_ENTRY


class Form(LaidOut):
    """Lets the arrows move among controls. The selected one may take left and right itself."""

    closes_on_escape = False
    wraps = False
    """Whether the selection goes round from the last control to the first."""

    def __init__(self, stack: ScreenStack, *controls: Control, rows: Sequence[int] = ()) -> None:
        super().__init__(stack)
        self._dragged: Control | None = None
        self.offer(*controls, rows=rows)

    @property
    def selected(self) -> Control:
        return self.controls[self._selection.index]

    @property
    def reads_a_name(self) -> bool:
        return self.selected.typing

    def offer(self, *controls: Control, rows: Sequence[int] = ()) -> None:
        """Replace the controls, which come in reading order, and select the first.

        `rows` says how many stand side by side in each row from the top. Any others have a row
        each.
        """
        self.controls = controls
        self._selection = Selection(len(controls), rows, wraps=self.wraps)
        self.select(0)

    def select(self, index: int) -> None:
        self._selection.select(index)
        for control in self.controls:
            if control.is_selected and control is not self.selected:
                control.reset()
            control.is_selected = control is self.selected

    def draw_controls(self, page: Page, rows: Sequence[int]) -> None:
        """Draw each control across the page on its given row, for an old game's text screen."""
        canvas = Canvas(self, page)
        for row, control in zip(rows, self.controls, strict=True):
            height = control.height(canvas, canvas.area.width)
            control.draw(canvas, canvas.area._replace(y=row * CELL.y, height=height))

    def commands(self) -> Commands:
        if (control := self.selected).typing:  # these are for a pad, since keys are typed
            return {CONFIRM: control.press, BACK: control.reset}
        return {
            **{key: partial(self._move, *step) for key, step in STEPS.items()},
            **({BACK: self.close} if self.closes_on_escape else {}),
            **control.commands(),
            **{
                other.command: partial(self._press, other)
                for other in self.controls
                if other.command
            },
        }

    def on_key(self, key: str) -> None:
        if self.selected.typing:
            self.selected.type(key)
        else:
            super().on_key(key)
        self.bring_into_view(self.selected.box)

    def on_nudge(self, nudge: Nudge) -> None:
        if self.selected.typing:
            self.selected.spell(nudge)
        else:
            super().on_nudge(nudge)

    def take_paste(self, text: str) -> bool:
        if self.selected.typing:
            for char in filter(str.isprintable, text.strip()[:LONGEST_ENTRY]):
                self.selected.type(char)
        return self.selected.typing

    def on_mouse(self, mouse: Mouse) -> None:
        self._dragged = self._control_at(mouse.point) if mouse.pressed else None
        if self._dragged:
            self.select(self.controls.index(self._dragged))
        super().on_mouse(mouse)

    def on_point(self, point: Point | None) -> bool:
        if self._dragged and point:
            return self._dragged.drag(point)
        control = self._control_at(point)
        # The pointer never takes the selection from a control that is being typed in.
        if not control or not control.follows_pointer or control.is_selected or self.reads_a_name:
            return self.selected.point_at(point)
        self.select(self.controls.index(control))
        return True

    def drag(self, drag: Drag) -> None:
        control = self._control_at(drag.start) if self.machine.shows_picture else None
        if control and control.slide(drag):
            self.select(self.controls.index(control))
        else:
            super().drag(drag)

    def thumb_buttons(self) -> Sequence[ThumbKey]:
        return [
            ThumbKey(label.capitalize(), partial(self._press_button, control, number))
            for control in self.controls
            if isinstance(control, Buttons)
            for number, label in enumerate(control.labels)
        ]

    def describe(self, page: Sequence[str] | None) -> Description:
        screen, selected = super().describe(page), self.selected
        buttons = [
            SpokenButton(name, partial(self._select_and, control, press))
            for control in self.controls
            for name, press in control.spoken_buttons()
        ]
        focus = ". ".join(filter(None, (selected.spoken, selected.about)))
        return screen._replace(focus=focus, buttons=[*buttons, *screen.buttons])

    def set_visible(self, visible: bool) -> None:
        self._dragged = None  # its release will go to another screen

    def scroll(self, notches: int) -> None:
        if not self.selected.scroll(notches):
            self.select(self._selection.index + notches)

    def _move(self, across: int, down: int) -> None:
        if not (across and self.selected.adjust(across)):
            self._selection.move(across, down)
            self.select(self._selection.index)

    def _press(self, control: Control) -> None:
        if control.follows_pointer:
            self.select(self.controls.index(control))
        control.press()

    def _select_and(self, control: Control, press: Callable[[], object]) -> None:
        self.select(self.controls.index(control))
        press()

    def _press_button(self, buttons: Buttons, number: int) -> None:
        self.select(self.controls.index(buttons))
        buttons.chosen = number
        self.machine.press(Key.RETURN)

    def _control_at(self, point: Point | None) -> Control | None:
        if self.window and not self.window.holds(point):
            return None
        return next((control for control in self.controls if control.box.holds(point)), None)
