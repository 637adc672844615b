"""Runs the classic game: shows its title, and leads from each screen to the next."""

from collections.abc import Callable

from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.game import Game
from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.games.classic import GAME
from apple2ui.games.classic.configuration import Configuration
from apple2ui.games.classic.playfield import SKIN, Playfield
from apple2ui.machine.page import Page
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.context import Context
from apple2ui.play.pane.text import TextView
from apple2ui.play.session import Session
from apple2ui.records import results
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_blocks

# A real field, so that its numbers stand up to a player's eye.
_FIELD = [
    ".*....*........................*...*..",
    "...*.*..........................*.....",
    "*...*.............................*..*",
    "..*................................*..",
    ".*.*.................................*",
    "..*...............................*.*.",
    "*...*............................*....",
    "..*.*...........................*..*..",
    ".*....*........................*.....*",
]
_MINE = [
    ".......@@.......",
    ".@@....@@....@@.",
    "...@.@@@@@@.@...",
    "....@@@@@@@@....",
    "@@@@@@@@@@@@@@@@",
    "....@@@@@@@@....",
    "...@.@@@@@@.@...",
    ".@@....@@....@@.",
    ".......@@.......",
]
_TOP = 7
_FOR_A_NEWCOMER = "F1 Help, then L to learn the game   F3 Disk"
_OWN_GAME_WAITS = "Your game waits: press any key   F1 Help   F3 Disk"
_ANOTHER_GAME_WAITS = "A game of yours waits on the disk   F3 Disk   F1 Help"

_GUIDE = f"""{RULES}
[finger] The arrows move the cursor. Open opens its square. Flag puts a # where you think a mine
is, or takes it off.

[keys] Move with the arrows, or A and Z.
SPACE opens a square.
RETURN puts a # where you think a
mine is, or takes it off.
ESC pauses.

Start anywhere, and look for a 1 with
one covered square beside it.
"""


class ClassicTitle(Title):
    """Draws a mine in a clearing. This is the first screen when no command is given."""

    uses_mouse = False
    banner = "MINEFIELD"
    name = "MINEFIELD"
    credit = "AFTER THE 2001 ORIGINAL BY AARON HEISS"

    def __init__(self, context: Context, then: Callable[[], None]) -> None:
        super().__init__(context.stack, then)
        self._is_new = not results.finished(context.database, 1, context.player)
        self._waiting = {game.program for game in context.games.waiting(context.player)}

    @property
    def border(self) -> str:
        if self._waiting:
            return _OWN_GAME_WAITS if GAME.name in self._waiting else _ANOTHER_GAME_WAITS
        return _FOR_A_NEWCOMER if self._is_new else super().border

    def draw(self, page: Page) -> None:
        super().draw(page)
        layout = layout_from(_FIELD)
        grid = layout.grid
        covered = grid.squares & ~layout.opening(grid.only(grid.centre))
        faces = grid.picture([(covered, ":")], layout.numbers)
        TextView(grid, 1, _TOP).draw_faces(page, faces, SKIN)
        draw_blocks(page, _TOP, _MINE)


class Classic(GameApp):
    """Runs Heiss's game, in monochrome and by the keyboard alone."""

    guide = _GUIDE
    in_color = False
    why_paused = "PAUSED, WITH THE CLOCK HALTED"

    def title(self, then: Callable[[], None]) -> Screen:
        return ClassicTitle(self.context, then)

    def show_menu(self) -> None:
        self.go(Configuration(self))

    def first_cursor(self, game: Game) -> Square:
        return TOP_LEFT

    def play_screen(self, session: Session) -> Screen:
        return Playfield(self, session)
