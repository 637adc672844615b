"""Players' names, which match regardless of case."""

import sqlite3
import unicodedata
from contextlib import suppress
from pathlib import Path

PLAYER_BY_KEY = "(SELECT id FROM players WHERE key = ?)"


def storable(text: str) -> str:
    """A command line can hold bytes that are not valid text, and SQLite refuses them."""
    return text.encode("utf-8", "backslashreplace").decode()


def key_of(name: str) -> str:
    words = unicodedata.normalize("NFKC", storable(name)).casefold().split()
    return unicodedata.normalize("NFKC", " ".join(words))


def login_name() -> str:
    """Who plays when nobody has chosen a name. It must never leave this machine."""
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "player"


def is_login(name: str) -> bool:
    """Whether that is the name of an account on this machine."""
    with suppress(RuntimeError, ValueError, OSError):
        return key_of(name) == key_of(login_name()) or Path(f"~{name}").expanduser().is_dir()
    return False


def enrol(connection: sqlite3.Connection, name: str, *, chosen: bool = False) -> int:
    """The player's id. The spelling first seen is the one kept, and a name once chosen stays so."""
    key = key_of(name)
    connection.execute(
        "INSERT INTO players (key, name, chosen) VALUES (?, ?, ?)"
        " ON CONFLICT (key) DO UPDATE SET chosen = 1 WHERE excluded.chosen",
        (key, storable(name), chosen),
    )
    return int(connection.execute(f"SELECT {PLAYER_BY_KEY}", (key,)).fetchone()[0])
