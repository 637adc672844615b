import pytest

from apple2ui.cli import options
from apple2ui.machine.switches import EFFECTS
from apple2ui.settings import Flag, Setting, Settings, Toggle
from apple2ui.system import panel
from tests.rig import Rig

SIZE = Setting("size", 3, range(1, 9))


@pytest.mark.parametrize(("stored", "value"), [("7", 7), ("9", 3), ("", 3), (b"\xff", 3)])
def test_a_stored_value_that_is_not_understood_gives_way_to_the_default(stored, value):
    assert Settings({"size": stored})[SIZE] == value


def test_a_change_is_stored_and_an_override_is_not():
    stored = {}
    settings = Settings({}, stored.__setitem__)
    settings.override(SIZE, 4)
    assert (settings[SIZE], stored) == (4, {})
    settings.change(SIZE, 5)
    assert (settings[SIZE], stored) == (5, {"size": "5"})


def test_one_declaration_gives_a_flag_a_default_storage_and_a_panel_row(monkeypatch, tmp_path):
    fan = Setting("fan", Toggle.OFF, list(Toggle), [Flag("--fan", "cools")], "Fan", "Keeps it cool")
    monkeypatch.setattr(options, "SWITCHES", (*options.SWITCHES, fan))
    monkeypatch.setattr(panel, "SWITCHES", (fan, *panel.SWITCHES))
    assert Rig("--fan on", folder=tmp_path).context.settings[fan]
    rig = Rig(folder=tmp_path).keys("HELP:Machine Z")
    assert "Keeps it cool" in rig.text
    assert not rig.context.settings[fan]
    rig.keys("RIGHT").close()
    assert Rig(folder=tmp_path).context.settings[fan]


def test_the_panel_has_room_for_every_switch():
    text = Rig().keys("HELP:Machine").text
    assert all(switch.label in text for switch in options.SWITCHES)


def test_a_value_is_chosen_once_it_is_stored_given_or_changed():
    changed, given = Settings(), Settings()
    assert not changed.is_chosen(EFFECTS)
    changed.change(EFFECTS, EFFECTS.default)
    given.override(EFFECTS, EFFECTS.default)
    assert all(each.is_chosen(EFFECTS) for each in (changed, given, Settings({"effects": "crt"})))
