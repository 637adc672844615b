"""A game is added by its declaration alone."""

import json

import pytest

from apple2ui import games
from apple2ui.engine.field import Field
from apple2ui.play.app import GameApp
from apple2ui.play.controls import field_commands
from apple2ui.play.declaration import Declaration
from apple2ui.play.ending import verdict
from apple2ui.play.screen import PlayScreen
from apple2ui.settings import Flag, Setting
from apple2ui.ui.cards import AnyKey
from tests.rig import Rig

LENGTH = Setting("tiny.length", 2, range(2, 9), [Flag("--length", "how long the row is")])


class TinyPlay(PlayScreen):
    def draw(self, page):
        page.write(0, 0, f"{self.game.faces()[0]} {verdict(self.session)}")

    def commands(self):
        return field_commands(self.session)


class Tiny(GameApp):
    def title(self):
        return AnyKey(self.stack, self.leave_title)

    def show_menu(self):
        self.play(Field.sized(self.context.settings[LENGTH], 1, 1))

    def play_screen(self, session):
        return TinyPlay(self, session)


def tiny(name="tiny"):
    return Declaration(name, "One row, one mine", f"{__name__}:Tiny", settings=[LENGTH])


@pytest.fixture(autouse=True)
def on_the_disk():
    released = list(games.GAMES)
    games.GAMES.append(tiny())
    yield
    games.GAMES[:] = released


def test_it_is_in_the_help_with_its_flags(cli, capsys):
    for command, words in (([], "One row, one mine"), (["tiny"], "how long the row is")):
        with pytest.raises(SystemExit):
            cli(*command, "--help")
        assert words in capsys.readouterr().out
    assert cli("tiny", "--length", 5, "--keys", "SPACE").out.startswith("::::: ")


def test_it_is_on_the_disk():
    rig = Rig("disk").keys(f"Z*{len(games.GAMES) - 1}")
    assert "TINY.SYSTEM" in rig.inverse_text
    assert "YOU WIN" in rig.keys("RETURN SPACE SPACE").text


def test_it_is_in_the_records_and_can_be_replayed(cli, tmp_path):
    records = ("--data-dir", tmp_path)
    cli("tiny", "--keys", "SPACE SPACE", *records)
    (row,) = json.loads(cli("stats", "--json", *records).out)
    assert (row["game"], row["field"], row["won"]) == ("tiny", "2x1 with 1", 1)
    assert "YOU WIN" in cli("replay", "--keys", "WAIT:1", *records).out


def test_a_stored_game_of_a_program_that_has_gone_is_refused_by_name(cli, tmp_path):
    cli("tiny", "--keys", "SPACE SPACE", "--data-dir", tmp_path)
    games.GAMES.pop()
    for arguments in (["--keys", ""], [1, "--gif", tmp_path / "a.gif"]):
        result = cli("replay", *arguments, "--data-dir", tmp_path)
        assert (result.status, result.err.count("\n")) == (1, 1)
        assert "'tiny'" in result.err


def test_the_selector_holds_any_number_of_programs():
    games.GAMES += [tiny(f"tiny{number}") for number in range(30)]
    rig = Rig("disk")
    for game in games.GAMES:
        assert f"{game.name.upper()}.SYSTEM" in rig.inverse_text
        rig.keys("Z")
