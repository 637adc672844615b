"""A game is added by its declaration alone."""

import json
import re
import subprocess
import sys

import pytest

from apple2ui import games
from apple2ui.engine.field import Field
from apple2ui.play.app import GameApp
from apple2ui.play.catalog import Declaration
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import verdict
from apple2ui.settings import Flag, Setting
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import ANY_KEY
from tests.desktop import ROOT
from tests.rig import Rig

LENGTH = Setting("tiny.length", 2, range(2, 9), [Flag("--length", "how long the row is")])


class TinyPlay(FieldScreen):
    def draw(self, page):
        self.pane.draw(page)
        page.write(0, 1, verdict(self.session))

    def commands(self):
        return {ANY_KEY: self.app.leave_ending} if self.game.outcome else super().commands()


class Tiny(GameApp):
    def title(self, then):
        return AnyKey(self.stack, then)

    def show_menu(self):
        self.play(Field.sized(self.context.settings[LENGTH], 1, 1))

    def play_screen(self, session):
        text, mouse = TextView(session.game.grid, 0, 0), FieldMouse(session.play)
        pane = Pane(self.machine, session.scene, BLUE_SKIN, text, mouse=mouse)
        return TinyPlay(self, session, pane)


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
    assert cli("tiny", "--length", 5, "--keys", "SPACE").out.split()[0] == ":::::"


def test_it_is_on_the_disk():
    rig = Rig("disk").keys("Z*4")
    assert "Tiny" in rig.inverse_text
    assert "YOU WIN" in rig.keys("RETURN SPACE CLICK:0,0").text
    assert "YOU WIN" not in rig.keys("SPACE").text


def test_it_is_in_the_records_and_can_be_replayed(cli, tmp_path):
    records = ("--data-dir", tmp_path)
    cli("tiny", "--keys", "SPACE SPACE", *records)
    (row,) = json.loads(cli("stats", "--json", *records).out)
    assert (row["game"], row["field"], row["won"]) == ("tiny", "2x1 with 1", 1)
    assert "was won" in cli("replay", "--keys", "WAIT:1", *records).out


def test_a_stored_game_of_a_program_that_has_gone_is_shown_but_not_played_on(cli, tmp_path):
    cli("tiny", "--keys", "SPACE SPACE", "--data-dir", tmp_path)
    games.GAMES.pop()
    result = cli("replay", "--keys", "SPACE RETURN RIGHT", "--data-dir", tmp_path)
    assert ("was won" in result.out, "'tiny'" in result.err) == (True, True)


def test_the_selector_holds_any_number_of_programs():
    games.GAMES += [tiny(f"tiny{number}") for number in range(30)]
    rig = Rig("disk")
    assert len(rig.app.entries) > 40
    for entry in rig.app.entries:
        rig.screen.select(rig.app.entries.index(entry))
        assert entry.title in rig.keys("X").inverse_text


def test_the_classic_title_loads_no_solver_no_other_game_and_no_browser():
    script = "from tests.rig import Rig; import sys; Rig().text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    unwanted = re.compile(r"apple2ui\.(engine\.solver|system\.history|games\.(?!classic)\w+\.)")
    assert not list(filter(unwanted.match, loaded))
