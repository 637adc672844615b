"""Players' names, which match regardless of case, and the player who never chose one."""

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
    """What a player who has chosen no name is called at home. It is never shown to others."""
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


def nameless_player(sql: sqlite3.Connection) -> str:
    """Who plays when nobody has chosen a name: the same player, whatever the login is now."""
    login = login_name()
    # Logins that shared a folder before version 4 each have a player of their own.
    query = (
        "SELECT CAST(name AS TEXT) FROM players WHERE nameless OR key = ? AND NOT chosen"
        " ORDER BY nameless LIMIT 1"
    )
    return next((name for (name,) in sql.execute(query, (key_of(login),)).fetchall()), login)


def enrol(sql: sqlite3.Connection, name: str, *, chosen: bool = False) -> int:
    """The player's id. The spelling first seen is the one kept, and a name once chosen stays so."""
    if not chosen and key_of(name) == key_of(login_name()):
        name = nameless_player(sql)  # the file may have been replaced since they were named
    key = key_of(name)
    sql.execute(
        "INSERT INTO players (key, name, chosen) VALUES (?, ?, ?)"
        " ON CONFLICT (key) DO UPDATE SET chosen = 1 WHERE excluded.chosen",
        (key, storable(name), chosen),
    )
    if not chosen and key == key_of(login_name()):
        sql.execute(
            "UPDATE players SET nameless = 1"
            " WHERE key = ? AND NOT EXISTS (SELECT 1 FROM players WHERE nameless)",
            (key,),
        )
    return int(sql.execute(f"SELECT {PLAYER_BY_KEY}", (key,)).fetchone()[0])


def renamed_players(sql: sqlite3.Connection) -> list[tuple[str, str, int]]:
    """The new key, the name and the id of each player whom the user has renamed in the file."""
    players = sql.execute("SELECT id, key, CAST(name AS TEXT) FROM players").fetchall()
    taken = {key for _, key, _ in players}
    return [
        (key_of(name), name, player) for player, _, name in players if key_of(name) not in taken
    ]
