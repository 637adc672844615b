"""This module defines the file's format, as the steps that build it.

docs/records.md describes each table. SQLite lets any column hold a value of any type, and a user
may edit the file. So a finished game is "listed" if all its values can be used, and is a "misfit"
if they cannot. Statistics and lists read only the listed games.
"""

import sqlite3
from functools import cache

APPLICATION_ID = 0x4D494E45  # "MINE"
CATEGORY = "width, height, mine_count, outline, terms"
"""The columns that hold a game's `Category`."""

# These are the conditions for a misfit that versions 2 and 3 used. Released steps include them.
_VERSION_2_MISFIT = """coalesce(finish_order, 1) > 0 AND (
    typeof(seconds) != 'real' OR seconds NOT BETWEEN 0 AND 1e9
    OR coalesce(outcome, 'won') NOT IN ('won', 'lost', 'abandoned')
    OR typeof(player) || typeof(coalesce(finish_order, 0)) || typeof(coalesce(bbbv, 0))
        || typeof(coalesce(bbbv_solved, 0)) || typeof(ranked) || typeof(helped)
        != 'integerintegerintegerintegerintegerinteger'
    OR typeof(game) || typeof(field) || typeof(started) || typeof(outline) || typeof(guarantee)
        != 'texttexttexttexttext')"""
_VERSION_3_MISFIT = f"""{_VERSION_2_MISFIT} OR finish_order > 0 AND (
    typeof(width) || typeof(height) || typeof(mine_count) != 'integerintegerinteger'
    OR terms NOT IN (
        '', 'opening start', 'no-guess', 'easy', 'medium', 'hard', 'daily',
        'seeded', 'given', 'again'))"""
_VERSION_2_INDEXES = ("misfits", "undescribed", "best_times", "by_category", "by_date")
_VERSION_3_INDEXES = (
    "misfits", "best_times", "by_category", "by_date", "by_player", "given", "winners"
)  # fmt: skip


def _all_of_type(kind: str, *columns: str) -> str:
    return " AND ".join(f"typeof({column}) = '{kind}'" for column in columns)


# SQLite works out the column `listed` from this condition. A released step includes it.
_LISTED = f"""finish_order > 0 AND seconds BETWEEN 0 AND 1e9
    AND outcome IN ('won', 'lost', 'abandoned')
    AND terms IN ('', 'opening start', 'no-guess', 'easy', 'medium', 'hard', 'daily',
        'seeded', 'given', 'again')
    AND {_all_of_type("text", "game", "field", "started", "outline", "imported")}
    AND {_all_of_type("integer", "player", "finish_order", "ranked", "helped", "points")}
    AND {_all_of_type("integer", "width", "height", "mine_count")}
    AND {_all_of_type("integer", "coalesce(bbbv, 0)", "coalesce(bbbv_solved, 0)")}
    AND {_all_of_type("integer", "coalesce(clicks, 0)")}"""
MISFIT = "finish_order > 0 AND listed IS NOT 1"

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
        f"CREATE INDEX misfits ON games (id) WHERE {_VERSION_3_MISFIT}",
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
    (
        "CREATE TABLE last_write (id INTEGER PRIMARY KEY, stamp TEXT, previous TEXT)",
        "ALTER TABLE players ADD nameless INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD identity TEXT",
        "ALTER TABLE games ADD fingerprint TEXT",
        "ALTER TABLE games ADD ended TEXT",
        "ALTER TABLE games ADD paused INTEGER",
        "ALTER TABLE games ADD clicks INTEGER",
        "ALTER TABLE reviewed ADD appraisal TEXT",
        """CREATE TABLE sights (
            player INTEGER NOT NULL REFERENCES players,
            fingerprint TEXT NOT NULL,
            day TEXT,
            at INTEGER NOT NULL,
            PRIMARY KEY (player, fingerprint)) WITHOUT ROWID""",
        """CREATE TABLE rivals (
            fingerprint TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            seconds REAL NOT NULL,
            paused INTEGER NOT NULL,
            layout TEXT NOT NULL,
            at INTEGER NOT NULL) WITHOUT ROWID""",
        "ALTER TABLE games ADD points INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD imported TEXT NOT NULL DEFAULT ''",
        f"ALTER TABLE games ADD listed INTEGER AS ({_LISTED})",
        *(f"DROP INDEX {index}" for index in _VERSION_3_INDEXES),
        "CREATE UNIQUE INDEX by_identity ON games (identity)",
        "CREATE INDEX by_token ON games (token)",
        "CREATE INDEX by_mines ON games (fingerprint, player, terms)",
        "CREATE INDEX replays ON games (fingerprint, outcome) WHERE imported != ''",
        f"CREATE INDEX misfits ON games (id) WHERE {MISFIT}",
        "CREATE INDEX by_player ON games (player, finish_order) WHERE listed",
        f"""CREATE INDEX best_times ON games ({CATEGORY}, seconds)
            WHERE listed AND outcome = 'won' AND ranked""",
        f"""CREATE INDEX by_category ON games (
            player, game, {CATEGORY}, finish_order, imported,
            outcome, helped, ranked, seconds, bbbv, bbbv_solved, flagged) WHERE listed""",
        f"""CREATE INDEX by_date ON games (
            player, started, game, {CATEGORY}, finish_order, imported,
            outcome, ranked, seconds) WHERE listed""",
    ),
    (
        "ALTER TABLE players ADD heir INTEGER REFERENCES players",
        "ALTER TABLE players ADD heir_at INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD given_at INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD played_terms TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD worth TEXT",
        "DROP INDEX by_mines",
        "CREATE INDEX by_mines ON games (fingerprint, player, finish_order)",
    ),
]
VERSION = len(MIGRATIONS)


class NewerVersionError(Exception):
    """The file was written by a later Minefield."""


class MisshapenError(sqlite3.DatabaseError):
    """SQLite can read the file, but it is damaged or some other program's."""


def version_of(sql: sqlite3.Connection) -> int:
    """Return the version of a file's format, which is 0 for an empty file.

    Raise an error if the file is another program's, or a later Minefield's.
    """
    version, application, tables = sql.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if (tables or version) and (application != APPLICATION_ID or version < 1):
        raise MisshapenError("it is not a records file")
    if version > VERSION:
        raise NewerVersionError
    return int(version)


def build(sql: sqlite3.Connection, versions: range) -> None:
    """Run the migration steps in that range, which leaves the tables at version `versions.stop`."""
    for version in versions:
        for statement in MIGRATIONS[version]:
            sql.execute(statement)
    sql.execute(f"PRAGMA user_version = {versions.stop}")


@cache
def model(version: int) -> sqlite3.Connection:
    """Return empty records of that version, to copy or compare with. Callers share the result."""
    sql = sqlite3.connect(":memory:", isolation_level=None)
    build(sql, range(version))
    return sql


def check(sql: sqlite3.Connection, pragma: str = "quick_check") -> None:
    """Have SQLite look for damage."""
    if sql.execute(f"PRAGMA {pragma}").fetchall() != [("ok",)]:
        raise MisshapenError("its pages are damaged")


def check_whole(sql: sqlite3.Connection) -> None:
    """Look for damage in the pages and indexes, and check that no table or column is missing."""
    check(sql, "integrity_check")
    query = (
        "SELECT part.name, column.name FROM sqlite_master AS part"
        " LEFT JOIN pragma_table_info(part.name) AS column"
    )
    if not set(model(version_of(sql)).execute(query)) <= set(sql.execute(query)):
        raise MisshapenError("its tables are not as they should be")
