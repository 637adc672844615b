"""This module brings an earlier version's file up to date.

The steps in `schema` add the new tables and columns. The code here then fills in the values that
the earlier version did not store.
"""

import sqlite3
from contextlib import suppress
from itertools import takewhile

from apple2ui.engine import judge
from apple2ui.engine.field import Origin
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.game import Game, Goal, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.records import rows
from apple2ui.records.file import schema
from apple2ui.records.file.connections import transaction
from apple2ui.records.file.version_4 import from_version_4
from apple2ui.records.players import is_login, key_of, login_name
from apple2ui.records.record import NONSENSE, digest, identity_for, token_for
from apple2ui.records.saved import saved_game

# Version 1 came with these shapes. Each value is the fingerprint of the shape's outline.
_BUILT_IN = {
    "castle": "e334f73e",
    "pyramid": "fedd785d",
    "bat": "be10ba37",
    "apple": "b85bd72e",
    "heart": "70397386",
    "rocket": "828f4982",
    "fish": "49ee1fe0",
    "skull": "05e5d323",
    "ship": "cc15be66",
    "tree": "c53ba49d",
    "star": "c511f539",
    "mushroom": "937f591b",
    "floppy": "fd7acdbb",
    "butterfly": "78dcc0cb",
    "crown": "a8521680",
}

_SCENE = "coalesce((SELECT scene FROM boards WHERE boards.game = games.id), '')"
_FROM_VERSION_1_LABELS = (
    "UPDATE games SET helped = 1 WHERE NOT ranked"
    " AND EXISTS (SELECT 1 FROM moves WHERE moves.game = games.id AND action IN ('h', 'u'))",
    "UPDATE games SET ranked = 0 WHERE outcome = 'won' AND seconds = 0",
    f"UPDATE games SET goal = 'cross', pays_retraced = {_SCENE} = 'score retraced'"
    " WHERE game = 'crossing'",
    f"UPDATE games SET place = {_SCENE} WHERE game = 'lessons'",
    "UPDATE games SET goal = 'clear or mark' WHERE game = 'shapes'",
)
_ORIGINS = """UPDATE games SET origin = CASE
    WHEN game = 'crossing' THEN 'crossing'
    WHEN game = 'shapes' THEN 'own shape'
    WHEN field LIKE 'board %' THEN 'given'
    ELSE 'size' END"""

_FROM_VERSION_2_COLUMNS = (
    """UPDATE games SET terms = CASE
        WHEN origin = 'given' THEN 'given'
        WHEN guarantee != 'again'
            AND (SELECT seed FROM boards WHERE boards.game = id) IS NOT NULL THEN 'seeded'
        WHEN guarantee != '' THEN guarantee
        WHEN first_move = 'open' THEN 'opening start'
        ELSE '' END""",
    # A layout has a line for each row, all of one length, so its text gives the field's size.
    """UPDATE games SET (width, height, mine_count) = (
        SELECT instr(layout || char(10), char(10)) - 1,
            (length(layout) + 1) / instr(layout || char(10), char(10)), mines
        FROM boards WHERE boards.game = id)
        WHERE id IN (SELECT game FROM boards)""",
    # A game whose board was lost to damage takes the size of another with the same name.
    """UPDATE games SET (width, height, mine_count) = (
        SELECT width, height, mine_count FROM games AS other
        WHERE other.field = games.field AND other.outline = games.outline
        ORDER BY other.width DESC LIMIT 1)
        WHERE width = 0""",
    "UPDATE games SET outline = field WHERE width = 0",
    """UPDATE games SET flagged = EXISTS (
        SELECT 1 FROM moves WHERE moves.game = id AND action = 'm')""",
)
# Before version 4, `finish_order` was a count. It becomes the microsecond at which the game ended,
# raised where need be to keep the old order. A start that cannot be read, or is before 2001, is
# taken as 1e9 seconds after 1970.
_ORDER_BY_THE_CLOCK = """UPDATE games SET finish_order = timed.place FROM (
    SELECT id, finish_order + max(ended - finish_order) OVER (ORDER BY finish_order) AS place
    FROM (SELECT id, finish_order, CAST(
            1e6 * max(coalesce(strftime('%s', started) + seconds, 0), 1e9) AS INTEGER) AS ended
        FROM games WHERE listed)) AS timed
    WHERE games.id = timed.id"""


def migrate(sql: sqlite3.Connection) -> None:
    """Bring a file up to date in one transaction, so that a failure changes nothing."""
    with transaction(sql):
        # Another instance may have migrated the file while this one waited.
        version = schema.version_of(sql)
        if version < schema.VERSION:
            schema.build(sql, range(version, schema.VERSION))
        if 0 < version < 2:
            _describe_version_1_games(sql)
        if 0 < version < 3:
            for statement in _FROM_VERSION_2_COLUMNS:
                sql.execute(statement)
            _find_chosen_names(sql)
        if 0 < version < 5:
            sql.execute("UPDATE games SET played_terms = terms")
        if 0 < version < 4:
            _find_nameless_player(sql, version)
            sql.execute(_ORDER_BY_THE_CLOCK)
            for batch in rows.batches_of_ids(sql):
                for game_id in batch:
                    _identify(sql, game_id)
        if 0 < version < 5:
            from_version_4(sql)


