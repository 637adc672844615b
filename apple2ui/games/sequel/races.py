"""Where a race is chosen: a challenge to paste, one that was pasted, or a win on this computer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.layout import Layout
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError
from apple2ui.games.sequel import SIZES, name_of
from apple2ui.machine.colors import Color
from apple2ui.play.app import GameApp
from apple2ui.records import rivals
from apple2ui.records.saved import SavedGame
from apple2ui.ui.canvas import Canvas
from apple2ui.ui.commands import BACK, CONFIRM, Commands
from apple2ui.ui.listing import Listing, Viewport
from apple2ui.ui.text import fitted

_MOST_CHALLENGES, _MOST_WINS = 10, 40


class _Race(NamedTuple):
    """A line of the list."""

    name: str
    layout: Layout
    seconds: float
    rival: Callable[[], Rival]


class Races(Listing):
    """Names, fields and times, but never a mine."""

    rows = range(5, 21)

    def __init__(self, app: GameApp) -> None:
        super().__init__(app.stack)
        self._app = app
        context = app.context
        challenges = rivals.latest_invited(context.database, _MOST_CHALLENGES)
        wins = map(context.games.load, rivals.latest_wins(context.database, _MOST_WINS))
        races = [
            *(self._challenge(*found) for found in challenges),
            *map(self._win, filter(None, wins)),
        ]
        self._races = [race for race in races if SIZES.has_room_for(race.layout.grid)]
        self.viewport = Viewport(1 + len(self._races), len(self.rows))

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Race")
        canvas.note(3, "Beat a time, on the very same mines")
        super().lay_out(canvas)
        canvas.keys([CONFIRM, BACK])

    def commands(self) -> Commands:
        return {**super().commands(), BACK: self.close}

    def lines(self, places: range) -> list[tuple[str, Color]]:
        races = (
            (f"{fitted(name, 14):15}{name_of(Field.given(layout)):13}{seconds:8.2f} s", Color.WHITE)
            for name, layout, seconds, _ in self._races
        )
        return [("Paste a friend's challenge", Color.YELLOW), *races][places.start : places.stop]

    def open(self, place: int) -> None:
        if place:
            self._begin(self._races[place - 1])
        else:
            self.machine.paste()

    def _challenge(self, layout: Layout, rival: Rival) -> _Race:
        return _Race(rival.name, layout, rival.seconds, lambda: rival)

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
