"""What every program is given: the machine, the records and the player's choices."""

from collections.abc import Callable
from datetime import datetime

from apple2ui.engine.dice import Dice
from apple2ui.engine.layout import FirstMove
from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import Toggle
from apple2ui.records.database import Database
from apple2ui.records.games import GameStore
from apple2ui.records.settings import Settings


class Context:
    def __init__(
        self,
        machine: Machine,
        database: Database,
        settings: Settings,
        *,
        user: str,
        calendar: Callable[[], datetime],
        fresh_seed: Callable[[], int],
        seed: int | None = None,
    ) -> None:
        self.machine = machine
        self.database = database
        self.settings = settings
        self.games = GameStore(database, calendar)
        self.calendar = calendar
        self._fresh_seed = fresh_seed
        self.seed = seed
        """The seed that the player chose for every field, if any."""
        self._user = user

    @property
    def player(self) -> str:
        return self.settings.text("player", self._user)

    @property
    def first_move(self) -> FirstMove:
        return self.settings.choice("first_move", FirstMove.SAFE)

    @property
    def no_guess(self) -> bool:
        return bool(self.settings.choice("no_guess", Toggle.OFF))

    @property
    def coach(self) -> bool:
        return bool(self.settings.choice("coach", Toggle.OFF))

    def dice(self, seed: int | None) -> Dice:
        return Dice(self._fresh_seed() if seed is None else seed)

    def close(self) -> None:
        self.machine.power_off()
        self.games.presence.withdraw()
        self.database.close()
