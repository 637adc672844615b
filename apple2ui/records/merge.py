"""This module adds to one set of records, the target, whatever another, the source, has.

A merge loses nothing, so it is safe to repeat, to interrupt, and to do in any order. Importing
records and restoring from the backup are both merges. Games are matched by their identity (see
`record`). In the code, "theirs" is the source's copy and "ours" is the target's.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from apple2ui.records import counts, ownership, rows, sight_rows, storing
from apple2ui.records.players import NOBODY, counterpart, enrol, key_of
from apple2ui.records.record import GameRecord

_IS_USABLE = "typeof(identity) = 'text' AND (listed OR finish_order IS NULL)"
_MOVES_MADE = "(SELECT coalesce(max(number) + 1, 0) FROM moves WHERE moves.game = games.id)"
_SUMMARY = f"""SELECT id, identity, outcome NOT NULL, CAST(given_at AS INTEGER), player,
    {_MOVES_MADE}, CAST(seconds AS REAL), NOT {rows.IS_WAITING} FROM games"""


@dataclass
class Tally:
    """A tally counts what became of the finished games that were offered."""

    added_to: Counter[str] = field(default_factory=Counter)
    """This counts the new games that each player got."""
    moved_to: Counter[str] = field(default_factory=Counter)
    """This counts, for each player, the games already here that came from another player."""
    present: int = 0
    unusable: int = 0

    @property
    def added(self) -> int:
        return self.added_to.total()

    def include(self, other: "Tally") -> None:
        self.added_to += other.added_to
        self.moved_to += other.moved_to
        self.present += other.present
        self.unusable += other.unusable


Step = Callable[[sqlite3.Connection], Tally]


class _Summary(NamedTuple):
    """This holds enough of a stored game to tell whether another copy has anything to add."""

    id: int
    identity: str
    has_ended: bool
    given_at: int
    player: int
    move_count: int
    seconds: float
    has_stopped: bool

    @property
    def extent(self) -> tuple[int, float, bool]:
        return self.move_count, self.seconds, self.has_stopped


class _Player(NamedTuple):
    """This is a player of the source, with the id and name that they have in the target."""

    id: int
    name: str
    chosen: bool


def merge(
    source: sqlite3.Connection, take: Callable[[Step], Tally]
) -> Generator[float, None, Tally]:
    """Add the source's games and progress to the target, yielding the share that is done.

    The work comes in steps. `take` must run each on the target, in a transaction of its own.
    """
    tally, done = Tally(), 0
    (count,) = source.execute("SELECT count(*) FROM games").fetchone()
    for batch in rows.batches_of_ids(source):
        tally.include(take(partial(_add_games, source, batch)))
        done += len(batch)
        yield done / count
    take(partial(_add_the_rest, source))
    return tally


def add_settings(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Add the settings that the target lacks.

    Settings belong to one computer, so this is not a part of `merge`.
    """
    settings = source.execute("SELECT name, value FROM settings").fetchall()
    target.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", settings)


def _add_games(source: sqlite3.Connection, batch: list[int], target: sqlite3.Connection) -> Tally:
    """Add the games of one batch that the target lacks, and update those that it has."""
    query = f"{_SUMMARY} WHERE id BETWEEN ? AND ? AND {_IS_USABLE} ORDER BY id"
    offered = [*map(_Summary._make, source.execute(query, (batch[0], batch[-1])))]
    tally = Tally(unusable=len(batch) - len(offered))
    players = _counterparts(source, target)
    for theirs in offered:
        owner = players.get(theirs.player) or _lost_player(target, theirs.player)
        ours = _summary(target, rows.id_of(target, theirs.identity))
        if not ours or theirs.extent > ours.extent:
            game = _read_for(owner, source, theirs.id)
            if not (same := storing.find(target, game)):
                is_new = storing.add(target, game, theirs.id)
                tally.added_to[owner.name] += theirs.has_ended and is_new
                tally.present += theirs.has_ended and not is_new
                continue
            storing.improve(target, same, game)
            ours = _summary(target, same)
        assert ours
        tally.present += theirs.has_ended
        if _has_the_better_claim(theirs, owner, ours, target):
            ownership.give(target, ours.id, owner.id, theirs.given_at)
            tally.moved_to[owner.name] += theirs.has_ended and ours.player != owner.id
    return tally


