"""This module guards the games "in hand", which some running instance is playing just now.

They change too often to be written to the records file at every move. So each has a log beside that
file, with a line for each save, and a lock, which the system frees however the process ends. A log
whose lock is free may hold moves that the records lack, as it does after a kill.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apple2ui.records.file.connections import make_as_private
from apple2ui.records.record import NONSENSE, GameRecord, MoveRow, digest, microseconds

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOGS = "in-hand-*.log"


class Hold:
    """A hold is one instance's claim on one game: its lock and its log.

    With no path for the records, it touches no file.
    """

    def __init__(self, records: Path | None, name: str) -> None:
        self._records = records
        self._log = records and records.with_name(f"in-hand-{name}.log")
        self._lock: BaseFileLock | None = None

    @classmethod
    def on(cls, records: Path | None, token: str) -> "Hold":
        """Return a hold, not yet taken, on the game with that token."""
        return cls(records, digest(token))

    def take(self) -> bool:
        """Try to lock the game, and return False if it is locked already.

        On a disk that cannot lock, the game counts as free, so that it can still be played.
        """
        if self._log and not self._lock:
            from filelock import FileLock

            try:
                self._lock = FileLock(self._log.with_suffix(".lock"), timeout=0).acquire().lock
            except OSError as error:
                return not isinstance(error, TimeoutError)
        return True

    def note(self, game: GameRecord, before: GameRecord | None) -> None:
        """Add a line to the log, with `game.moves` and the other values that differ from `before`.

        `game.moves` must hold only the moves that the log lacks. If `before` is None, the line
        holds every value, and a reader ignores the earlier lines.
        """
        import json  # imported late, so as not to delay the title screen

        if self._log and self._records:
            if not before:
                make_as_private(self._log, self._records)
            changes = {
                name: value
                for name, value, old in zip(game._fields, game, before or game, strict=True)
                if name != "moves" and (not before or value != old)
            }
            with self._log.open("a", encoding="ascii") as log:
                log.write(f"\n{json.dumps([not before, changes, game.moves])}")

    def read(self) -> GameRecord | None:
        """Rebuild the game from its log, skipping any line that a kill has cut short."""
        import json

        facts: dict[str, Any] = {}
        moves: list[MoveRow] = []
        with suppress(OSError):
            for line in self._log.read_bytes().splitlines() if self._log else ():
                with suppress(ValueError, TypeError):
                    afresh, changes, new_moves = json.loads(line)
                    if afresh:
                        facts, moves = {}, []
                    if afresh or facts:
                        facts.update(changes)
                        moves.extend(map(tuple, new_moves))
        return _record_of(facts, moves) if facts else None

    def release(self, *, keeps_log: bool) -> None:
        """Unlock the game, and delete its log unless `keeps_log` is set."""
        with suppress(OSError):
            if self._log and not keeps_log:
                self._log.unlink(missing_ok=True)
        with suppress(OSError):
            if self._lock:
                self._lock.release()
                Path(self._lock.lock_file).unlink()
        self._lock = None


def dropped_games(records: Path | None, own_tokens: Iterable[str]) -> Iterator[Hold]:
    """Lock and yield each game that has a log but that no running instance is playing."""
    logs = []
    with suppress(OSError):
        logs = sorted(records.parent.glob(LOGS)) if records else []
    # Where nothing can be locked, as in a browser, our own games would look dropped too.
    own = {digest(token) for token in own_tokens}
    names = (log.stem.removeprefix("in-hand-") for log in logs)
    holds = (Hold(records, name) for name in names if name not in own)
    return filter(Hold.take, holds)


def _record_of(facts: dict[str, Any], moves: list[MoveRow]) -> GameRecord:
    """Make a record from the values in a log, which version 4 may have written.

    That version called `played_terms` `terms`, and did not log `finish_order`.
    """
    facts.setdefault("played_terms", facts.get("terms"))
    with suppress(*NONSENSE):
        facts["finish_order"] = microseconds(datetime.fromisoformat(facts.get("ended", "")))
    known = {name: value for name, value in facts.items() if name in GameRecord._fields}
    return GameRecord(**known)._replace(moves=moves)
