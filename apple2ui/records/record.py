"""A `GameRecord` says what happened in one game, in a form that any computer can take in.

A game's id holds only in one file, so two other values name it everywhere:

- Its token is made when it begins, and never changes.
- Its identity is the token until the game ends, and then the token plus a digest of its moves. A
  game that was copied while unfinished can be finished in two ways, and those endings share a token
  but have different identities.

A fingerprint names a layout of mines, and so is shared by all the games on those mines. A game's
terms (see `Terms`) set it apart from others of its size, as no-guess or daily does.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from apple2ui.engine.field import Origin, Terms
from apple2ui.engine.game import Goal
from apple2ui.engine.judge import Circumstances

MoveRow = tuple[str, int, int, float]
"""A move is stored as its action, x, y, and the seconds on the game's clock."""

HAD_BEEN_SEEN = "again"
"""This is stored in place of a game's guarantee if its player was known to have seen the mines."""
NONSENSE = (ValueError, TypeError, AttributeError)
"""Using a record raises one of these if its values make no game, as after an edit by hand."""
_OPEN_SQUARE = "O"
_DATE_LENGTH = len("YYYY-MM-DD")
_DATE_AND_TIME_LENGTH = len("YYYY-MM-DDThh:mm:ss")


class GameRecord(NamedTuple):
    """This holds all that is known of one game, under the column names in docs/records.md.

    Nothing here says what the game is worth. Once it has ended, only its owner can change. The
    order of the fields matters: `rows` takes those before `layout` as the columns of the table
    `games`.
    """

    token: str = ""
    identity: str = ""
    game: str = ""
    """This names the program that the game was played in."""
    imported: str = ""
    """This names the program that made an imported replay. It is empty for any other game."""
    started: str = ""
    ended: str | None = None
    finish_order: int | None = None
    """This is the microsecond at which the game first ended, raised if need be to be unique."""

    field: str = ""
    origin: str = ""
    outline: str = ""
    place: str = ""
    """This says which of its program's boards the game is on, if there are several."""
    day: str | None = None
    width: int = 0
    height: int = 0
    mine_count: int = 0
    fingerprint: str | None = None
    """This names the layout of the mines. It is None until the first reveal."""
    goal: str = ""
    pays_retraced: bool = False
    first_move: str | None = None
    guarantee: str = ""
    played_terms: str = ""
    """These are the terms as they stood in play, before any later verdict (see `verdicts`)."""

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
    """The game was last given to its player at this microsecond; 0 if it was always theirs."""

    layout: str | None = None
    mines: int | None = None
    seed: str | None = None
    scene: str | None = None

    player: str = ""
    chosen: bool = False
    """This is true if the player chose that name, which may then be shown to others."""
    is_waiting: bool = False
    """This is true if the game can be resumed."""
    moves: Sequence[MoveRow] = ()

    @property
    def circumstances(self) -> Circumstances:
        """Return what the judge needs to know, as far as this one game can tell it."""
        return Circumstances(
            Terms(self.played_terms),
            is_a_walk=self.goal == Goal.CROSS,
            was_helped=bool(self.helped),
            was_seen=self.guarantee == HAD_BEEN_SEEN,
            began_part_open=_OPEN_SQUARE in (self.layout or ""),
            ended_at_once=bool(self.outcome and not self.seconds),
            is_on_its_day=self.started[:_DATE_LENGTH] == self.day,
        )

    @property
    def had_known_mines(self) -> bool:
        """Say whether the mines could be seen beforehand, being daily, given or seeded."""
        return self.origin in (Origin.DAILY, Origin.GIVEN) or self.seed is not None

    @property
    def extent(self) -> tuple[int, float, bool]:
        """Return how far the game has come, as a value that is greater for a later copy of it."""
        return len(self.moves), self.seconds, not self.is_waiting

    def goes_on_from(self, other: "GameRecord") -> bool:
        """Say whether this copy of a game has all the other's moves, and has come further.

        If two copies were played on in different ways, neither goes on from the other.
        """
        with suppress(*NONSENSE):
            return self.moves[: len(other.moves)] == other.moves and self.extent > other.extent
        return False

    def owned_like(self, other: "GameRecord") -> "GameRecord":
        """Return this game with the other's owner."""
        return self._replace(player=other.player, chosen=other.chosen, given_at=other.given_at)


def digest(*parts: object) -> str:
    """Return a short hash of some values, which is the same on every computer."""
    from hashlib import sha256  # it loads OpenSSL, which would delay the title screen

    return sha256(ascii(parts).encode()).hexdigest()[:16]


def token_for(started: str, mark: str) -> str:
    """Make a game's token from the time of its start and a `mark` that makes it unique.

    The time comes first, so that new games lie together in an index.
    """
    return "".join(filter(str.isdigit, started[:_DATE_AND_TIME_LENGTH])) + mark


def identity_for(token: str, moves: Iterable[MoveRow]) -> str:
    """Return the identity of the game with that token, once those moves have ended it."""
    return f"{token}-{digest([*map(tuple, moves)])}"


def microseconds(moment: datetime) -> int:
    """Return a moment as the microseconds since 1970, which is how the records order events."""
    return round(moment.timestamp() * 1e6)
