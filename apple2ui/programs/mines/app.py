"""The title, and the commands that lead from the game to its other screens."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.mines import dialogs, levels
from apple2ui.programs.mines.play import MinesPlay
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.banner import draw_blocks
from apple2ui.programs.widgets.cards import Title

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
    banner = "MINES"
    stripes = (Color.WHITE, Color.LIGHT_BLUE, Color.LIGHT_BLUE, Color.BLUE, Color.BLUE)
    name = "OBERON-MINES"
    credit = "AFTER THE 1995 ORIGINAL BY RALF DEGNER"

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_blocks(page, 7, _SMILEY_IN_SUNGLASSES, [Color.YELLOW])


class Mines(GameApp):
    name = "mines"

    def title(self) -> Screen:
        return MinesTitle(self.context, self.leave_title)

    def show_menu(self) -> None:
        """There is none: the commands are below the field."""
        self.play(levels.chosen_field(self.context.settings))

    def play_screen(self, session: Session) -> Screen:
        context = self.context

        def back() -> None:
            self.go(screen)

        play_custom = partial(self._play_level, levels.CUSTOM)
        commands: dict[str, Callable[[], None]] = {
            **{str(n): partial(self._play_level, name) for n, name in enumerate(levels.LEVELS, 1)},
            "4": lambda: self.go(dialogs.custom(context, play_custom, back)),
            "N": lambda: self.play(session.fresh_field),
            "S": lambda: self.go(dialogs.HighScores(context, session.field.name, back)),
            "O": lambda: self.go(dialogs.options(context, back)),
            "Q": self.quit,
        }
        screen = MinesPlay(self, session, commands)
        return screen

    def _play_level(self, level: str) -> None:
        self.context.settings.change("mines.level", level)
        self.show_menu()
