"""This module finds players by name, and adds new ones.

Names are matched by their key, which ignores case and spacing. A name is "chosen" if somebody
picked it, and only then may it be shown to others. Whoever plays without choosing a name is the
"nameless" player, who goes by the login but is the same player on every computer. A renamed
player's "heir" is the player who took over their games (see `ownership`).
"""

import sqlite3
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

PLAYER_BY_KEY = "(SELECT id FROM players WHERE key = ?)"
NOBODY = "Nobody"
"""This player owns the replays that name no player, until somebody claims them."""
UNNAMED = "Unnamed"
"""The nameless player is called this if somebody has chosen the login as their name."""
_PLAY_AS_UNLESS_SET = """INSERT INTO settings VALUES ('player', ?)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE value = ''"""


def storable(text: str) -> str:
    """Escape any bytes that are not valid text, as a command line can hold. SQLite refuses them."""
    return text.encode("utf-8", "backslashreplace").decode()


def key_of(name: str) -> str:
    """Return the form of a name that is used for matching, which ignores case and spacing."""
    words = unicodedata.normalize("NFKC", storable(name)).casefold().split()
    return unicodedata.normalize("NFKC", " ".join(words))


def login_name() -> str:
    """Return the user's login, which names a player who has chosen no name."""
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "player"


def is_login(name: str) -> bool:
    """Say whether a name is that of an account on this machine."""
    with suppress(RuntimeError, ValueError, OSError):
        return key_of(name) == key_of(login_name()) or Path(f"~{name}").expanduser().is_dir()
    return False


def nameless_player(sql: sqlite3.Connection) -> str:
    """Return the name of the nameless player, who stays the same even if the login changes."""
    login = login_name()
    # Logins that shared a folder before version 4 each have a player of their own.
    query = (
        "SELECT CAST(name AS TEXT) FROM players WHERE nameless OR (key = ? AND NOT chosen)"
        " ORDER BY nameless LIMIT 1"
    )
    return next((name for (name,) in sql.execute(query, (key_of(login),)).fetchall()), login)


def id_of_player(sql: sqlite3.Connection, name: str) -> int | None:
    found: int | None = sql.execute(f"SELECT {PLAYER_BY_KEY}", (key_of(name),)).fetchone()[0]
    return found


def name_of_player(sql: sqlite3.Connection, name: str) -> str:
    """Return a name as the records spell it, or unchanged if they lack that player."""
    found = sql.execute("SELECT CAST(name AS TEXT) FROM players WHERE key = ?", (key_of(name),))
    return next((spelt for (spelt,) in found.fetchall()), name)


def enrol(sql: sqlite3.Connection, name: str, *, chosen: bool = False) -> int:
    """Add a player if they are new, and return their id.

    The spelling first seen is the one kept, and a name once chosen stays chosen. The login, if it
    was not chosen, becomes the nameless player unless there is one already.
    """
    login = key_of(login_name())
    is_new_login = key_of(name) == login and not id_of_player(sql, name)
    if is_new_login and not chosen:
        name = nameless_player(sql)  # a file put in place since may call them something else
    player = {"key": key_of(name), "name": storable(name), "chosen": chosen}
    sql.execute(
        "INSERT INTO players (key, name, chosen) VALUES (:key, :name, :chosen)"
        " ON CONFLICT (key) DO UPDATE SET chosen = 1, nameless = 0 WHERE excluded.chosen",
        player,
    )
    if player["key"] == login:
        sql.execute(
            "UPDATE players SET nameless = 1 WHERE key = :key AND NOT coalesce(chosen, 0)"
            " AND NOT EXISTS (SELECT 1 FROM players WHERE nameless)",
            player,
        )
    return int(sql.execute(f"SELECT {PLAYER_BY_KEY}", (player["key"],)).fetchone()[0])


def enrol_active(sql: sqlite3.Connection, name: str) -> int:
    """Enrol somebody who is playing now. If they had been renamed, the old name is in use again."""
    player = enrol(sql, name)
    query = "UPDATE players SET heir = NULL, heir_at = heir_at + 1 WHERE id = ? AND heir"
    sql.execute(query, (player,))
    return player


def counterpart(sql: sqlite3.Connection, name: str, *, chosen: bool, nameless: bool) -> str:
    """Return the name that these records use for a player who comes from other records.

    The nameless players of both are the same person. A player who chose a name is somebody else,
    even if our nameless player goes by that name. Our nameless player is then renamed "Unnamed", so
    that every computer ends up with the same players.
    """
    our_nameless = nameless_player(sql)
    query = "SELECT chosen IS 1, nameless FROM players WHERE key = ?"
    namesake = sql.execute(query, (key_of(name),)).fetchall()
    is_name_of_our_nameless = namesake == [(False, True)]
    is_login_with_own_player = namesake == [(False, False)]
    if chosen and is_name_of_our_nameless:
        _call_the_nameless_unnamed(sql)
    if not nameless or is_login_with_own_player:
        return name
    is_our_login_chosen = sql.execute(query, (key_of(our_nameless),)).fetchall() == [(True, False)]
    if is_our_login_chosen:
        # The user has been playing as that player by default, and must go on doing so.
        sql.execute(_PLAY_AS_UNLESS_SET, (our_nameless,))
        return _call_the_nameless_unnamed(sql)
    return our_nameless


def _call_the_nameless_unnamed(sql: sqlite3.Connection) -> str:
    """Call the nameless player Unnamed, with a number if need be, and return that name."""
    names = (f"{UNNAMED} {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if not id_of_player(sql, name))
    values = (key_of(name), name)
    if not sql.execute("UPDATE players SET key = ?, name = ? WHERE nameless", values).rowcount:
        sql.execute("INSERT INTO players (key, name, chosen, nameless) VALUES (?, ?, 0, 1)", values)
    return name


def renamed_players(sql: sqlite3.Connection) -> list[tuple[str, str, int]]:
    """Return the new key, the name and the id of each player renamed by editing the file."""
    players = sql.execute("SELECT id, key, CAST(name AS TEXT) FROM players").fetchall()
    taken = {key for _, key, _ in players}
    return [
        (key_of(name), name, player) for player, _, name in players if key_of(name) not in taken
    ]
