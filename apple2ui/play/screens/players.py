"""On these screens a player is chosen, named, renamed or joined to another.

To "join" two players is to merge them for good: the "giver" loses their name, and their games go to
the "heir". The "nameless" player is whoever plays without choosing a name.
"""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Mouse
from apple2ui.play.context import Context
from apple2ui.play.naming import become, rename_in_play, sessions_of
from apple2ui.play.settings import PLAYER
from apple2ui.records.players import NOBODY, key_of
from apple2ui.records.roll import entry_of, roll
from apple2ui.text import counted
from apple2ui.ui.cards import Question
from apple2ui.ui.commands import BACK, CONFIRM, DONE, Command, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, Words
from apple2ui.ui.text import fitted
from apple2ui.ui.typing_in import Name
from apple2ui.ui.wording import either

_RENAME, _JOIN = Command("R", word="Rename"), Command("J", word="Join")
_LONGEST_NAME_SHOWN = 20


def names_to_play_as(context: Context) -> list[str]:
    """List everyone who has games, the nameless player, and whoever is playing."""
    names = [player.name for player in roll(context.database) if player.name != NOBODY]
    by_key = {key_of(name): name for name in [*names, context.nameless_player, context.player]}
    return [by_key[key] for key in sorted(by_key)]


def take_name(context: Context, name: str) -> None:
    """Play under a name. If games were played with no name, first ask whose they are."""
    nameless = context.nameless_player
    so_far = entry_of(context.database, nameless)
    has_played = so_far or any(game.game.started for game in sessions_of(context, nameless))
    keep_them = partial(rename_in_play, context, nameless, name)
    if context.settings[PLAYER] or not has_played:
        context.settings.change(PLAYER, name)
    elif key_of(name) == key_of(nameless):  # they have been shown under that name all along
        keep_them()
    else:
        played = counted(so_far.games, "game") if so_far and so_far.games else "a little"
        words = (
            f"Somebody has played {played} here with no name. Was that you, {_shown(name)}?"
            " If so, your streak, best times and course come with you."
        )
        answers = {"Yes": keep_them, "No": partial(become, context, name)}
        context.stack.push(Question(context.stack, "Your games?", words, answers))


class PlayerList(Form):
    """This lists the players to choose from, with a last line for somebody new."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self._names: list[str] = []
        super().__init__(context.stack, Listing.of([]))

    def set_visible(self, visible: bool) -> None:
        """Read the roll afresh, since somebody may have been renamed meanwhile."""
        if visible:
            context, self._names = self._context, names_to_play_as(self._context)
            entries = [*_entries(context, self._names), Entry(["Somebody new..."], Color.YELLOW)]
            self.offer(listing := Listing.of(entries, self._open))
            listing.select(self._names.index(context.player))

    def parts(self) -> Sequence[Part]:
        about = f"Rename and Join are for {_shown(self._context.player)}"
        keys = Keys(CONFIRM, _RENAME, _JOIN, BACK)
        return [Heading("Who is playing?"), *self.controls, Line(about, color=Color.GREY), keys]

    def commands(self) -> Commands:
        context, push = self._context, self.stack.push
        return {
            **super().commands(),
            _RENAME: lambda: push(_Naming(context, "A new name", partial(_rename_to, context))),
            _JOIN: lambda: push(_Others(context)),
        }

    def _open(self, place: int) -> None:
        context = self._context
        if place < len(self._names):
            become(context, self._names[place])
            self.close()
        else:
            self.stack.replace(self, _Naming(context, "A new player", partial(take_name, context)))


class _Others(Form):
    """This lists the other players, so that the current player can be joined to one."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        self._context = context
        everyone = (player.name for player in roll(context.database))
        self._names = [name for name in everyone if key_of(name) != key_of(context.player)]
        super().__init__(context.stack, Listing.of(_entries(context, self._names), self._choose))

    def parts(self) -> Sequence[Part]:
        player = _shown(self._context.player)
        words = (
            f"Which of these is {player} too?" if self._names else "Nobody else has played here."
        )
        return [Heading("Join"), Words(words), *self.controls, Keys(CONFIRM, BACK)]

    def _choose(self, place: int) -> None:
        self.close()
        _ask_to_join(self._context, *giver_and_heir(self._context, self._names[place]))


class _Naming(Form):
    """This asks for a name, and closes as soon as the typing ends."""

    has_menu = False

    def __init__(self, context: Context, heading: str, then: Callable[[str], None]) -> None:
        self._heading, self._then, self._typed = heading, then, list[str]()
        super().__init__(context.stack, name := Name("Your name", str, self._typed.append))
        name.press()

    def parts(self) -> Sequence[Part]:
        advice = Words(
            "Push up or down to choose a letter, right for the next one, and left to rub one out."
            if self.machine.is_pad_in_hand
            else either(
                self.machine,
                keys="Type a name, and press RETURN.",
                finger="Tap here, and type a name.",
            )
        )
        return [Heading(self._heading), Space(), *self.controls, advice, Space(), Keys(DONE, BACK)]

    def commands(self) -> Commands:
        return {DONE: partial(self.on_key, DONE.keys[0]), BACK: self.close}

    def on_key(self, key: str) -> None:
        super().on_key(key)
        if not self.selected.typing:
            self.close()
            for name in self._typed:
                self._then(name)

    def on_mouse(self, mouse: Mouse) -> None:
        if self.command_at(mouse.point):
            super().on_mouse(mouse)


def giver_and_heir(context: Context, other: str) -> tuple[str, str]:
    """Return the name that goes and the name that stays, on joining `other` to the player.

    The current player's name stays, unless they have chosen none and `other` has games that are not
    just imported replays.
    """
    entry = entry_of(context.database, other)
    has_been_played_under = bool(entry and entry.games > entry.replays)
    takes_the_name = has_been_played_under and not context.settings[PLAYER]
    return (context.player, other) if takes_the_name else (other, context.player)


def _rename_to(context: Context, name: str) -> None:
    if key_of(name) != key_of(context.player) and (other := entry_of(context.database, name)):
        _ask_to_join(context, context.player, other.name)
    else:
        rename_in_play(context, context.player, name)


def _ask_to_join(context: Context, giver: str, heir: str) -> None:
    words = (
        f"Are {_shown(giver)} and {_shown(heir)} the same person? All their games become"
        f" {_shown(heir)}'s, and cannot be parted again."
    )
    answers = {"Join them": partial(rename_in_play, context, giver, heir)}
    context.stack.push(Question(context.stack, "Join", words, answers))


def _entries(context: Context, names: Sequence[str]) -> list[Entry]:
    games = {key_of(player.name): player.games for player in roll(context.database)}
    return [Entry([name, counted(games.get(key_of(name), 0), "game")]) for name in names]


def _shown(name: str) -> str:
    return fitted(name, _LONGEST_NAME_SHOWN)