def _identify(sql: sqlite3.Connection, game_id: int) -> None:
    """Give an old game its token, identity, fingerprint and points (see `GameRecord`).

    They are worked out from what is stored, never drawn at random, so two copies of an old file
    agree.
    """
    stored = rows.read(sql, game_id)
    assert stored
    # Version 1 gave a game no token, so the player's key stands in for one.
    query = "SELECT key FROM games JOIN players ON players.id = player WHERE games.id = ?"
    own_mark = stored.token or sql.execute(query, (game_id,)).fetchall()
    identity = token = token_for(str(stored.started), digest(game_id, own_mark))
    if stored.outcome and stored.moves:
        # A loss may have been taken back in only one copy, so moves from the undo on do not count.
        moves = takewhile(lambda move: move[0] != Action.UNDO, stored.moves)
        identity = identity_for(token, moves)
    fingerprint, points = None, 0
    with suppress(*NONSENSE):
        saved = saved_game(stored, game_id, stored.circumstances)
        if saved.layout and (saved.outcome or saved.at_end().started):
            fingerprint = saved.layout.fingerprint
        if saved.field.rules.goal is Goal.CROSS:
            points = judge.points(saved.worth, saved.at_end())
    sql.execute(
        "UPDATE games SET token = ?, identity = ?, fingerprint = ?, points = ? WHERE id = ?",
        (token, identity, fingerprint, points, game_id),
    )


def _find_nameless_player(sql: sqlite3.Connection, version: int) -> None:
    """Mark the player who stands for whoever has chosen no name.

    That is the player with this login's name, or else the latest to play whose name seems to be a
    login. Version 3 did not mark as chosen the names that it inherited from earlier versions. So in
    its files an unchosen name also passes for a login if it has no capitals, has played a field of
    the day, or played the latest game.
    """
    candidates = sql.execute(
        "SELECT players.id, CAST(name AS TEXT), name = lower(name) OR count(day)"
        " OR max(games.id) = (SELECT max(id) FROM games)"
        " FROM players LEFT JOIN games ON player = players.id"
        " WHERE key = :login OR (NOT chosen AND player NOT NULL)"
        " GROUP BY players.id ORDER BY key = :login DESC, max(games.id) DESC",
        {"login": key_of(login_name())},
    ).fetchall()
    for player, name, seems_a_login in candidates:
        if is_login(name) or (version == 3 and seems_a_login):
            sql.execute("UPDATE players SET nameless = 1 WHERE id = ?", (player,))
            return


def _find_chosen_names(sql: sqlite3.Connection) -> None:
    """Mark as chosen the name that was typed into the panel, and the names of a door's callers.

    Any other name may be a login, which must not be shown to others.
    """
    typed = sql.execute("SELECT CAST(value AS TEXT) FROM settings WHERE name = 'player'").fetchone()
    for key, name, has_called in sql.execute(
        "SELECT key, CAST(name AS TEXT), id IN (SELECT player FROM plays) FROM players"
    ).fetchall():
        was_typed = bool(typed and key == key_of(typed[0]))
        # A sysop who tried the door with --local called it under a login name.
        is_chosen = was_typed or (has_called and not is_login(name))
        sql.execute("UPDATE players SET chosen = ? WHERE key = ?", (is_chosen, key))


def _describe_version_1_games(sql: sqlite3.Connection) -> None:
    """Fill in each game's origin and rules, which version 1 kept only in its labels."""
    for statement in _FROM_VERSION_1_LABELS:
        sql.execute(statement)
    shapes = sql.execute(
        "SELECT id, field, layout, scene, ranked AND outcome = 'won'"
        " FROM games JOIN boards ON boards.game = id"
        " WHERE games.game = 'shapes'"
    ).fetchall()
    for row in shapes:
        # A damaged game is kept as it is, and is reported when it is opened.
        with suppress(*NONSENSE):
            _describe_shape(sql, *row)
    sql.execute(_ORIGINS)


def _describe_shape(
    sql: sqlite3.Connection, game_id: int, field: str, layout_text: str, drawing: str, timed: bool
) -> None:
    """Store a shape's origin and outline, and add its name to its drawing.

    A player's own shape that has the name of a built-in one is renamed "own ...".
    """
    layout = layout_from(layout_text.split("\n"))
    name, outline = field.rpartition(" with ")[0], layout.grid.fingerprint
    origin = Origin.SHAPE if _BUILT_IN.get(name) == outline else Origin.OWN_SHAPE
    if origin is Origin.OWN_SHAPE and name in _BUILT_IN:
        name, field = f"own {name}", f"own {field}"

    sql.execute(
        "UPDATE games SET origin = ?, field = ?, outline = ?, bbbv_solved = ? WHERE id = ?",
        (origin, field, outline, _bbbv_solved(sql, game_id, layout) if timed else None, game_id),
    )
    named = f"{drawing}\nname: {' '.join(name.split())}"
    sql.execute("UPDATE boards SET scene = ? WHERE game = ?", (named, game_id))


def _bbbv_solved(sql: sqlite3.Connection, game_id: int, layout: Layout) -> int:
    """Replay a game to find the 3BV that it solved, since a win by marks leaves squares covered."""
    game = Game(layout.grid, layout.mines.bit_count(), Rules(Goal.CLEAR_OR_MARK))
    game.lay(layout)
    moves = "SELECT action, x, y FROM moves WHERE game = ? ORDER BY number"
    for action, x, y in sql.execute(moves, (game_id,)):
        game.play(Move(Action(action), Square(x, y)))
    return game.bbbv_solved
