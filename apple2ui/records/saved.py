"""A game from the records as one that can be played, watched or exported; and the reverse."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from apple2ui.engine.field import Field, Guarantee, Origin, Terms
from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.game import Game, Goal, Outcome, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Worth, judge, points
from apple2ui.engine.layout import FirstMove, Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.played import Measures, PlayedGame
from apple2ui.records.players import storable
from apple2ui.records.rows import GameRows, MoveRow

NONSENSE = (ValueError, TypeError, AttributeError)
"""What reading rows raises if they make no game."""
_SEEN = "again"  # in place of the guarantee
_LAID_FIRST = (Origin.GIVEN, Origin.CROSSING, Origin.DAILY)
_AGES = 1e9
_PLACES = range(256)


@dataclass(frozen=True, kw_only=True)
class SavedGame(PlayedGame):
    """A game as the records hold it."""

    id: int
    program: str
    started: str
    public_name: str
    """The player's name if they chose it. No other is shown to anybody else."""
    imported: str
    """For a replay that was imported, the program that made it."""
    token: str
    identity: str
    stored_measures: Measures | None = None
    """None for a game that an earlier version stored, which has to be played through."""

    @property
    def measures(self) -> Measures:
        return self.stored_measures or Measures.of(self.at_end(), self.seconds)

    @property
    def worth(self) -> Worth:
        return self.worth_given(self.at_end())

    def worth_given(self, at_end: Game) -> Worth:
        return judge(self.field, at_end, self.seconds, date.fromisoformat(self.started[:10]))


def saved_game(rows: GameRows, game_id: int) -> SavedGame:
    facts = rows.facts
    datetime.fromisoformat(facts["started"])
    layout = layout_from(facts["layout"].split("\n"))
    texts = (facts[name] for name in ("game", "field", "scene", "place", "imported"))
    if not isinstance(facts["mines"], int) or not all(isinstance(text, str) for text in texts):
        raise TypeError(game_id)
    if not layout.safe or layout.mines.bit_count() not in (0, facts["mines"]):
        raise ValueError(facts["layout"])
    was_seen = facts["guarantee"] == _SEEN
    field = Field(
        Origin(facts["origin"]),
        facts["field"],
        layout.grid,
        facts["mines"],
        rules=Rules(Goal(facts["goal"]), bool(facts["pays_retraced"]), bool(facts["imported"])),
        seed=None if facts["seed"] is None else int(facts["seed"]),
        first_move=FirstMove(facts["first_move"]) if facts["first_move"] else None,
        guarantee=Guarantee.NONE if was_seen else Guarantee(facts["guarantee"]),
        was_seen=was_seen,
        drawing=facts["scene"] if facts["outline"] else "",
        place=facts["place"],
        day=date.fromisoformat(facts["day"]) if facts["day"] else None,
    )
    was_laid_first = field.origin in _LAID_FIRST or facts["terms"] == Terms.AGAIN
    return SavedGame(
        field=field._replace(layout=layout) if was_laid_first else field,
        layout=layout if layout.mines.bit_count() == field.mine_count else None,
        moves=[*map(_move, rows.moves)],
        seconds=_seconds(facts["seconds"]),
        outcome=Outcome(facts["outcome"]) if facts["outcome"] else None,
        id=game_id,
        player=facts["player"],
        pointer=(),
        was_paused=bool(facts["paused"]),
        program=facts["game"],
        started=facts["started"],
        public_name=facts["player"] if facts["chosen"] else "",
        imported=facts["imported"],
        token=str(facts["token"]),
        identity=str(facts["identity"]),
        stored_measures=_measures(facts),
    )


def facts_of_field(field: Field, game: Game) -> dict[str, Any]:
    """What a game is played on. Until its first reveal, the layout and the help may change."""
    return {
        "field": storable(field.name),
        "origin": field.origin,
        **field.category._asdict(),
        "goal": field.rules.goal,
        "pays_retraced": field.rules.pays_retraced,
        "first_move": field.first_move,
        "place": field.place,
        "day": field.day and field.day.isoformat(),
        "fingerprint": game.layout.fingerprint if game.layout and game.started else None,
        "layout": write_layout(game.layout or Layout(game.grid, 0)),
        "mines": game.mine_count,
        "seed": None if field.seed is None else str(field.seed),
        "scene": storable(field.drawing),
    }


def facts_of_play(field: Field, game: Game, seconds: float, worth: Worth) -> dict[str, Any]:
    """How far it has come, and what it counts for."""
    return {
        "seconds": seconds,
        "ranked": worth.ranks,
        "terms": field.terms,
        "guarantee": _SEEN if field.was_seen else field.guarantee,
        "helped": game.helped,
        "flagged": game.used_marks,
        "clicks": game.clicks,
        "is_waiting": not game.outcome,
    }


def facts_of_result(game: Game, worth: Worth) -> dict[str, Any]:
    """The figures that are too slow to work out at every move."""
    return {"bbbv": game.bbbv, "bbbv_solved": game.bbbv_solved, "points": points(worth, game)}


def move_rows(moves: Iterable[Move]) -> list[MoveRow]:
    return [(action.value, x, y, seconds) for action, (x, y), seconds in moves]


def _measures(facts: dict[str, Any]) -> Measures | None:
    bbbv, solved, clicks = counts = [facts[name] for name in ("bbbv", "bbbv_solved", "clicks")]
    if not all(isinstance(count, int) for count in counts):
        return None
    return Measures(bbbv, solved, facts["seconds"], clicks, not facts["flagged"])


def _move(row: MoveRow) -> Move:
    action, x, y, seconds = row
    if x not in _PLACES or y not in _PLACES:
        raise ValueError(row)
    return Move(Action(action), Square(x, y), _seconds(seconds))


def _seconds(value: float) -> float:
    if not 0 <= value < _AGES:
        raise ValueError(value)
    return value