def _summary(sql: sqlite3.Connection, game_id: int | None) -> _Summary | None:
    found = sql.execute(f"{_SUMMARY} WHERE id = ?", (game_id,)).fetchall() if game_id else []
    return _Summary._make(found[0]) if found else None


def _read_for(owner: _Player, source: sqlite3.Connection, game_id: int) -> GameRecord:
    """Read a game from the source, under the name that its owner has in the target."""
    game = rows.read(source, game_id)
    assert game
    return game._replace(player=owner.name, chosen=owner.chosen)


def _has_the_better_claim(
    theirs: _Summary, owner: _Player, ours: _Summary, target: sqlite3.Connection
) -> bool:
    """Say whether the source's owner of a game should replace the target's.

    The owner who was given the game later wins. In a tie, a player who chose a name wins over the
    nameless player or Nobody.
    """
    if theirs.given_at != ours.given_at:
        return theirs.given_at > ours.given_at
    if owner.id == ours.player or not owner.chosen:
        return False
    query = "SELECT 1 FROM players WHERE id = ? AND (nameless OR key = ?)"
    return bool(target.execute(query, (ours.player, key_of(NOBODY))).fetchall())


def _counterparts(source: sqlite3.Connection, target: sqlite3.Connection) -> dict[int, _Player]:
    """Enrol each of the source's players in the target, and return them by their source id."""
    # A chosen name may force our nameless player to be renamed, so the nameless come last.
    query = (
        "SELECT id, CAST(name AS TEXT), chosen IS 1, nameless FROM players ORDER BY nameless, id"
    )
    players = {}
    for player, name, chosen, nameless in source.execute(query).fetchall():
        here = counterpart(target, name, chosen=chosen, nameless=nameless)
        players[player] = _Player(enrol(target, here, chosen=chosen), here, chosen)
    return players


def _lost_player(target: sqlite3.Connection, number: int) -> _Player:
    """Enrol an owner for the games of a player whose own row the source has lost."""
    name = f"Lost name {number}"
    return _Player(enrol(target, name), name, chosen=False)


def _add_the_rest(source: sqlite3.Connection, target: sqlite3.Connection) -> Tally:
    """Add all but the games and settings: counts, sights, renamings, rivals and mistakes."""
    ids = {theirs: ours.id for theirs, ours in _counterparts(source, target).items()}
    counts.add(source, target, ids)
    sight_rows.add(source, target, ids)
    _add_heirs(source, target, ids)
    ownership.pass_on_legacies(target)
    _add_rivals(source, target)
    _add_mistakes(source, target)
    return Tally()


def _add_heirs(source: sqlite3.Connection, target: sqlite3.Connection, ids: dict[int, int]) -> None:
    """Copy whom each player has been renamed to, where the source's renaming is the later."""
    target.executemany(
        "UPDATE players SET heir = :heir, heir_at = :at WHERE id = :player AND heir_at < :at",
        (
            {"player": ids[player], "heir": ids.get(heir), "at": at}
            for player, heir, at in source.execute("SELECT id, heir, heir_at FROM players")
        ),
    )


def _add_rivals(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Add the times to race against. Of two on the same mines, the one stored later stays."""
    target.executemany(
        "INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (fingerprint) DO UPDATE"
        " SET (name, seconds, paused, layout, at)"
        " = (excluded.name, excluded.seconds, excluded.paused, excluded.layout, excluded.at)"
        " WHERE excluded.at > at",
        source.execute("SELECT fingerprint, name, seconds, paused, layout, at FROM rivals"),
    )


def _add_mistakes(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Add the mistakes that are kept as drills, with the greater of each pair of counts."""
    target.executemany(
        "INSERT INTO mistakes SELECT id, ?, ?, ?, ?, ?, ? FROM games WHERE identity = ?"
        " ON CONFLICT (game, number) DO UPDATE"
        " SET missed = max(missed, excluded.missed), solved = max(solved, excluded.solved)",
        source.execute(
            "SELECT number, layout, x, y, missed, solved, identity"
            " FROM mistakes JOIN games ON id = mistakes.game"
        ),
    )
