"""What every program is given."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Category, Field
from apple2ui.machine.computer import Machine
from apple2ui.play.catalog import Declaration
from apple2ui.play.settings import COACH, FIRST_MOVE, guarantee_asked, player_name
from apple2ui.records import results
from apple2ui.records.file.database import Database
from apple2ui.records.games import GameStore
from apple2ui.ui.router import Router
from apple2ui.ui.screen import ScreenStack


class Context:
    """The machine and its screens, the records, the player's choices and the disk's catalog."""

    def __init__(
        self,
        machine: Machine,
        database: Database,
        catalog: Sequence[Declaration],
        *,
        calendar: Callable[[], datetime],
        fresh_seed: Callable[[], int],
        seed: int | None = None,
    ) -> None:
        self.machine = machine
        self.settings = machine.settings
        self.stack = ScreenStack(machine)
        self.router = Router(self.stack)
        self.database = database
        self.games = GameStore(database, calendar)
        self.catalog = {declaration.name: declaration for declaration in catalog}
        self.own_files: dict[str, tuple[str, str]] = {}
        """For a program, the text and the name of the file that the player gave it."""
        self.saving_folder: Callable[[], Path | None] = lambda: None
        """Where a file that the player saves should go, if anywhere."""
        self.calendar = calendar
        self._fresh_seed = fresh_seed
        self.seed = seed
        """The seed that the player chose for every field, if any."""
        machine.boot(self.router)

    @property
    def player(self) -> str:
        return player_name(self.settings)

    @property
    def coach(self) -> bool:
        return bool(self.settings[COACH])

    def with_help(self, field: Field) -> Field:
        """The field as it would be laid now, with the help that the settings ask for."""
        guarantee = guarantee_asked(self.settings)
        return field._replace(first_move=self.settings[FIRST_MOVE], guarantee=guarantee)

    def dice(self, seed: int | None) -> Dice:
        return Dice(self._fresh_seed() if seed is None else seed)

    def best_times(
        self, program: str, category: Category, limit: int, player: str | None = None
    ) -> list[results.BestTime]:
        """The fastest wins in a program, and in every other that shares its records."""
        group = self.catalog[program].record_group
        programs = [name for name, other in self.catalog.items() if other.record_group == group]
        return results.best_times(self.database, programs, category, limit, player)

    def close(self) -> None:
        self.machine.power_off()
        self.games.lock.release()
        self.database.close()
