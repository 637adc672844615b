"""Joins a pyglet window to the machine. It sleeps between events, and draws only changes."""

import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow

from apple2ui.hosts.monitor.geometry import BorderLine, Placement, glass_in_a_window
from apple2ui.hosts.notices import Notices, next_effect, next_monitor
from apple2ui.hosts.pad import Pad
from apple2ui.hosts.window import mends
from apple2ui.hosts.window.audio import Audio
from apple2ui.hosts.window.creation import SMALLEST, dress, windowed_size
from apple2ui.hosts.window.input.keymap import GREETING, HOST_KEYS, RENAMED_KEYS, HostKey, Keymap
from apple2ui.hosts.window.input.pointer import Pointer
from apple2ui.hosts.window.video.crt_trial import CrtTrial
from apple2ui.hosts.window.video.renderer import Renderer, read_pixels
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Signal
from apple2ui.machine.program import earliest
from apple2ui.machine.switches import EFFECTS, FULLSCREEN, VOLUME, WINDOW_SIZE
from apple2ui.settings import Toggle

if TYPE_CHECKING:
    from apple2ui.hosts.window.input.controllers import Controllers

_CONTROLLERS_AFTER_SECONDS = 0.3  # so that the first frame need not wait for them
_SETTLING_SECONDS = 0.5  # after a fullscreen toggle, when focus comes and goes by itself
_SIGNAL_POLL_SECONDS = 0.5


def run(machine: Machine, window: BaseWindow, close_records: Callable[[], None]) -> None:
    """Run the machine in the window until it stops.

    `close_records` is called only if macOS ends the process, in which case this never returns.
    """
    host = WindowHost(machine, window)

    def save() -> None:
        host.power_off()
        close_records()

    if sys.platform == "darwin":
        from apple2ui.hosts.window.mends import cocoa

        cocoa.name_keys_by_position()
        cocoa.save_before_quitting(save)
        cocoa.sleep_between_polls()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: pyglet.app.exit())
    try:
        pyglet.app.run(None)
    finally:
        host.close()


def next_look_for_signals(now: float) -> float | None:
    """When to look for signals, which do not interrupt the waits of Windows and macOS."""
    return now + _SIGNAL_POLL_SECONDS if sys.platform in ("win32", "darwin") else None


