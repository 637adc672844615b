"""Brings saved games back, to resume or replay."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime

from apple2ui.engine.field import Field, Guarantee, Origin
from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.game import Goal, Outcome, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.layout import FirstMove, Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.played import PlayedGame
from apple2ui.records.file.database import Database
from apple2ui.records.file.instance_lock import InstanceLock
from apple2ui.records.players import PLAYER_BY_KEY, key_of

_AGES = 1e9
_NONSENSE = (ValueError, TypeError, AttributeError)


@dataclass(frozen=True)
class SavedGame(PlayedGame):
    """A game as the records hold it."""

    id: int
    program: str
    started: str
    public_name: str
    """The player's name if they chose it. No other may leave this machine."""


class GameStore:
    """The saved games, as one running instance sees them."""

    def __init__(self, database: Database, calendar: Callable[[], datetime]) -> None:
        self.database = database
        self.calendar = calendar
        self.lock = InstanceLock(database.path.parent if database.path else None)

    def claim(
        self, player: str, program: str, place: str = "", day: date | None = None
    ) -> SavedGame | None:
        """The latest unfinished game that no running instance is playing; it becomes this one's."""
        candidates = self.database.read(
            "SELECT id, owner FROM unfinished CROSS JOIN games ON id = unfinished.game"
            f" WHERE player = {PLAYER_BY_KEY} AND games.game = ? AND place = ?"
            " AND day IS coalesce(?, day) ORDER BY id DESC",
            (key_of(player), program, place, day and day.isoformat()),
        )
        for game_id, owner in candidates:
            is_free = not (owner and self.lock.is_running(str(owner)))
            if is_free and self._take(game_id, owner) and (saved := self.load(game_id)):
                return saved
        return None

    def fastest_win(self, layout: Layout) -> SavedGame | None:
        """Anybody's, without help, on these very mines."""
        grid, mines = layout.grid, write_layout(replace(layout, start=None))
        rows = self.database.read(
            "SELECT id FROM games INDEXED BY winners JOIN boards ON boards.game = id"
            " WHERE outcome = 'won' AND NOT helped AND seconds > 0"
            " AND (width, height, mine_count, bbbv) = (?, ?, ?, ?)"
            " AND replace(layout, 'S', '.') = ? ORDER BY seconds LIMIT 1",
            (grid.width, grid.height, layout.mines.bit_count(), layout.bbbv, mines),
        )
        return self.load(rows[0][0]) if rows else None

    def load(self, game_id: int) -> SavedGame | None:
        """The game, or None if there is none that makes sense, even in the backup."""
        with suppress(*_NONSENSE):
            return self._read(game_id)
        self.database.compare_with_backup()  # SQLite misses damage inside a value
        with suppress(*_NONSENSE):
            return self._read(game_id)
        self.database.notify(f"Saved game {game_id} is damaged, and cannot be opened")
        query = "DELETE FROM unfinished WHERE game = ?"
        self.database.write(lambda sql: sql.execute(query, (game_id,)))
        return None

    def _read(self, game_id: int) -> SavedGame | None:
        row = self.database.read_row(
            "SELECT games.*, name, chosen, layout, mines, seed, scene"
            " FROM games JOIN players ON players.id = player JOIN boards ON boards.game = games.id"
            " WHERE games.id = ?",
            (game_id,),
        )
        if not row:
            return None
        datetime.fromisoformat(row["started"])
        layout = layout_from(row["layout"].split("\n"))
        texts = (row[name] for name in ("name", "scene", "place"))
        if not isinstance(row["mines"], int) or not all(isinstance(text, str) for text in texts):
            raise TypeError(game_id)
        if not layout.safe or layout.mines.bit_count() not in (0, row["mines"]):
            raise ValueError(row["layout"])
        field = Field(
            Origin(row["origin"]),
            row["field"],
            layout.grid,
            row["mines"],
            rules=Rules(Goal(row["goal"]), bool(row["pays_retraced"])),
            seed=None if row["seed"] is None else int(row["seed"]),
            first_move=FirstMove(row["first_move"]) if row["first_move"] else None,
            guarantee=Guarantee(row["guarantee"]),
            drawing=row["scene"] if row["outline"] else "",
            place=row["place"],
            day=date.fromisoformat(row["day"]) if row["day"] else None,
        )
        return SavedGame(
            field=field._replace(layout=layout) if field.has_fixed_mines else field,
            layout=layout if layout.mines.bit_count() == field.mine_count else None,
            moves=self._moves(game_id),
            seconds=row["seconds"],
            outcome=Outcome(row["outcome"]) if row["outcome"] else None,
            id=game_id,
            player=row["name"],
            pointer=(),
            program=row["game"],
            started=row["started"],
            public_name=row["name"] if row["chosen"] else "",
        )

    def _moves(self, game_id: int) -> list[Move]:
        query = "SELECT action, x, y, seconds FROM moves WHERE game = ? ORDER BY number"
        rows = self.database.read(query, (game_id,))
        moves = [Move(Action(action), Square(x, y), seconds) for action, x, y, seconds in rows]
        for _, square, seconds in moves:
            if not (all(place in range(256) for place in square) and 0 <= seconds < _AGES):
                raise ValueError(square, seconds)
        return moves

    def _take(self, game_id: int, owner: str | None) -> bool:
        """Become a game's owner, unless another instance that saw the same old owner came first."""
        self.lock.hold()
        query = "UPDATE unfinished SET owner = ? WHERE game = ? AND owner IS ?"
        values = (self.lock.name, game_id, owner)
        # A disk that cannot be written is no reason to keep a game from its player.
        return self.database.write(lambda sql: sql.execute(query, values).rowcount) != 0
