"""What every program is given."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.machine.computer import Machine
from apple2ui.play.declaration import Declaration
from apple2ui.play.settings import COACH, FIRST_MOVE, guarantee_asked, player_name
from apple2ui.records.file.database import Database
from apple2ui.records.games import GameStore
from apple2ui.ui.stack import ScreenStack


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
        machine.boot(self.stack)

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

    def launch(self, program: str) -> None:
        """Run a program from the disk, over whatever is open."""
        app = self.catalog[program].open(self)
        if program in self.own_files:
            app.open_file(*self.own_files[program])
        self.stack.launch(app)

    def close(self) -> None:
        self.machine.power_off()
        self.games.lock.release()
        self.database.close()