class WindowHost:
    """Handles a window's events, except those of the mouse and the controllers."""

    def __init__(self, machine: Machine, window: BaseWindow) -> None:
        self._machine = machine
        self._window = window
        self._renderer = Renderer()
        self._audio = Audio()
        self._keymap = Keymap(machine, self._obey)
        own_keys = {entry: partial(self._obey, key) for entry, key in GREETING.items()}
        self._notices = Notices(machine, own_keys, RENAMED_KEYS)
        self._epoch = time.monotonic()
        self._shown: object = None
        self._caption = ""
        self._size = window.get_framebuffer_size()
        self._settled_at = 0.0
        self._pointer = Pointer(machine, window, self._notices, self._advance)
        self._pad = Pad(machine, self._advance)
        self._controllers: Controllers | None = None
        pyglet.clock.schedule_once(self._find_controllers, _CONTROLLERS_AFTER_SECONDS)
        self._crt_trial = CrtTrial(machine, self._render_all, self._wake)
        self._crt_trial.begin()
        machine.host_keys = HOST_KEYS
        machine.copy_text = window.set_clipboard_text
        machine.pasted_text = window.get_clipboard_text
        # pyglet calls this whenever it wants a frame of its own accord.
        window.draw = self._update  # type: ignore[method-assign]
        window.push_handlers(self, self._pointer)
        self._wake()

    def power_off(self) -> None:
        self._advance()
        self._remember_size()
        self._machine.power_off()

    def close(self) -> None:
        self.power_off()
        self._audio.close()
        if self._controllers:
            self._controllers.close()
        self._window.close()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        self._advance()
        self._keymap.press(symbol or 0, modifiers)
        return EVENT_HANDLED  # or ESC would close the window

    def on_text(self, text: str) -> None:
        self._advance()
        self._keymap.text(text)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._keymap.release(symbol or 0)
        mends.forget_pressed_keys(self._window)
        self._advance()

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._advance()
        self._machine.drop(paths)

    def on_activate(self) -> None:
        self._release_keys()
        self._pad.set_focused(True)
        if self._controllers:
            self._controllers.on_focus()

    def on_deactivate(self) -> None:
        self._pad.set_focused(False)
        self._release_keys()
        self._advance()
        if self._machine.now >= self._settled_at:
            self._machine.signal(Signal.AWAY)

    on_hide = on_deactivate

    def on_expose(self) -> None:
        self._draw_afresh()
        self._wake()

    def on_resize(self, width: int, height: int) -> None:
        size, self._size = self._size, self._window.get_framebuffer_size()
        if size != self._size:
            self._advance()
            self._machine.signal(Signal.RESIZE)
            self._crt_trial.begin()
        self.on_expose()

    def on_close(self) -> bool:
        self._advance()
        self._machine.power_off()
        return EVENT_HANDLED

    def _find_controllers(self, dt: float) -> None:
        from apple2ui.hosts.window.input.controllers import Controllers

        self._controllers = Controllers(self._pad)

    def _release_keys(self) -> None:
        self._keymap.release_all()
        mends.forget_pressed_keys(self._window)

    def _obey(self, command: HostKey) -> None:
        machine = self._machine
        match command:
            case HostKey.RESET:
                machine.signal(Signal.RESET)
            case HostKey.QUIT:
                machine.power_off()
            case HostKey.FULLSCREEN:
                machine.flip(FULLSCREEN, Toggle.OFF if self._window.fullscreen else Toggle.ON)
            case HostKey.MONITOR:
                next_monitor(machine)
            case HostKey.EFFECTS:
                next_effect(machine)
            case HostKey.COPY:
                self._window.set_clipboard_text(machine.as_text())
                machine.notices.append("Copied the screen as text")
            case HostKey.PASTE:
                machine.paste()
            case HostKey.SCREENSHOT:
                self._save_screenshot()

    def _save_screenshot(self) -> None:
        from apple2ui.hosts.pictures import save_screenshot

        size = self._window.get_framebuffer_size()
        self._render(notice="")
        self._draw_afresh()
        try:
            notice = f"Saved {save_screenshot(read_pixels(*size), size)}"
        except OSError as error:
            notice = f"Cannot save a screenshot: {error}"
        self._machine.notices.append(notice)

    def _advance(self) -> None:
        """Bring the machine up to now. Drawing waits for all the events that are queued."""
        self._machine.advance(time.monotonic() - self._epoch)
        self._wake()

    def _wake(self, seconds: float | None = 0) -> None:
        """Schedule the next `_update`, in place of any other. With None, wait for an event."""
        pyglet.clock.unschedule(self._update)
        if seconds is not None:
            pyglet.clock.schedule_once(self._update, seconds)

    def _update(self, dt: float) -> None:
        """Advance the machine, play its sounds, draw any change, and schedule the next update."""
        machine = self._machine
        machine.advance(time.monotonic() - self._epoch)
        if not machine.running:
            pyglet.app.exit()
            return
        while machine.sounds:
            self._audio.play(machine.sounds.popleft(), machine.settings[VOLUME])
        if bool(machine.settings[FULLSCREEN]) != self._window.fullscreen:
            self._toggle_fullscreen()
        self._pointer.hide_if_due()
        machine.fit(glass_in_a_window(*self._window.get_framebuffer_size(), machine.settings))
        notice = self._notices.current()
        look = (self._picture(), machine.settings[EFFECTS], machine.monitor, machine.hardware)
        showing = (machine.shown(), look, notice)
        if showing != self._shown:
            self._shown = showing
            self._render(notice)
            self._window.flip()
        poll = next_look_for_signals(machine.now)
        due = earliest(machine.wake_at(), self._notices.expires_at, self._pointer.hides_at, poll)
        self._wake(None if due is None else max(due + self._epoch - time.monotonic(), 0))

    def _toggle_fullscreen(self) -> None:
        window = self._window
        self._settled_at = self._machine.now + _SETTLING_SECONDS
        if window.fullscreen:
            width, height = windowed_size(window.screen, self._machine.settings[WINDOW_SIZE])
            mends.leave_fullscreen(window, width, height)
            window.set_minimum_size(*SMALLEST)
        else:
            self._remember_size()
            window.set_fullscreen(True)
        dress(window)
        self._release_keys()
        self._pointer.hides_at = self._machine.now
        self._draw_afresh()

    def _draw_afresh(self) -> None:
        self._shown = None
        self._renderer.forget()

    def _remember_size(self) -> None:
        if not self._window.fullscreen:
            self._machine.settings.change(WINDOW_SIZE, "{}x{}".format(*self._window.get_size()))

    def _picture(self) -> Placement:
        return Placement.in_a_window(*self._window.get_framebuffer_size(), self._machine)

    def _render_all(self) -> None:
        self._renderer.forget()
        self._render(self._caption)

    def _render(self, notice: str) -> None:
        machine, picture = self._machine, self._picture()
        self._window.switch_to()
        if notice != self._caption:
            self._caption = notice
            self._renderer.forget()
        self._renderer.draw(machine, picture)
        if notice.strip():
            self._renderer.draw_caption(BorderLine.under(picture, notice))
