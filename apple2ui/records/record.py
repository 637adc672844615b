"""What happened in a game, as one record that can be taken from one computer to another.

A game's `token` is drawn when it begins, and is its `identity` until it ends. The ending then adds
to that, since a game that was copied while it waited can be finished in two ways.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from apple2ui.engine.field import Origin, Terms
from apple2ui.engine.game import Goal
from apple2ui.engine.judge import Circumstances

MoveRow = tuple[str, int, int, float]
"""The action, x, y and the seconds."""

HAD_BEEN_SEEN = "again"
"""Stands for the guarantee of a game whose mines its player was known to have seen."""
NONSENSE = (ValueError, TypeError, AttributeError)
"""What using a record raises if its values make no game. A user can put anything in a column."""
_OPEN_SQUARE = "O"


class GameRecord(NamedTuple):
    """All that is known of one game, under the names of its columns in docs/records.md.

    Nothing here says what the game is worth. Once it has ended, only its owner can change.
    """

    token: str = ""
    identity: str = ""
    game: str = ""
    """The program that it was played in."""
    imported: str = ""
    """For a replay, the program that made it."""
    started: str = ""
    ended: str | None = None
    finish_order: int | None = None

    field: str = ""
    origin: str = ""
    outline: str = ""
    place: str = ""
    day: str | None = None
    width: int = 0
    height: int = 0
    mine_count: int = 0
    fingerprint: str | None = None
    """Of its mines, from the first reveal on."""
    goal: str = ""
    pays_retraced: bool = False
    first_move: str | None = None
    guarantee: str = ""
    played_terms: str = ""
    """Its terms as they stood on the computer where it was played."""

    outcome: str | None = None
    seconds: float = 0.0
    bbbv: int | None = None
    bbbv_solved: int | None = None
    clicks: int | None = None
    helped: bool = False
    flagged: bool | None = None
    paused: bool | None = None
    points: int = 0
    given_at: int = 0
    """The microsecond at which it was last given to its player; 0 if it was always theirs."""

    layout: str | None = None
    mines: int | None = None
    seed: str | None = None
    scene: str | None = None

    player: str = ""
    chosen: bool = False
    """Whether the player chose that name."""
    is_waiting: bool = False
    moves: Sequence[MoveRow] = ()

    @property
    def circumstances(self) -> Circumstances:
        """What the judge needs to know, as far as this one game can tell it."""
        return Circumstances(
            Terms(self.played_terms),
            is_a_walk=self.goal == Goal.CROSS,
            was_helped=bool(self.helped),
            was_seen=self.guarantee == HAD_BEEN_SEEN,
            began_part_open=_OPEN_SQUARE in (self.layout or ""),
            ended_at_once=bool(self.outcome and not self.seconds),
            is_on_its_day=self.started[:10] == self.day,
        )

    @property
    def had_known_mines(self) -> bool:
        """Whether its mines could be seen beforehand, and were not laid by chance as it began."""
        return self.origin in (Origin.DAILY, Origin.GIVEN) or self.seed is not None

    @property
    def extent(self) -> tuple[int, float, bool]:
        """How far it has come, for comparing two copies of it."""
        return len(self.moves), self.seconds, not self.is_waiting

    def goes_on_from(self, other: "GameRecord") -> bool:
        """Whether this copy of a game holds all of another, and more. Two copies can part ways."""
        with suppress(*NONSENSE):
            return self.moves[: len(other.moves)] == other.moves and self.extent > other.extent
        return False

    def owned_like(self, other: "GameRecord") -> "GameRecord":
        return self._replace(player=other.player, chosen=other.chosen, given_at=other.given_at)


def digest(*parts: object) -> str:
    from hashlib import sha256  # it loads OpenSSL, which no title needs

    return sha256(ascii(parts).encode()).hexdigest()[:16]


def token_for(started: str, mark: str) -> str:
    """A new game's token. It begins with the time, so that new games lie together in an index."""
    return "".join(filter(str.isdigit, started[:19])) + mark


def identity_for(token: str, moves: Iterable[MoveRow]) -> str:
    """The identity of a game which those moves have ended."""
    return f"{token}-{digest([*map(tuple, moves)])}"


def microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1e6)
