"""A screen of controls, one above another."""

from collections.abc import Sequence
from functools import partial

from apple2ui.machine.keys import Button
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.ui.commands import BACK, CONFIRM, DOWN, LEFT, RIGHT, UP, Commands
from apple2ui.ui.controls import LONGEST_ENTRY, Control, MenuItem
from apple2ui.ui.listing import Viewport
from apple2ui.ui.screen import OnClick, Screen, ScreenStack


class Form(Screen):
    """Controls on the given rows, with one selected. If they outnumber the rows, they scroll."""

    closes_on_escape = False

    def __init__(self, stack: ScreenStack, rows: Sequence[int], *controls: Control) -> None:
        super().__init__(stack)
        self._rows = rows
        self.controls = controls
        self.viewport = Viewport(len(controls), len(rows))

    @property
    def selected(self) -> Control:
        return self.controls[self.viewport.selected]

    @property
    def reads_a_name(self) -> bool:
        return self.selected.typing

    def placed(self) -> list[tuple[int, int]]:
        """The row and the index of each control in view."""
        return list(zip(self._rows, self.viewport.shown, strict=False))

    def draw(self, page: Page) -> None:
        self._draw_more(page)
        for row, index in self.placed():
            selected = index == self.viewport.selected
            self.controls[index].draw(page, row, selected, partial(self._clickable, index))

    def commands(self) -> Commands:
        index, control = self.viewport.selected, self.selected
        if control.typing:  # which a controller cannot do, so its buttons give up
            return {CONFIRM: control.reset, BACK: control.reset}
        return {
            UP: partial(self.select, index - 1),
            DOWN: partial(self.select, index + 1),
            LEFT: partial(control.adjust, -1),
            RIGHT: partial(control.adjust, 1),
            **({BACK: self.close} if self.closes_on_escape else {}),
            **control.commands(),
            **{c.command: c.action for c in self.controls if isinstance(c, MenuItem)},
        }

    def on_key(self, key: str) -> None:
        if self.selected.typing:
            self.selected.type(key)
        else:
            super().on_key(key)

    def take_paste(self, text: str) -> bool:
        if self.selected.typing:
            for char in filter(str.isprintable, text.strip()[:LONGEST_ENTRY]):
                self.selected.type(char)
        return self.selected.typing

    def scroll(self, notches: int) -> None:
        self.select(self.viewport.selected + notches)

    def select(self, index: int) -> None:
        before = self.selected
        self.viewport.select(index)
        if self.selected is not before:
            before.reset()

    def _draw_more(self, page: Page) -> None:
        """Draw an arrow beside the first or the last row if the list goes on."""
        shown = self.viewport.shown
        for more, row, arrow, index in (
            (self.viewport.more_above, self._rows[0], "^", shown.start - 1),
            (self.viewport.more_below, self._rows[-1], "V", shown.stop),
        ):
            if more:
                page.write(COLUMNS - 2, row, arrow)
                self._clickable(index, COLUMNS - 3, row, 3, lambda _: None)

    def _clickable(self, index: int, column: int, row: int, width: int, action: OnClick) -> None:
        def select_and_act(button: Button) -> None:
            self.select(index)
            action(button)

        self.clickable(column, row, width, select_and_act)
