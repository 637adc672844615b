"""Orders of key events that only other systems, or awkward fingers, produce."""

import sys

import pytest

from tests.machine.test_computer import Probe


@pytest.fixture
def keyboard(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    from apple2ui.hosts.window.keymap import Keymap

    def on(platform, obey=pytest.fail):
        probe = Probe()
        with monkeypatch.context() as patched:
            patched.setattr(sys, "platform", platform)
            return probe, Keymap(probe.machine, obey)

    return on


def test_on_macos_text_comes_before_its_press(keyboard):
    probe, keymap = keyboard("darwin")
    for letter in "az":
        keymap.text(letter)
        keymap.press(ord(letter), 0)
        keymap.text(letter)  # the desktop's repeat
        keymap.release(ord(letter))
    assert [key for key, _ in probe.keys] == ["a", "z"]
    assert probe.machine.wake_at() is None


def test_shift_during_a_hold_swallows_no_key(keyboard):
    probe, keymap = keyboard("linux")
    for character in "1!":
        keymap.press(ord(character), 0)
        keymap.text(character)
    keymap.release(ord("!"))
    keymap.press(ord("1"), 0)
    keymap.text("1")
    assert [key for key, _ in probe.keys] == ["1", "!", "1"]


@pytest.mark.parametrize(("platform", "modifier"), [("linux", "CTRL"), ("darwin", "COMMAND")])
def test_control_or_command_with_v_pastes(keyboard, platform, modifier):
    from pyglet.window import key

    obeyed = []
    probe, keymap = keyboard(platform, obeyed.append)
    keymap.press(key.V, getattr(key, f"MOD_{modifier}"))
    assert ([command.name for command in obeyed], probe.keys) == (["PASTE"], [])
