"""The file's format, as the steps that build it. docs/records.md describes each table."""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = 0x4D494E45  # "MINE"
CATEGORY = "width, height, mine_count, outline, terms"
"""The columns that hold a game's `Category`."""
_LAST_CREDIBLE_VERSION = 999

# A game with a value of the wrong type, which SQLite lets any column hold.
_VERSION_2_MISFIT = """coalesce(finish_order, 1) > 0 AND (
    typeof(seconds) != 'real' OR seconds NOT BETWEEN 0 AND 1e9
    OR coalesce(outcome, 'won') NOT IN ('won', 'lost', 'abandoned')
    OR typeof(player) || typeof(coalesce(finish_order, 0)) || typeof(coalesce(bbbv, 0))
        || typeof(coalesce(bbbv_solved, 0)) || typeof(ranked) || typeof(helped)
        != 'integerintegerintegerintegerintegerinteger'
    OR typeof(game) || typeof(field) || typeof(started) || typeof(outline) || typeof(guarantee)
        != 'texttexttexttexttext')"""
_MISFIT = f"""{_VERSION_2_MISFIT} OR finish_order > 0 AND (
    typeof(width) || typeof(height) || typeof(mine_count) != 'integerintegerinteger'
    OR terms NOT IN (
        '', 'opening start', 'no-guess', 'easy', 'medium', 'hard', 'daily',
        'seeded', 'given', 'again'))"""
_VERSION_2_INDEXES = ("misfits", "undescribed", "best_times", "by_category", "by_date")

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
        f"CREATE INDEX misfits ON games (id) WHERE {_VERSION_2_MISFIT}",
        "CREATE INDEX undescribed ON games (id) WHERE origin IS NULL",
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
    (
        "ALTER TABLE players ADD chosen INTEGER",
        "ALTER TABLE games ADD width INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD height INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD mine_count INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD terms TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD flagged INTEGER",
        "ALTER TABLE games ADD day TEXT",
        *(f"DROP INDEX {index}" for index in _VERSION_2_INDEXES),
        f"CREATE INDEX misfits ON games (id) WHERE {_MISFIT}",
        f"CREATE INDEX best_times ON games ({CATEGORY}, seconds) WHERE outcome = 'won' AND ranked",
        # All that the statistics add up is in these indexes, which spare them the table.
        f"""CREATE INDEX by_category ON games (
            player, game, {CATEGORY}, finish_order,
            outcome, helped, ranked, seconds, bbbv, bbbv_solved, flagged) WHERE finish_order > 0""",
        f"""CREATE INDEX by_date ON games (
            player, started, game, {CATEGORY}, finish_order,
            outcome, ranked, seconds) WHERE finish_order > 0""",
        """CREATE TABLE chapters (
            player INTEGER NOT NULL REFERENCES players,
            chapter TEXT NOT NULL,
            pages INTEGER NOT NULL,
            PRIMARY KEY (player, chapter)) WITHOUT ROWID""",
        "CREATE INDEX by_day ON games (player, day) WHERE day IS NOT NULL",
        "CREATE INDEX given ON games (player, width, height, mine_count) WHERE terms = 'given'",
        """CREATE INDEX winners ON games (width, height, mine_count, bbbv, seconds)
            WHERE outcome = 'won' AND NOT helped""",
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
    if VERSION < version <= _LAST_CREDIBLE_VERSION:
        raise NewerVersionError
    if (tables or version) and (application != APPLICATION_ID or not 1 <= version <= VERSION):
        raise MisshapenError("it is not a records file")
    return int(version)


def _build(connection: sqlite3.Connection, steps: range) -> None:
    for step in steps:
        for statement in MIGRATIONS[step]:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {steps.stop}")


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)


def empty_records(version: int = VERSION) -> sqlite3.Connection:
    """Records in memory, with nothing in them."""
    connection = in_memory()
    connection.deserialize(_empty_file(version))
    return connection


@cache
def _empty_file(version: int) -> bytes:
    with closing(in_memory()) as connection:
        _build(connection, range(version))
        return connection.serialize()


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to this version: all steps or none, in one transaction."""
    if checked_version(connection) == VERSION:
        return
    from apple2ui.records.file.old_rows import describe_old_rows

    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another instance may have migrated the file while this one waited.
        _build(connection, range(version_of(connection), VERSION))
        describe_old_rows(connection)


def checked_version(connection: sqlite3.Connection) -> int:
    """The file's version, once its tables are known to be that version's."""
    with connection:
        connection.execute("BEGIN")  # or another instance could migrate between the two looks
        version = version_of(connection)
        _check_shape(connection, version)
    return version


def check_types(connection: sqlite3.Connection) -> None:
    """Look for a game with a value of the wrong type. An index makes this instant."""
    if connection.execute(f"SELECT 1 FROM games INDEXED BY misfits WHERE {_MISFIT}").fetchall():
        raise MisshapenError("a game holds a value of the wrong type")


def pass_over_misfits(connection: sqlite3.Connection) -> int:
    """Keep such games out of every list, by a negative `finish_order`, and count them."""
    connection.execute(
        f"DELETE FROM unfinished WHERE game IN (SELECT id FROM games WHERE {_MISFIT})"
    )
    query = f"UPDATE games SET finish_order = -id, ranked = 0 WHERE {_MISFIT}"
    return connection.execute(query).rowcount


def check_pages(connection: sqlite3.Connection, *tables: str) -> None:
    """Have SQLite check some tables and their indexes, or with none the whole file."""
    for argument in [f"({table})" for table in tables] or [""]:
        if connection.execute(f"PRAGMA integrity_check{argument}").fetchall() != [("ok",)]:
            raise MisshapenError("its pages are damaged")


def _check_shape(connection: sqlite3.Connection, version: int) -> None:
    """Refuse columns that are not ours, which one flipped bit can leave in a valid schema."""
    query = "SELECT type, name, tbl_name, sql FROM sqlite_master"
    with closing(empty_records(version)) as model:
        if not set(model.execute(query)) <= set(connection.execute(query)):
            raise MisshapenError("its tables are not as they should be")
