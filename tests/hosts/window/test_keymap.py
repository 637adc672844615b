"""Orders of key events that only other systems, or awkward fingers, produce."""

import sys

import pytest

from tests.machine.test_computer import Probe
from tests.rig import NEW_PLAYER, Rig


@pytest.fixture
def keyboard(any_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", any_display)
    from apple2ui.hosts.window.input.keymap import Keymap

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


def at_position(code):
    return code << 32  # pyglet's symbol for a key that it cannot name


def typed(keyboard, platform, *strokes):
    """Each stroke is a key's symbol, and then the texts that it gives."""
    probe, keymap = keyboard(platform)
    for symbol, *texts in strokes:
        early, late = (texts, []) if platform == "darwin" else ([], texts)
        for text in early:
            keymap.text(text)
        keymap.press(symbol, 0)
        for text in late:
            keymap.text(text)
        keymap.release(symbol)
    return "".join(key for key, _ in probe.keys)


DEAD_KEY = (at_position(21),)


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ([DEAD_KEY, (ord("e"), "é"), (ord("e"), "e")], "ée"),
        ([DEAD_KEY, (ord("n"), "N\N{COMBINING TILDE}")], "Ñ"),
        ([DEAD_KEY, (ord(" "), "'"), (ord(" "), " ")], "' "),
        ([DEAD_KEY, (ord("b"), "'B")], "'B"),
        ([(at_position(25), "é")], "é"),
    ],
)
def test_an_accent_reaches_the_machine_as_it_was_typed(keyboard, platform, strokes, text):
    assert typed(keyboard, platform, *strokes) == text


def test_on_windows_a_letter_follows_an_accent_that_does_not_fit_it(keyboard):
    strokes = DEAD_KEY, (ord("b"), "'", "B", "B"), (ord("q"), "@", "@")
    assert typed(keyboard, "win32", *strokes) == "'B@"


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("letter", ["ф", "ש", "\N{THAI CHARACTER SARA I}"])
def test_a_key_of_another_alphabet_is_known_by_its_position(keyboard, platform, letter):
    assert typed(keyboard, platform, (ord("a"), letter)) == "a"


@pytest.mark.parametrize(("program", "keys"), [("typed", ""), ("classic", NEW_PLAYER)])
def test_a_name_is_typed_in_its_own_alphabet(any_display, monkeypatch, program, keys):
    monkeypatch.setenv("DISPLAY", any_display)
    from apple2ui.hosts.window.input.keymap import Keymap

    monkeypatch.setattr(sys, "platform", "linux")
    rig = Rig(program).keys(keys)
    keymap = Keymap(rig.machine, pytest.fail)
    for position, letter in zip("bdfy", "Иван", strict=True):
        keymap.press(ord(position), 0)
        keymap.text(letter)
        keymap.release(ord(position))
    assert rig.keys("RETURN").context.player == "Иван"
