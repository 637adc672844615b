"""Players' names, which match regardless of case."""

import sqlite3
import unicodedata

PLAYER_BY_KEY = "(SELECT id FROM players WHERE key = ?)"


def storable(text: str) -> str:
    """A command line can hold bytes that are not valid text, and SQLite refuses them."""
    return text.encode("utf-8", "backslashreplace").decode()


def key_of(name: str) -> str:
    words = unicodedata.normalize("NFKC", storable(name)).casefold().split()
    return unicodedata.normalize("NFKC", " ".join(words))


def enrol(connection: sqlite3.Connection, name: str) -> int:
    """The player's id. The spelling first seen is the one kept."""
    key = key_of(name)
    connection.execute(
        "INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)", (key, storable(name))
    )
    return int(connection.execute(f"SELECT {PLAYER_BY_KEY}", (key,)).fetchone()[0])
