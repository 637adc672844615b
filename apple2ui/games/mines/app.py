"""Runs Oberon-Mines: shows its title, and leads from there to the game."""

from collections.abc import Callable

from apple2ui.games.mines import levels
from apple2ui.games.mines.play import MinesPlay
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.session import Session
from apple2ui.play.waiting import Standing
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_blocks

_GUIDE = f"""{RULES}
[keys] A click, or SPACE, opens a square.
A right click, or RETURN, flags it.

[finger] Tap a square to open it, and hold it to put down a flag. The Flag button swaps the two.

[finger] When a number has all its flags, tap it to open everything else around it.

[finger] The Menu has a new game, and the levels.

[keys] When a number has all its flags, click
it with both buttons, or press SPACE,
to open everything else around it.

[keys] The smiley starts a new game.
1 is the easiest, and 3 the hardest.
"""

_SMILEY_IN_SUNGLASSES = [
    "...@@@@@@@@...",
    ".@@@@@@@@@@@@.",
    "@............@",
    "@@....@@....@@",
    "@@@@@@@@@@@@@@",
    "@@@.@@@@@@.@@@",
    "@@@@......@@@@",
    ".@@@@@@@@@@@@.",
    "...@@@@@@@@...",
]


class MinesTitle(Title):
    """Draws the title screen, which shows the smiley of a won game."""

    banner = "MINES"
    stripes = (Color.WHITE, Color.LIGHT_BLUE, Color.LIGHT_BLUE, Color.BLUE, Color.BLUE)
    name = "OBERON-MINES"
    credit = "AFTER THE 1995 ORIGINAL BY RALF DEGNER"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 7, _SMILEY_IN_SUNGLASSES, [Color.YELLOW])


class Mines(GameApp):
    """Runs the full game. It has no menu: the commands are below the field."""

    guide = _GUIDE
    displaced_standing = Standing.REPLACED
    paints = True

    def start(self) -> None:
        levels.follow_flags(self.context.settings)
        super().start()

    def title(self, then: Callable[[], None]) -> Screen:
        return MinesTitle(self.stack, then)

    def show_menu(self) -> None:
        self.play(levels.chosen_field(self.context.settings))

    def play_screen(self, session: Session) -> Screen:
        return MinesPlay(self, session)
