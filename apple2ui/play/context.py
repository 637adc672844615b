"""Every program is given a `Context`, through which it reaches all that the programs share."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Category, Field
from apple2ui.engine.layout import Layout
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError, MinefieldError
from apple2ui.machine.computer import Machine
from apple2ui.play.catalog import Declaration
from apple2ui.play.settings import COACH, FIRST_MOVE, PLAYER, guarantee_asked
from apple2ui.records import days, results, rivals
from apple2ui.records.file.database import Database
from apple2ui.records.games import GameStore
from apple2ui.records.players import key_of
from apple2ui.records.saved import SavedGame
from apple2ui.ui.router import Router
from apple2ui.ui.screen import ScreenStack

if TYPE_CHECKING:
    from apple2ui.engine.formats.text_fields import SeenPosition


class Context:
    """A context holds the machine, its screens, the records, the settings and the catalogue.

    Making one boots the machine.
    """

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
        """This maps a program to the text and the name of the file that the player gave it."""
        self.last_position: SeenPosition | None = None
        """The position editor keeps its position here, for when it is opened again."""
        self.saving_folder: Callable[[], Path] = _nowhere
        """This returns the folder for a file that the player saves."""
        self.page_address = ""
        """In a browser, this is the address at which a friend can play too."""
        self.nameless_player = results.nameless(database)
        """A player who has chosen no name goes by this one. Importing games can change it."""
        self.calendar = calendar
        self._fresh_seed = fresh_seed
        self.seed = seed
        """If the player chose a seed, every field is laid from it."""
        self._guests: dict[str, Rival] = {}
        """This holds the rivals invited in this run, by the fingerprint of their mines.

        They are kept here because the records do not keep a rival's pace.
        """
        machine.boot(self.router)

    @property
    def player(self) -> str:
        return self.settings[PLAYER] or self.nameless_player

    @property
    def today(self) -> date:
        return self.calendar().date()

    @property
    def home(self) -> str:
        """Return the name of the program that has the field of the day."""
        return next(name for name, game in self.catalog.items() if game.is_home)

    @property
    def teacher(self) -> str:
        return next(name for name, game in self.catalog.items() if game.is_teacher)

    @property
    def coach(self) -> bool:
        return bool(self.settings[COACH])

    def with_help(self, field: Field) -> Field:
        """Return the field with the first-move rule and guarantee that the settings ask for.

        A field that keeps its own guarantee takes only the first-move rule.
        """
        guarantee = field.guarantee if field.keeps_guarantee else guarantee_asked(self.settings)
        return field._replace(first_move=self.settings[FIRST_MOVE], guarantee=guarantee)

    def dice(self, seed: int | None) -> Dice:
        return Dice(self._fresh_seed() if seed is None else seed)

    def title_of(self, program: str) -> str:
        """Return the name to show for a program, even one that is no longer on the disk."""
        return (program in self.catalog and self.catalog[program].title) or program.capitalize()

    def sharers(self, program: str) -> tuple[str, ...]:
        """Return the names of a program and of every other that shares its best times."""
        groups = {name: game.record_group for name, game in self.catalog.items()}
        sharers = (name for name, group in groups.items() if group == groups.get(program))
        return tuple(sharers) or (program,)

    def best_times(
        self, program: str, category: Category, limit: int, player: str | None = None
    ) -> list[results.BestTime]:
        return results.best_times(self.database, self.sharers(program), category, limit, player)

    def last_game(self) -> SavedGame | None:
        last = self.games.last_finished(self.player)
        return self.games.load(last) if last else None

    def day_of(self, layout: Layout, claimed: date | None = None) -> date | None:
        """Return the day whose daily field has these mines, if there is one."""
        from apple2ui.engine.solver.generation import daily  # imported late, for a quick launch

        known = claimed or days.day_played_on(self.database, layout)
        return daily.day_of(layout, self.today, known)

    def day_at_stake(self, layout: Layout) -> date | None:
        """Return the day whose try the player would lose by seeing these mines, if any."""
        day = self.day_of(layout)
        tries = days.first_tries(self.database, self.player) if day else {}
        return day if day and days.is_open(tries.get(day)) else None

    def recognised(self, layout: Layout, claimed: date | None = None) -> Field:
        """Turn mines from outside into a field, whose `day` is set if it is a daily field.

        Raise `InputError` if that day has not come yet.
        """
        day = self.day_of(layout, claimed)
        if day and day > self.today:
            raise InputError(f"this is the field of {day}, which has not come yet here")
        return Field.given(layout)._replace(day=day)

    def invite(self, rival: Rival, layout: Layout) -> None:
        """Record a rival, whose time is then raced whenever these mines are played."""
        self._guests[layout.fingerprint] = rival
        rivals.keep(self.database, layout, rival, self.calendar())

    def rival_on(self, layout: Layout, player: str) -> Rival | None:
        """Return the rival invited to race on these mines, or else their fastest winner."""
        if layout.opened:
            return None
        if rival := self._guests.get(layout.fingerprint) or rivals.invited_on(
            self.database, layout
        ):
            return rival
        fastest = rivals.fastest_win(self.database, layout)
        if not (won := fastest and self.games.load(fastest)):
            return None
        return Rival.of(won, "your best" if key_of(won.player) == key_of(player) else won.player)

    def close(self) -> None:
        self.machine.power_off()
        self.games.close()
        self.database.close()


def _nowhere() -> Path:
    raise MinefieldError("a script saves nothing without --data-dir")
