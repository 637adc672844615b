"""The games that are being played just now, which change too often for the records file.

Each has a lock, which the system frees however the process ends, and a log with a line for each
save. A log whose lock is free was left by a kill.
"""

from collections.abc import Iterator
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
    """One instance's hold on one game."""

    def __init__(self, records: Path | None, name: str) -> None:
        self._records = records
        self._log = records and records.with_name(f"in-hand-{name}.log")
        self._lock: BaseFileLock | None = None

    @classmethod
    def on(cls, records: Path | None, token: str) -> "Hold":
        return cls(records, digest(token))

    def take(self) -> bool:
        """Say whether the game was free. A disk that cannot lock keeps none from its player."""
        if self._log and not self._lock:
            from filelock import FileLock

            try:
                self._lock = FileLock(self._log.with_suffix(".lock"), timeout=0).acquire().lock
            except OSError as error:
                return not isinstance(error, TimeoutError)
        return True

    def note(self, game: GameRecord, before: GameRecord | None) -> None:
        """Add to the log a game's new moves, and what has changed since `before`.

        With nothing before, the log begins afresh.
        """
        import json  # no title needs it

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
        """The game as the log has it. A line that a kill has cut short is passed over."""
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
        with suppress(OSError):
            if self._log and not keeps_log:
                self._log.unlink(missing_ok=True)
        with suppress(OSError):
            if self._lock:
                self._lock.release()
                Path(self._lock.lock_file).unlink()
        self._lock = None


def dropped_games(records: Path | None) -> Iterator[Hold]:
    """Take hold of each game that a kill has left beside the records."""
    logs = []
    with suppress(OSError):
        logs = sorted(records.parent.glob(LOGS)) if records else []
    holds = (Hold(records, log.stem.removeprefix("in-hand-")) for log in logs)
    return filter(Hold.take, holds)


def _record_of(facts: dict[str, Any], moves: list[MoveRow]) -> GameRecord:
    """A log of version 4 has the terms under another name, and not the place of an ending."""
    facts.setdefault("played_terms", facts.get("terms"))
    with suppress(*NONSENSE):
        facts["finish_order"] = microseconds(datetime.fromisoformat(facts.get("ended", "")))
    known = {name: value for name, value in facts.items() if name in GameRecord._fields}
    return GameRecord(**known)._replace(moves=moves)
