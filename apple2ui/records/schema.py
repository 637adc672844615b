"""The file's format, as the steps that build it. docs/records.md describes each table."""

import sqlite3
from contextlib import closing

APPLICATION_ID = 0x4D494E45  # "MINE"

# A game with a value of the wrong type, which SQLite lets any column hold.
_MISFIT = """coalesce(finish_order, 1) > 0 AND (
    typeof(seconds) != 'real' OR seconds NOT BETWEEN 0 AND 1e9
    OR coalesce(outcome, 'won') NOT IN ('won', 'lost', 'abandoned')
    OR typeof(player) || typeof(coalesce(finish_order, 0)) || typeof(coalesce(bbbv, 0))
        || typeof(coalesce(bbbv_solved, 0)) || typeof(ranked) || typeof(helped)
        != 'integerintegerintegerintegerintegerinteger'
    OR typeof(game) || typeof(field) || typeof(started) || typeof(outline) || typeof(guarantee)
        != 'texttexttexttexttext')"""

# Step n takes version n to version n + 1. A released step is never edited: add another.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL)""",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            player INTEGER NOT NULL REFERENCES players,
            game TEXT NOT NULL,
            field TEXT NOT NULL,
            started TEXT NOT NULL,
            outcome TEXT,
            finish_order INTEGER UNIQUE,
            seconds REAL NOT NULL DEFAULT 0,
            bbbv INTEGER,
            ranked INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX best_times ON games (field, seconds) WHERE outcome = 'won' AND ranked",
        """CREATE TABLE boards (
            game INTEGER PRIMARY KEY REFERENCES games,
            layout TEXT NOT NULL,
            mines INTEGER NOT NULL,
            seed TEXT,
            scene TEXT NOT NULL)""",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            action TEXT NOT NULL,
            x INTEGER NOT NULL,
            y INTEGER NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (game, number)) WITHOUT ROWID""",
        "CREATE TABLE unfinished (game INTEGER PRIMARY KEY REFERENCES games, owner TEXT)",
        """CREATE TABLE scores (
            month TEXT NOT NULL,
            player INTEGER NOT NULL REFERENCES players,
            points INTEGER NOT NULL,
            PRIMARY KEY (month, player)) WITHOUT ROWID""",
        """CREATE TABLE plays (
            day TEXT NOT NULL,
            player INTEGER NOT NULL REFERENCES players,
            count INTEGER NOT NULL,
            PRIMARY KEY (day, player)) WITHOUT ROWID""",
    ),
    # Version 2 keeps every column, so a version 1 instance that has the file open can go on saving.
    (
        "ALTER TABLE games ADD origin TEXT",
        "ALTER TABLE games ADD outline TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD guarantee TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD first_move TEXT",
        "ALTER TABLE games ADD goal TEXT NOT NULL DEFAULT 'clear'",
        "ALTER TABLE games ADD pays_retraced INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD place TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD helped INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD bbbv_solved INTEGER",
        "ALTER TABLE games ADD token TEXT",
        f"CREATE INDEX misfits ON games (id) WHERE {_MISFIT}",
        "CREATE INDEX undescribed ON games (id) WHERE origin IS NULL",
        # All that the records program adds up is in these indexes, which spare it the table.
        """CREATE INDEX by_category ON games (
            player, game, field, outline, guarantee, finish_order,
            outcome, helped, ranked, seconds, started) WHERE finish_order > 0""",
        """CREATE INDEX by_date ON games (
            player, started, game, field, outline, guarantee, finish_order,
            outcome, ranked, seconds) WHERE finish_order > 0""",
        """CREATE TABLE skills (
            player INTEGER NOT NULL REFERENCES players,
            skill TEXT NOT NULL,
            solved INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            run INTEGER NOT NULL,
            PRIMARY KEY (player, skill)) WITHOUT ROWID""",
        """CREATE TABLE mistakes (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            layout TEXT NOT NULL,
            x INTEGER NOT NULL,
            y INTEGER NOT NULL,
            missed INTEGER NOT NULL DEFAULT 0,
            solved INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (game, number)) WITHOUT ROWID""",
        "CREATE TABLE reviewed (game INTEGER PRIMARY KEY REFERENCES games)",
        "CREATE INDEX by_player ON games (player, finish_order) WHERE finish_order > 0",
    ),
]
VERSION = len(MIGRATIONS)


class NewerVersionError(Exception):
    """The file was written by a later Minefield."""


class MisshapenError(sqlite3.DatabaseError):
    """SQLite can read the file, but it is damaged or some other program's."""


def version_of(connection: sqlite3.Connection) -> int:
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > VERSION:
        raise NewerVersionError
    if (tables or version) and (application != APPLICATION_ID or version < 1):
        raise MisshapenError("it is not a records file")
    return int(version)


def build(connection: sqlite3.Connection, steps: range) -> None:
    for step in steps:
        for statement in MIGRATIONS[step]:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {steps.stop}")


def migrate(connection: sqlite3.Connection) -> None:
    """All steps or none, in one transaction."""
    with connection:
        connection.execute("BEGIN")  # or another instance could migrate between the two looks
        version = version_of(connection)
        _check_shape(connection, version)
        if version == VERSION and not _has_undescribed_games(connection):
            return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another instance may have migrated the file while this one waited.
        build(connection, range(version_of(connection), VERSION))
        if _has_undescribed_games(connection):
            from apple2ui.records.version1 import describe_games

            describe_games(connection)


def misfits(connection: sqlite3.Connection) -> list[int]:
    query = f"SELECT id FROM games INDEXED BY misfits WHERE {_MISFIT}"
    return [game_id for (game_id,) in connection.execute(query)]


def pass_over_misfits(connection: sqlite3.Connection) -> list[int]:
    """They stay in the file, but a negative `finish_order` keeps them out of every list."""
    for game_id in (found := misfits(connection)):
        connection.execute(
            "UPDATE games SET finish_order = -id, ranked = 0 WHERE id = ?", (game_id,)
        )
        connection.execute("DELETE FROM unfinished WHERE game = ?", (game_id,))
    return found


def check_results(connection: sqlite3.Connection) -> None:
    """Not `integrity_check`, which takes many times as long as the statistics themselves."""
    for table in ("games", "players"):
        if connection.execute(f"PRAGMA quick_check({table})").fetchall() != [("ok",)]:
            raise MisshapenError(f"the table {table} is damaged")
    unindexed = connection.execute(f"SELECT id FROM games NOT INDEXED WHERE {_MISFIT}").fetchall()
    if len(unindexed) != len(misfits(connection)):
        raise MisshapenError("a game has changed on the disk")


def _check_shape(connection: sqlite3.Connection, version: int) -> None:
    """One flipped bit can leave a schema that SQLite accepts, but whose columns are not ours."""
    query = "SELECT type, name, tbl_name, sql FROM sqlite_master"
    with closing(sqlite3.connect(":memory:")) as model:
        build(model, range(version))
        if not set(model.execute(query)) <= set(connection.execute(query)):
            raise MisshapenError("its tables are not as they should be")


def _has_undescribed_games(connection: sqlite3.Connection) -> bool:
    """Games that version 1 wrote, before the migration or from a file that it still had open."""
    return bool(connection.execute("SELECT 1 FROM games WHERE origin IS NULL").fetchone())
