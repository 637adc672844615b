"""From the welcome screen to the board, and the commands that work everywhere."""

from collections.abc import Callable
from functools import partial

from apple2ui.machine.page import Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Field, Session
from apple2ui.programs.typed import pages
from apple2ui.programs.typed.parsing import TypingError, read_size
from apple2ui.programs.typed.play import TypedPlay
from apple2ui.programs.typed.prompt import Question


class Typed(GameApp):
    name = "typed"
    uses_mouse = False

    def title(self) -> Screen:
        def take_name(name: str) -> None:
            if name:
                self.context.settings.override("player", name)
            self.leave_title()

        welcome = partial(pages.draw_welcome, self.context)
        return Question(
            self.context, welcome, "NAME", "RETURN GOES ON   ESC EXITS", take_name, self.quit
        )

    def show_menu(self) -> None:
        commands = {**self._commands(), "4": self._ask_size, "CUSTOM": self._ask_size}
        for number, level in enumerate(pages.LEVELS, 1):
            for word in (str(number), level.name.upper(), level.name[0].upper()):
                commands[word] = partial(self.play, level)
        keys = "1-4 PLAY  P STATS  H HELP  X EXIT"
        self._ask(partial(pages.draw_menu, self.context), keys, commands)

    def play_screen(self, session: Session) -> Screen:
        return TypedPlay(self, session, self._commands())

    def _commands(self) -> dict[str, Callable[[], None]]:
        return {
            "H": partial(self._show, partial(pages.draw_help, self.context)),
            "P": partial(self._show, partial(pages.draw_statistics, self.context)),
            "X": self.quit,
        }

    def _show(self, draw_page: Callable[[Page], None]) -> None:
        commands: dict[str, Callable[[], None]] = {
            "C": partial(self.go, self.screen),
            "X": self.quit,
        }
        self._ask(draw_page, "C CONTINUE  X EXIT", commands)

    def _ask(
        self, draw_page: Callable[[Page], None], keys: str, commands: dict[str, Callable[[], None]]
    ) -> None:
        def obey(line: str) -> None:
            if line.upper() not in commands:
                raise TypingError("TYPE ONE OF THE KEYS BELOW, THEN RETURN")
            commands[line.upper()]()

        self.go(Question(self.context, draw_page, "", keys, obey))

    def _ask_size(self) -> None:
        def obey(line: str) -> None:
            if line.upper() == "C":
                self.show_menu()
            elif line.upper() == "X":
                self.quit()
            else:
                self.play(Field.sized(*read_size(line)))

        self.go(Question(self.context, pages.draw_custom, "SIZE", "C CANCEL  X EXIT", obey))
