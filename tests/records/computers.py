"""Computers with records of their own, on which the tests play, copy files and pull the plug."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import count
from unittest.mock import patch

from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.slices import finish
from apple2ui.records import results
from apple2ui.records.file import schema
from apple2ui.records.file.database import FILE_NAME
from apple2ui.records.importing import Importer
from tests.rig import CHRISTMAS, START, Rig

_moments = count()


class Computer:
    def __init__(self, folder, login):
        folder.mkdir(exist_ok=True)
        self.folder, self.login, self.file = folder, login, folder / FILE_NAME
        self.notices = []

    @contextmanager
    def running(self, command="", *, player=None, day=CHRISTMAS, killed=False):
        """With `killed`, the folder is left as it was before the program could close."""
        with patch("getpass.getuser", lambda: self.login):
            rig = Rig(command, folder=self.folder, player=player)
            rig.today = day + timedelta(seconds=next(_moments) % 30_000)
            yield rig
            remains = self._files()
            rig.close()
        self.notices = list(rig.machine.notices)
        if killed:
            self._put_back(remains)

    def play(self, games=1, **options):
        """Returns each game's player and moves, as `games` gives them."""
        played = []
        with self.running("--width 8 --height 8 --level 9", **options) as rig:
            for _ in range(games):
                game = rig.keys(f"RESET {START} SPACE WAIT:1.5").lose().game
                moves = [(move.action, *move.square, move.seconds) for move in game.moves]
                played.append((options.get("player"), game.layout.fingerprint, moves))
        return played

    def play_as_version_3(self, player=None, *, killed=False):
        """One game, with its rows and its write-ahead log as that version left them."""
        number = next(_moments)
        mines = f"{number:016b}".replace("0", ".").replace("1", "*") + "*.."
        name, moves = player or self.login, [("r", 16, 0, 0.0)]
        with closing(sqlite3.connect(self.file, isolation_level=None)) as sql:
            sql.execute("PRAGMA journal_mode = WAL")
            if not schema.version_of(sql):
                schema.build(sql, range(3))
            sql.execute(
                "INSERT OR IGNORE INTO players VALUES (NULL, lower(?1), ?1, ?2)",
                (name, bool(player)),
            )
            game = sql.execute(
                "INSERT INTO games (player, game, field, started, outcome, finish_order, origin,"
                " token, width, height, mine_count, terms) SELECT id, 'classic', 'a board', ?,"
                " 'lost', (SELECT count(*) + 1 FROM games), 'given', ?, 19, 1, ?, 'given'"
                " FROM players WHERE name = ?",
                ("2026-11-01T12:00:00+00:00", str(number), mines.count("*"), name),
            ).lastrowid
            board = (game, mines, mines.count("*"))
            sql.execute("INSERT INTO boards VALUES (?, ?, ?, NULL, '')", board)
            sql.execute("INSERT INTO moves VALUES (?, 0, ?, ?, ?, ?)", (game, *moves[0]))
            remains = self._files()
        if killed:
            self._put_back(remains)
        return [(player, layout_from([mines]).fingerprint, moves)]

    def bring_in(self, *paths):
        with self.running() as rig:
            context = rig.context
            importer = Importer(
                context.database,
                rig.machine.notices.append,
                program="sequel",
                now=context.calendar(),
            )
            finish(importer.bring_in(paths))
        return importer.tally

    def take_file_of(self, other):
        shutil.copyfile(other.file, self.file)

    def games(self):
        """Those that a launch finds finished. The player who chose no name is None."""
        with self.running() as rig:
            context = rig.context
            saved = [context.games.load(game.id) for game in results.finished(context.database)]
            return [
                (
                    None if game.player == context.player else game.player,
                    game.layout.fingerprint,
                    [(move.action, *move.square, move.seconds) for move in game.moves],
                )
                for game in reversed(saved)
            ]

    def _files(self):
        # Windows will not read what is locked, and neither kind holds anything.
        files = (path for path in self.folder.iterdir() if not path.name.endswith(("lock", "shm")))
        return {path: path.read_bytes() for path in files}

    def _put_back(self, remains):
        for path in self.folder.iterdir():
            path.unlink()
        for path, data in remains.items():
            path.write_bytes(data)


def same(games, others):
    return sorted(map(repr, map(_plain, games))) == sorted(map(repr, map(_plain, others)))


def _plain(game):
    player, mines, moves = game
    return player, mines, [(str(action), *rest) for action, *rest in moves]
