"""The rows of a form that choose the player and the help, and the list of players."""

from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.play.settings import FIRST_MOVE, GRADE, NO_GUESS, PLAYER, guarantee_asked
from apple2ui.records import results
from apple2ui.records.players import key_of
from apple2ui.settings import Settings, Toggle
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, CONFIRM, Commands
from apple2ui.ui.controls import Choice, Control, Name, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.text import fitted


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
        super().__init__(PLAYER.label, (), lambda: context.player, partial(_become, context))
        self._context = context

    def shown_value(self, room: int) -> str:
        return fitted(self._context.player, room)

    def adjust(self, step: int) -> None:
        players = _players(self._context)
        _become(self._context, players[(players.index(self._context.player) + step) % len(players)])

    def press(self) -> None:
        self._context.stack.push(PlayerList(self._context))


class PlayerList(Listing):
    """Everyone who has games, and a line for somebody new."""

    rows = range(4, 20)

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context
        self._players = _players(context)
        self.viewport = Viewport(len(self._players) + 1, len(self.rows))
        self.viewport.select(self._players.index(context.player))

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Who is playing?")
        super().lay_out(canvas)
        canvas.keys([CONFIRM, BACK])

    def commands(self) -> Commands:
        return {**super().commands(), BACK: self.close}

    def lines(self, places: range) -> list[tuple[str, Color]]:
        names = [(f" {fitted(name, 36)}", Color.WHITE) for name in self._players]
        return [*names, (" Somebody new...", Color.YELLOW)][places.start : places.stop]

    def open(self, place: int) -> None:
        if place < len(self._players):
            _become(self._context, self._players[place])
            self.close()
        else:
            self.stack.replace(self, _NewPlayer(self._context))


class _NewPlayer(Form):
    """Asks for a name, and closes as soon as the typing ends."""

    def __init__(self, context: Context) -> None:
        name = Name("Your name", lambda: "", partial(context.settings.change, PLAYER))
        super().__init__(context.stack, [10], name)
        name.press()

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("A new player")
        super().lay_out(canvas)
        canvas.note(13, "Type a name, and press RETURN")
        canvas.keys([BACK])

    def commands(self) -> Commands:
        return {BACK: self.close}

    def on_key(self, key: str) -> None:
        super().on_key(key)
        if not self.selected.typing:
            self.close()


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
    context.settings.change(PLAYER, "" if key_of(name) == key_of(context.nameless_player) else name)
