"""This module keeps the settings in the records file."""

from apple2ui.records.file.database import Database
from apple2ui.records.players import storable
from apple2ui.settings import Settings


def stored_settings(database: Database) -> Settings:
    """Return settings that start from what is stored, and that store each change at once."""

    def store(name: str, text: str) -> None:
        row = (name, storable(text))
        database.write(
            lambda sql: sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", row),
            subject=name,
        )

    return Settings(dict(database.read("SELECT name, CAST(value AS TEXT) FROM settings")), store)
