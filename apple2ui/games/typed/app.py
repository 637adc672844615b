"""Leads from the welcome screen to the board, and holds the commands that work everywhere."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.games.typed import pages
from apple2ui.games.typed.play import TypedPlay, Words
from apple2ui.games.typed.prompt import NameQuestion, TypedQuestion, TypingError, read_size
from apple2ui.machine.page import Page
from apple2ui.play.app import RULES, GameApp
from apple2ui.play.session import Session
from apple2ui.play.settings import PLAYER
from apple2ui.ui.screen import Screen

_GUIDE = f"""{RULES}
Each square has a name: the letter of
its row, and the number of its column.

Type B3, and press RETURN, to open the
third square in row B.

Type S and RETURN to put flags on
squares instead, and again to go back
to opening them.
"""


class Typed(GameApp):
    """Runs the typed game, whose commands are whole lines and not single keys."""

    guide = _GUIDE

    def title(self, then: Callable[[], None]) -> Screen:
        def take_name(name: str) -> None:
            if name:
                self.context.settings.override(PLAYER, name)
            then()

        welcome = partial(pages.draw_welcome, self.context)
        return NameQuestion(
            self.stack, welcome, "NAME", "RETURN GOES ON   ESC EXITS", take_name, self.close
        )

    def show_menu(self) -> None:
        commands = {**self._commands(), "4": self._ask_size, "CUSTOM": self._ask_size}
        for number, level in enumerate(pages.LEVELS, 1):
            for word in (str(number), level.name.upper(), level.name[0].upper()):
                commands[word] = partial(self.play, level)
        keys = "1-4 PLAY  P STATS  H HELP  X EXIT"
        self.go(self._question(partial(pages.draw_menu, self.context), keys, commands))

    def play_screen(self, session: Session) -> Screen:
        return TypedPlay(self, session, self._commands())

    def _commands(self) -> Words:
        return {
            "H": partial(self._show, partial(pages.draw_help, self.context)),
            "P": partial(self._show, partial(pages.draw_statistics, self.context)),
            "X": self.close,
        }

    def _show(self, draw_page: Callable[[Page], None]) -> None:
        commands: Words = {
            "C": lambda: question.close(),
            "X": self.close,
        }
        question = self._question(draw_page, "C CONTINUE  X EXIT", commands)
        self.stack.push(question)

    def _question(
        self, draw_page: Callable[[Page], None], keys: str, commands: Words
    ) -> TypedQuestion:
        def obey(line: str) -> None:
            if line.upper() not in commands:
                raise TypingError("TYPE ONE OF THE KEYS BELOW, THEN RETURN")
            commands[line.upper()]()

        return TypedQuestion(self.stack, draw_page, "", keys, obey)

    def _ask_size(self) -> None:
        def obey(line: str) -> None:
            if line.upper() == "C":
                self.show_menu()
            elif line.upper() == "X":
                self.close()
            else:
                self.play(Field.sized(*read_size(line)))

        self.go(TypedQuestion(self.stack, pages.draw_custom, "SIZE", "C CANCEL  X EXIT", obey))
