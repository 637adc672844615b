"""Players' names, which match regardless of case, and the player who never chose one."""

import sqlite3
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

PLAYER_BY_KEY = "(SELECT id FROM players WHERE key = ?)"
NOBODY = "Nobody"
"""Who has the replays that name no player, until somebody claims them."""
UNNAMED = "Unnamed"
"""What the nameless player is called, if somebody has chosen the login as their name."""
_PLAY_AS_UNLESS_SET = """INSERT INTO settings VALUES ('player', ?)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE value = ''"""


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


def id_of_player(sql: sqlite3.Connection, name: str) -> int | None:
    found: int | None = sql.execute(f"SELECT {PLAYER_BY_KEY}", (key_of(name),)).fetchone()[0]
    return found


def name_of_player(sql: sqlite3.Connection, name: str) -> str:
    """A name as the records spell it."""
    found = sql.execute("SELECT CAST(name AS TEXT) FROM players WHERE key = ?", (key_of(name),))
    return next((spelt for (spelt,) in found.fetchall()), name)


def enrol(sql: sqlite3.Connection, name: str, *, chosen: bool = False) -> int:
    """The player's id. The spelling first seen is the one kept, and a name once chosen stays so."""
    is_new_login = key_of(name) == key_of(login_name()) and not id_of_player(sql, name)
    if is_new_login and not chosen:
        name = nameless_player(sql)  # the file may have been replaced since they were named
    player = {"key": key_of(name), "name": storable(name), "chosen": chosen}
    sql.execute(
        "INSERT INTO players (key, name, chosen) VALUES (:key, :name, :chosen)"
        " ON CONFLICT (key) DO UPDATE SET chosen = 1, nameless = 0 WHERE excluded.chosen",
        player,
    )
    if player["key"] == key_of(login_name()):
        sql.execute(
            "UPDATE players SET nameless = 1 WHERE key = :key AND NOT coalesce(chosen, 0)"
            " AND NOT EXISTS (SELECT 1 FROM players WHERE nameless)",
            player,
        )
    return int(sql.execute(f"SELECT {PLAYER_BY_KEY}", (player["key"],)).fetchone()[0])


def enrol_active(sql: sqlite3.Connection, name: str) -> int:
    """The id of somebody who is playing here now. If that name was given up, it is in use again."""
    player = enrol(sql, name)
    query = "UPDATE players SET heir = NULL, heir_at = heir_at + 1 WHERE id = ? AND heir"
    sql.execute(query, (player,))
    return player


def counterpart(sql: sqlite3.Connection, name: str, *, chosen: bool, nameless: bool) -> str:
    """What these records call a player of other records.

    The nameless players of both are one. If a chosen name is the login here too, that is somebody
    else, and the nameless player gives way: every computer must come to the same players.
    """
    own = nameless_player(sql)
    query = "SELECT chosen IS 1, nameless FROM players WHERE key = ?"
    namesake = sql.execute(query, (key_of(name),)).fetchall()
    if chosen and namesake == [(False, True)]:
        _call_the_nameless_unnamed(sql)
    if not nameless or namesake == [(False, False)]:  # a login that has long had its own player
        return name
    if sql.execute(query, (key_of(own),)).fetchall() == [(True, False)]:
        # Whoever plays here has been that player without asking to be, and must stay so.
        sql.execute(_PLAY_AS_UNLESS_SET, (own,))
        return _call_the_nameless_unnamed(sql)
    return own


def _call_the_nameless_unnamed(sql: sqlite3.Connection) -> str:
    names = (f"{UNNAMED} {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if not id_of_player(sql, name))
    values = (key_of(name), name)
    if not sql.execute("UPDATE players SET key = ?, name = ? WHERE nameless", values).rowcount:
        sql.execute("INSERT INTO players (key, name, chosen, nameless) VALUES (?, ?, 0, 1)", values)
    return name


def renamed_players(sql: sqlite3.Connection) -> list[tuple[str, str, int]]:
    """The new key, the name and the id of each player whom the user has renamed in the file."""
    players = sql.execute("SELECT id, key, CAST(name AS TEXT) FROM players").fetchall()
    taken = {key for _, key, _ in players}
    return [
        (key_of(name), name, player) for player, _, name in players if key_of(name) not in taken
    ]
