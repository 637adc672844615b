"""This module converts between a `GameRecord` and a game that can be played or watched."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from apple2ui.engine.field import Field, Guarantee, Origin, Terms
from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.game import Game, Goal, Outcome, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Circumstances, judge, points
from apple2ui.engine.layout import FirstMove, Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.played import Measures, PlayedGame
from apple2ui.records.players import storable
from apple2ui.records.record import HAD_BEEN_SEEN, GameRecord, MoveRow

# The mines of these fields are laid before the first move.
_LAID_FIRST = (Origin.GIVEN, Origin.CROSSING, Origin.DAILY)
_TOO_MANY_SECONDS = 1e9
_COORDINATES = range(256)


@dataclass(frozen=True, kw_only=True)
class SavedGame(PlayedGame):
    """A game that was loaded from the records keeps its id and its record."""

    id: int
    record: GameRecord

    @property
    def program(self) -> str:
        return self.record.game

    @property
    def started(self) -> str:
        return self.record.started

    @property
    def imported(self) -> str:
        """Return the program that made an imported replay, or "" for any other game."""
        return self.record.imported

    @property
    def public_name(self) -> str:
        """Return the player's name if they chose it, or else "". A login is not shown to others."""
        return self.player if self.record.chosen else ""

    @property
    def measures(self) -> Measures:
        """Return the stored figures, or replay the game if an earlier version stored none."""
        bbbv, solved, clicks = self.record.bbbv, self.record.bbbv_solved, self.record.clicks
        if isinstance(bbbv, int) and isinstance(solved, int) and isinstance(clicks, int):
            return Measures(bbbv, solved, self.seconds, clicks, not self.record.flagged)
        return Measures.of(self.at_end(), self.seconds)


def saved_game(record: GameRecord, game_id: int, circumstances: Circumstances) -> SavedGame:
    """Make a game from a record. If its values make no game, raise one of `NONSENSE`."""
    datetime.fromisoformat(record.started)  # only to raise an error if it is not a date
    texts = (record.game, record.field, record.scene, record.place, record.imported)
    if not all(isinstance(text, str) for text in texts) or not isinstance(record.mines, int):
        raise TypeError(game_id)
    if record.layout is None or record.scene is None:
        raise ValueError(game_id)
    layout = layout_from(record.layout.split("\n"))
    if not layout.safe or layout.mines.bit_count() not in (0, record.mines):
        raise ValueError(record.layout)
    field = Field(
        Origin(record.origin),
        record.field,
        layout.grid,
        record.mines,
        rules=Rules(Goal(record.goal), bool(record.pays_retraced), bool(record.imported)),
        seed=None if record.seed is None else int(record.seed),
        first_move=FirstMove(record.first_move) if record.first_move else None,
        guarantee=Guarantee("" if record.guarantee == HAD_BEEN_SEEN else record.guarantee),
        was_seen=circumstances.was_seen,
        drawing=record.scene if record.outline else "",
        place=record.place,
        day=date.fromisoformat(record.day) if record.day else None,
    )
    was_laid_first = field.origin in _LAID_FIRST or circumstances.terms is Terms.AGAIN
    return SavedGame(
        field=field._replace(layout=layout) if was_laid_first else field,
        layout=layout if layout.mines.bit_count() == field.mine_count else None,
        moves=[*map(_move, record.moves)],
        seconds=_seconds(record.seconds),
        outcome=Outcome(record.outcome) if record.outcome else None,
        player=record.player,
        pointer=(),
        worth=judge(circumstances),
        was_paused=bool(record.paused),
        id=game_id,
        record=record,
    )


def with_field(record: GameRecord, field: Field, game: Game) -> GameRecord:
    """Return the record with its field filled in, which may change until the first reveal."""
    width, height, mine_count, outline, _ = field.category
    return record._replace(
        field=storable(field.name),
        origin=field.origin,
        width=width,
        height=height,
        mine_count=mine_count,
        outline=outline,
        goal=field.rules.goal,
        pays_retraced=field.rules.pays_retraced,
        first_move=field.first_move,
        place=field.place,
        day=field.day.isoformat() if field.day else None,
        fingerprint=game.layout.fingerprint if game.layout and game.started else None,
        layout=write_layout(game.layout or Layout(game.grid, 0)),
        mines=game.mine_count,
        seed=None if field.seed is None else str(field.seed),
        scene=storable(field.drawing),
    )


def with_play(record: GameRecord, field: Field, game: Game, seconds: float) -> GameRecord:
    """Return the record with the state of play filled in, apart from the moves."""
    return record._replace(
        seconds=seconds,
        played_terms=field.terms,
        guarantee=HAD_BEEN_SEEN if field.was_seen else field.guarantee,
        helped=game.helped,
        flagged=game.used_marks,
        clicks=game.clicks,
        is_waiting=not game.outcome,
    )


def with_result(record: GameRecord, game: Game) -> GameRecord:
    """Return the record with the figures that are too slow to work out at every move."""
    earned = points(judge(record.circumstances), game)
    return record._replace(bbbv=game.bbbv, bbbv_solved=game.bbbv_solved, points=earned)


def move_rows(moves: Iterable[Move]) -> list[MoveRow]:
    return [(action.value, x, y, seconds) for action, (x, y), seconds in moves]


def _move(row: MoveRow) -> Move:
    action, x, y, seconds = row
    if x not in _COORDINATES or y not in _COORDINATES:
        raise ValueError(row)
    return Move(Action(action), Square(x, y), _seconds(seconds))


def _seconds(value: float) -> float:
    if not 0 <= value < _TOO_MANY_SECONDS:
        raise ValueError(value)
    return value
