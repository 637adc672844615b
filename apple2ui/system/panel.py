"""What F1 opens: how to play, and then the control panel, after the IIgs's."""

from functools import partial

from apple2ui.machine.keys import Signal
from apple2ui.machine.speaker import Sound
from apple2ui.machine.switches import SWITCHES, VOLUME
from apple2ui.play.app import launch
from apple2ui.play.context import Context
from apple2ui.play.screens.controls import LEARN
from apple2ui.play.screens.rules import rule_controls
from apple2ui.play.settings import COACH
from apple2ui.ui.canvas import KEY_ROW, Canvas
from apple2ui.ui.commands import BACK, DISK, LAST_GAME, NEXT_PAGE, Commands
from apple2ui.ui.controls import Control, Tabs, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import draw_lines

_GUIDE, _GAME, _MACHINE, _KEYS = _PAGES = ("How to play", "Game", "Machine", "Keys")
_TAB_ROW = 3
_SHORTCUTS = [("F1", "This help"), ("F3", "The disk: more games"), ("F4", "The last game")]


class ControlPanel(Form):
    """A row of tabs, and under it a page of words or of settings."""

    closes_on_escape = wraps = paints = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self._settings = settings = context.settings
        self._volume = settings[VOLUME]
        self._tabs = Tabs(_PAGES, self._turn_to)
        self._pages: dict[str, list[Control]] = {
            _GAME: [*rule_controls(context), control_for(settings, COACH)],
            _MACHINE: [control_for(settings, switch, sliders=False) for switch in SWITCHES],
        }
        super().__init__(context.stack, (_TAB_ROW, *range(5, 22, 2)), self._tabs)

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Help")
        super().lay_out(canvas)
        page = _PAGES[self._tabs.open]
        if page == _GUIDE:
            guides = (screen.guide for screen in reversed(self.stack.screens))
            draw_lines(canvas, _TAB_ROW + 2, next(filter(None, guides), ""))
        elif page == _KEYS:
            keys = [*_SHORTCUTS, ("", ""), *self.machine.host_keys]
            draw_lines(canvas, _TAB_ROW + 3, "\n".join(f"{key:13}{does}" for key, does in keys))
        if self.selected is self._tabs:
            canvas.keys([NEXT_PAGE, LEARN, BACK] if page != _KEYS else [DISK, LAST_GAME, BACK])
        else:
            canvas.note(KEY_ROW, self.selected.about)

    def commands(self) -> Commands:
        return {
            **super().commands(),
            LEARN: self._learn,
            NEXT_PAGE: self._tabs.press,
            DISK: partial(self.machine.signal, Signal.DISK),
            LAST_GAME: partial(self.machine.signal, Signal.LAST_GAME),
        }

    def wake_at(self) -> float | None:
        return None if self._settings[VOLUME] == self._volume else self.machine.now

    def tick(self) -> None:
        """Let a new volume be heard."""
        if self._settings[VOLUME] != self._volume:
            self._volume = self._settings[VOLUME]
            self.machine.play(Sound.BELL)

    def _learn(self) -> None:
        self.close()
        if self._context.teacher not in (app.name for app in self.stack.apps[-1:]):
            launch(self._context, self._context.teacher)

    def _turn_to(self, page: int) -> None:
        self.select(0)
        self.controls = (self._tabs, *self._pages.get(_PAGES[page], ()))
