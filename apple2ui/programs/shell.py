"""Runs a program with the control panel a key away."""

from apple2ui.machine.keys import Signal
from apple2ui.machine.program import Program
from apple2ui.programs.app import App
from apple2ui.programs.panel import ControlPanel
from apple2ui.programs.screen import Relay


class Shell(Relay):
    def __init__(self, app: App) -> None:
        self._app = app
        self._panel: ControlPanel | None = None

    @property
    def front(self) -> Program:
        return self._panel or self._app

    @property
    def in_color(self) -> bool:
        return self._app.in_color

    def on_signal(self, signal: Signal) -> None:
        if self._panel and signal in (Signal.PANEL, Signal.RESET):
            self._close_panel()
        elif signal is Signal.PANEL:
            self._app.set_visible(False)
            self._panel = ControlPanel(self._app.context, self._close_panel)
        if signal in (Signal.RESET, Signal.POWER_OFF) or not self._panel:
            self._app.on_signal(signal)

    def _close_panel(self) -> None:
        self._panel = None
        self._app.context.machine.repeater.let_go()
        self._app.set_visible(True)
