"""The rows of a form that choose the player and the help, and the list of players."""

from collections.abc import Sequence
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Mouse
from apple2ui.play.context import Context
from apple2ui.play.settings import FIRST_MOVE, GRADE, NO_GUESS, PLAYER, guarantee_asked
from apple2ui.records import results
from apple2ui.records.players import key_of
from apple2ui.settings import Settings, Toggle
from apple2ui.ui.choosers import Choice, control_for
from apple2ui.ui.commands import BACK, CONFIRM, DONE, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Words
from apple2ui.ui.typing_in import Name
from apple2ui.ui.wording import either


def rule_controls(context: Context) -> list[Control]:
    """No-guess, the grade, the first move and the player."""
    settings = context.settings
    no_guess = Choice(
        NO_GUESS.label,
        NO_GUESS.values,
        lambda: Toggle.ON if guarantee_asked(settings) else Toggle.OFF,
        partial(_set_no_guess, settings),
        NO_GUESS.spell,
    )
    no_guess.about = NO_GUESS.about
    others = (control_for(settings, GRADE), control_for(settings, FIRST_MOVE))
    return [no_guess, *others, _PlayerChoice(context)]


class _PlayerChoice(Choice[str]):
    """Left and right go through the players, and RETURN lists them."""

    about = PLAYER.about

    def __init__(self, context: Context) -> None:
        super().__init__(PLAYER.label, (), lambda: context.player, partial(_become, context), str)
        self._context = context

    def adjust(self, step: int) -> bool:
        players = _players(self._context)
        _become(self._context, players[(players.index(self._context.player) + step) % len(players)])
        return True

    def press(self) -> None:
        self._context.stack.push(PlayerList(self._context))


class PlayerList(Form):
    """Everyone who has games, and a line for somebody new."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self._players = _players(context)
        entries = [
            *(Entry([name]) for name in self._players),
            Entry(["Somebody new..."], Color.YELLOW),
        ]
        super().__init__(context.stack, listing := Listing.of(entries, self._open))
        listing.select(self._players.index(context.player))

    def parts(self) -> Sequence[Part]:
        return [Heading("Who is playing?"), *self.controls, Keys(CONFIRM, BACK)]

    def _open(self, place: int) -> None:
        if place < len(self._players):
            _become(self._context, self._players[place])
            self.close()
        else:
            self.stack.replace(self, _NewPlayer(self._context))


class _NewPlayer(Form):
    """Asks for a name, and closes as soon as the typing ends."""

    has_menu = False

    def __init__(self, context: Context) -> None:
        name = Name("Your name", lambda: "", partial(context.settings.change, PLAYER))
        super().__init__(context.stack, name)
        name.press()

    def parts(self) -> Sequence[Part]:
        advice = Words(
            "Push up or down to choose a letter, right for the next one, and left to rub one out."
            if self.machine.is_pad_in_hand
            else either(self.machine, keys="Type a name, and press RETURN.", finger="Type a name.")
        )
        return [
            Heading("A new player"),
            Space(),
            *self.controls,
            advice,
            Space(),
            Keys(DONE, BACK),
        ]

    def commands(self) -> Commands:
        return {DONE: partial(self.on_key, DONE.keys[0]), BACK: self.close}

    def on_key(self, key: str) -> None:
        super().on_key(key)
        if not self.selected.typing:
            self.close()

    def on_mouse(self, mouse: Mouse) -> None:
        if self.command_at(mouse.point):
            super().on_mouse(mouse)


def _set_no_guess(settings: Settings, value: Toggle) -> None:
    settings.change(NO_GUESS, value)
    if not value:
        settings.change(GRADE, GRADE.default)  # or the grade would keep it on


def _players(context: Context) -> list[str]:
    database = context.database
    names = [*results.players(database).values(), *results.chosen_names(database)]
    names += [context.nameless_player, context.player]
    return [name for _, name in sorted({key_of(name): name for name in names}.items())]


def _become(context: Context, name: str) -> None:
    """The login name stays the default, since a name that is set may leave this machine."""
    is_nameless = key_of(name) == key_of(context.nameless_player)
    context.settings.change(PLAYER, "" if is_nameless else name)
