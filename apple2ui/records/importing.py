"""This module imports games from records files, data folders, replays and folders of replays."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from apple2ui.engine.formats.clicks import field_of, playing_replay
from apple2ui.engine.formats.reading import read
from apple2ui.engine.formats.replay import Mode, Replay
from apple2ui.engine.played import PlayedGame
from apple2ui.errors import InputError
from apple2ui.files import LARGEST_BOARD_FILE, load
from apple2ui.records import ownership, rows, storing
from apple2ui.records.file.backup import backup_of
from apple2ui.records.file.connections import FAILURES
from apple2ui.records.file.database import FILE_NAME, NEWER, Database
from apple2ui.records.file.restore import gather
from apple2ui.records.file.schema import NewerVersionError
from apple2ui.records.merge import Tally, merge
from apple2ui.records.players import NOBODY, enrol, key_of, name_of_player, storable
from apple2ui.records.record import GameRecord, digest, identity_for, microseconds
from apple2ui.records.results import nameless
from apple2ui.records.saved import move_rows, with_field, with_play, with_result
from apple2ui.text import counted

_SQLITE_SIGNATURE = b"SQLite format 3\0"
_REPLAY_SUFFIXES = (".avf", ".rmv", ".evf", ".rawvf", ".mvf", ".mvr", ".evfs")
_LONGEST_NAME = 100
_MICROSECONDS_A_SECOND = 1_000_000


def holds_records(path: Path) -> bool:
    """Say whether a path is a folder or a records file, which is imported and not played."""
    with suppress(OSError):
        if path.is_dir() or ".sqlite" in path.name.lower():
            return True
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE
    return False


class Importer:
    """An importer adds the games in some files to the records, and counts what became of them."""

    def __init__(
        self,
        database: Database,
        complain: Callable[[str], None],
        *,
        program: str,
        now: datetime,
        owner: str | None = None,
    ) -> None:
        """Prepare to import. Replays will rank among the games of `program`.

        If there is an `owner`, every replay goes to that player, even one that was imported before.
        Otherwise each goes to the player whom it names.
        """
        self._database = database
        self._complain = complain
        self._program, self._now, self._owner = program, now, owner
        self.tally = Tally()
        self.refused = 0

    @property
    def summary(self) -> str:
        added, present, moved = self.tally.added, self.tally.present, self.tally.moved_to.total()
        parts = [f"Added {counted(added, 'game')}", f"{present} {_were(present)} there already"]
        if moved:
            parts[-1] += f", of which {moved} moved"
        if self.refused:
            parts.append(f"{counted(self.refused, 'file')} {_were(self.refused)} refused")
        return "; ".join(parts)

    @property
    def recipients(self) -> list[tuple[str, int]]:
        """Return who got games and how many, with the most first."""
        return (self.tally.added_to + self.tally.moved_to).most_common()

    def bring_in(self, paths: Sequence[Path]) -> Generator[float, None, None]:
        """Import files and folders, yielding the share that is done. A bad file stops no other."""
        files = []
        for path in paths:
            for file in self._files_in(path):
                files.append(file)
                yield 0
        for done, file in enumerate(files):
            try:
                adding = self._add_records if holds_records(file) else self._add_replay
                for share in adding(file):
                    yield (done + share) / len(files)
            except InputError as error:
                self._refuse(str(error))
            yield (done + 1) / len(files)

    def _files_in(self, path: Path) -> Iterator[Path]:
        """Yield a file itself, or the records and replays at any depth in a folder."""
        if not os.path.isdir(path):  # noqa: PTH112 - Path's own can raise
            yield path
            return
        is_empty, unreadable = True, list[OSError]()
        for folder, inner, names in os.walk(path, onerror=unreadable.append):
            inner.sort()
            if backup_of(Path(FILE_NAME)).name in names:
                names.append(FILE_NAME)  # even if it is missing, its backup will be read
            for name in sorted(set(names)):
                if name.lower().endswith((".sqlite3", *_REPLAY_SUFFIXES)):
                    is_empty = False
                    yield Path(folder, name)
        for error in unreadable:
            self._refuse(f"cannot read {error.filename}: {error.strerror}")
        if is_empty and not unreadable:
            self._refuse(f"{path}: this folder holds no records and no replays")

    def _add_records(self, path: Path) -> Iterator[float]:
        try:
            if not backup_of(path).exists() and not path.stat().st_size:
                raise InputError(f"{path}: this file is empty")
            copy, news = gather(path)
        except NewerVersionError:
            raise InputError(f"{path}: {NEWER}") from None
        except (OSError, *FAILURES) as error:
            raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
        with closing(copy):
            if copy.is_damaged and not copy.games:
                raise InputError(f"{path}: it is damaged, or is not a records file")
            if copy.is_damaged:
                self._complain(news)
            unusable = (yield from merge(copy.records, self._take)).unusable
        if unusable:
            self._complain(f"{path}: passed over {counted(unusable, 'game')} with a bad value")

    def _take(self, step: Callable[[Connection], Tally]) -> Tally:
        """Count each step as it is taken, so that an interruption leaves the count true."""
        tally = self._database.require(step)
        self.tally.include(tally)
        return tally

    def _add_replay(self, path: Path) -> Iterator[float]:
        replay = load(path, partial(_as_replay, path.suffix), LARGEST_BOARD_FILE)
        try:
            playing = playing_replay(replay)
            while True:
                yield next(playing) or 0
        except StopIteration as stop:
            self._take(partial(self._add_if_new, self._record_of(stop.value, replay, path)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def _record_of(self, played: PlayedGame, replay: Replay, path: Path) -> GameRecord:
        """Make the record of a replay, whose token is a digest of its mines and moves."""
        game, moves, field = played.at_end(), move_rows(played.moves), field_of(replay)
        game.abandon()
        game.helped = replay.mode is Mode.HELPED
        record = with_play(with_field(GameRecord(), field, game), field, game, played.seconds)
        token, started = digest(record.fingerprint, moves), _date_of(replay, path)
        name = self._owner or played.player.strip()[:_LONGEST_NAME]
        # Replays dated to the same second must fall into the same order on every computer.
        finish_order = microseconds(started) + int(token, 16) % _MICROSECONDS_A_SECOND
        return with_result(record, game)._replace(
            token=token,
            identity=identity_for(token, moves),
            game=self._program,
            imported=storable(replay.program[:_LONGEST_NAME]),
            player=name or NOBODY,
            chosen=bool(name) and key_of(name) != key_of(nameless(self._database)),
            given_at=microseconds(self._now) if self._owner else 0,
            started=started.isoformat(),
            finish_order=finish_order,
            outcome=played.outcome,
            moves=moves,
        )

    def _add_if_new(self, game: GameRecord, sql: Connection) -> Tally:
        """Store a replay. If it is here already, keep the better copy and apply any `owner`."""
        if not (same := storing.find(sql, game)):
            storing.add(sql, game)
            return Tally(added_to=Counter([name_of_player(sql, game.player)]))
        storing.improve(sql, same, game)
        stored = rows.read_without_moves(sql, same)
        # A game that was played here stays its player's, whoever is handed its replay.
        is_anothers_replay = (
            stored and stored.imported and key_of(stored.player) != key_of(game.player)
        )
        if self._owner and is_anothers_replay:
            owner = enrol(sql, game.player, chosen=game.chosen)
            ownership.give_now(sql, [same], owner, game.given_at)
            return Tally(moved_to=Counter([name_of_player(sql, game.player)]), present=1)
        return Tally(present=1)

    def _refuse(self, cause: str) -> None:
        self.refused += 1
        self._complain(cause)


def _as_replay(suffix: str, data: bytes) -> Replay:
    contents = read(data, suffix)
    if not isinstance(contents, Replay):
        raise InputError("this is neither a replay nor a records file")
    return contents


def _date_of(replay: Replay, path: Path) -> datetime:
    """Return when a replay was played: by its own date, or else its file's, or else now.

    A date before 1990 or in the future is not believed.
    """
    earliest, now = datetime(1990, 1, 1, tzinfo=UTC).timestamp(), datetime.now().timestamp()
    written = [path.stat().st_mtime] if path.is_file() else []
    moment = next(at for at in (replay.started, *written, now) if earliest <= at <= now)
    return datetime.fromtimestamp(int(moment)).astimezone()


def _were(count: int) -> str:
    return "was" if count == 1 else "were"
