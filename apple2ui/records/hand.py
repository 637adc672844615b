"""The games that are being played just now, which change too often for the records file.

Each has a lock, which the system frees however the process ends, and a log with a line for each
save. A log whose lock is free was left by a kill.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apple2ui.records.file.connections import make_as_private
from apple2ui.records.rows import BLANK, GameRows, MoveRow, digest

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

    def note(self, facts: dict[str, Any], moves: list[MoveRow], *, afresh: bool) -> None:
        """Add what has changed to the log, or begin it with everything."""
        import json  # no title needs it

        if self._log and self._records:
            if afresh:
                make_as_private(self._log, self._records)
            with self._log.open("a", encoding="ascii") as log:
                log.write(f"\n{json.dumps([afresh, facts, moves])}")

    def read(self) -> GameRows | None:
        """The game as the log has it. A line that a kill has cut short is passed over."""
        import json

        game = None
        with suppress(OSError):
            for line in self._log.read_bytes().splitlines() if self._log else ():
                with suppress(ValueError, TypeError):
                    afresh, facts, moves = json.loads(line)
                    if game := GameRows(dict(BLANK), []) if afresh else game:
                        game.facts.update(facts)
                        game.moves.extend(map(tuple, moves))
        return game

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
