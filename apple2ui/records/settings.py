"""Named settings: a flag for this run, else what is stored, else the default."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from apple2ui.records.database import Database
from apple2ui.records.players import storable

Choice = TypeVar("Choice", bound=StrEnum)


class Settings:
    """A stored value that this version does not understand gives way to the default."""

    def __init__(self, database: Database, flags: Mapping[str, str]) -> None:
        self._database = database
        self._values: dict[str, str] = dict(database.read("SELECT name, value FROM settings"))
        self._values.update(flags)

    def text(self, name: str, default: str) -> str:
        return str(self._values.get(name, default))

    def choice(self, name: str, default: Choice) -> Choice:
        return next((o for o in type(default) if o == self._values.get(name)), default)

    def number(self, name: str, allowed: range, default: int) -> int:
        text = self.text(name, "")
        return int(text) if text.isdecimal() and int(text) in allowed else default

    def override(self, name: str, value: object) -> None:
        """For this run only."""
        self._values[name] = str(value)

    def change(self, name: str, value: object) -> None:
        self.override(name, value)
        row = (name, storable(str(value)))
        self._database.write(
            lambda sql: sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", row)
        )
