"""Lets the player choose a race: a new challenge, an earlier one, or a win on this computer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from apple2ui.engine.field import Field, level_name
from apple2ui.engine.formats.challenge import FRIEND
from apple2ui.engine.layout import Layout
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError
from apple2ui.play.app import GameApp
from apple2ui.records import rivals
from apple2ui.records.saved import SavedGame
from apple2ui.ui.buttons import Tile
from apple2ui.ui.commands import BACK, CONFIRM
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Section, Words
from apple2ui.ui.wording import either

_MOST_CHALLENGES, _MOST_WINS = 10, 40
_HOW_BY_KEYS = "A friend presses C after a win, and sends you the line that it copies."
_HOW_BY_FINGER = "After a win, a friend can send you a link. Open it, or paste it here."


class _Race(NamedTuple):
    """Holds one line of the list of races."""

    name: str
    layout: Layout
    seconds: float
    rival: Callable[[], Rival]


class Races(Form):
    """Lists the races by name, size and time, without showing any mine."""

    closes_on_escape = True

    def __init__(self, app: GameApp) -> None:
        self._app = app
        context = app.context
        challenges = rivals.latest_invited(context.database, _MOST_CHALLENGES)
        wins = filter(
            None, map(context.games.load, rivals.latest_wins(context.database, _MOST_WINS))
        )
        self._races = [*(self._challenge(*found) for found in challenges), *map(self._win, wins)]
        entries = [
            Entry([name, level_name(Field.given(layout)), f"{seconds:.2f} s"])
            for name, layout, seconds, _ in self._races
        ]
        paste = Tile(None, "Paste a friend's challenge", app.machine.paste)
        listing = Listing.of(entries, lambda place: self._begin(self._races[place]))
        super().__init__(app.stack, paste, *[listing] * bool(entries))

    def parts(self) -> Sequence[Part]:
        paste, *listing = self.controls
        how = Words(either(self.machine, keys=_HOW_BY_KEYS, finger=_HOW_BY_FINGER))
        rest = [Section("Or race one of these"), *listing] if listing else [how, Space()]
        return [Heading("Race"), paste, *rest, Keys(CONFIRM, BACK)]

    def _challenge(self, layout: Layout, rival: Rival) -> _Race:
        name = FRIEND.capitalize() if rival.name == FRIEND else rival.name
        return _Race(name, layout, rival.seconds, lambda: rival)

    def _win(self, won: SavedGame) -> _Race:
        assert won.layout
        return _Race(won.player, won.layout, won.seconds, partial(Rival.of, won, won.player))

    def _begin(self, race: _Race) -> None:
        context = self._app.context
        try:
            field = context.recognised(race.layout)
        except InputError as error:
            self.machine.notices.append(f"Not yet: {error}")
            return
        context.invite(race.rival(), race.layout)
        self._app.play_given(field)
