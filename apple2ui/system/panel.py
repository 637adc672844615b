"""The control panel, after the IIgs's."""

from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.play.context import Context
from apple2ui.play.settings import PANEL
from apple2ui.ui.commands import BACK
from apple2ui.ui.controls import VALUE_COLUMN, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import draw_bar

_SETTING_ROWS = range(2, 13)
_HOST_KEYS_TOP = 16


class ControlPanel(Form):
    """A row for each setting, with a tick by those that are at their default."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        self._settings = context.settings
        controls = (control_for(self._settings, setting) for setting in PANEL)
        super().__init__(context.stack, _SETTING_ROWS, *controls)

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, "Control Panel")
        for row in range(1, ROWS - 1):
            page.write(0, row, "▏".ljust(COLUMNS - 1) + "▕")
        super().draw(page)
        for row, index in self.placed():
            if self._settings[PANEL[index]] == PANEL[index].default:
                page.write(VALUE_COLUMN - 2, row, "✓")
        page.centre(_HOST_KEYS_TOP - 2, self.selected.about)
        page.write(1, _HOST_KEYS_TOP - 1, " ✓ = default ─".rjust(COLUMNS - 2, "─"))
        for index, (key, purpose) in enumerate(self.machine.host_keys):
            page.write(2 + index % 2 * 18, _HOST_KEYS_TOP + index // 2, f"{key} {purpose}")
        page.write(1, ROWS - 3, "─" * (COLUMNS - 2))
        page.centre(ROWS - 2, "For more games, run: minefield disk")
        draw_bar(page, ROWS - 1, "Arrows or A/Z select   ESC goes back")
        self.clickable(0, ROWS - 1, COLUMNS, self.obeys(BACK))


def toggle_panel(context: Context) -> None:
    if isinstance(context.stack.top, ControlPanel):
        context.stack.top.close()
    else:
        context.stack.push(ControlPanel(context))
