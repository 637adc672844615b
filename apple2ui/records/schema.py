"""The file's format, as the steps that build it. docs/records.md describes each table."""

import sqlite3

APPLICATION_ID = 0x4D494E45  # "MINE"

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


class ForeignFileError(sqlite3.DatabaseError):
    """A database, but some other program's."""


def version_of(connection: sqlite3.Connection) -> int:
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > VERSION:
        raise NewerVersionError
    if tables and application != APPLICATION_ID:
        raise ForeignFileError
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    """All steps or none, in one transaction."""
    if version_of(connection) == VERSION and not _has_undescribed_games(connection):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another instance may have migrated the file while this one waited.
        for step in MIGRATIONS[version_of(connection) :]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
        if _has_undescribed_games(connection):
            from apple2ui.records.version1 import describe_games

            describe_games(connection)


def _has_undescribed_games(connection: sqlite3.Connection) -> bool:
    """Games that version 1 wrote, before the migration or from a file that it still had open."""
    return bool(connection.execute("SELECT 1 FROM games WHERE origin IS NULL").fetchone())
