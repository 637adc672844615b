"""Turns a replay's mouse events into our moves, and back."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from apple2ui.engine.buttons import ButtonMove, Side, TwoButtons
from apple2ui.engine.field import Field, Guarantee, Origin
from apple2ui.engine.formats.replay import Event, Kind, Mode, Replay
from apple2ui.engine.game import Game, Outcome, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Circumstances, judge
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.slices import finish
from apple2ui.errors import InputError

FOREIGN_RULES = Rules(fatal_chord_opens=True)
MOST_MOVES = 50_000
_EVENTS_A_SLICE = 1000
_MOST_WAYPOINTS = 200_000
_CLICKS = {
    Action.REVEAL: (Kind.LEFT_DOWN, Kind.LEFT_UP),
    Action.MARK: (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    Action.CHORD: (Kind.LEFT_DOWN, Kind.BOTH_DOWN, Kind.LEFT_UP, Kind.RIGHT_UP),
}


def play_replay(replay: Replay) -> PlayedGame:
    """Turn a replay into a played game. The first reveal starts the clock, and is the start."""
    return finish(playing_replay(replay))


def playing_replay(replay: Replay) -> Generator[None, None, PlayedGame]:
    """Do the work of `play_replay` in slices."""
    layout, moves = replay.layout, list[Move]()
    game = Game(layout.grid, layout.mines.bit_count(), FOREIGN_RULES)
    game.lay(layout)
    began: int | None = None
    seconds = 0.0
    mouse = _Mouse(game, replay)
    for count, (kind, place, milliseconds) in enumerate(replay.events, 1):
        if count % _EVENTS_A_SLICE == 0 or kind is Kind.MOVE:
            yield
        if not (click := mouse.click(kind, place if place in layout.grid else None)):
            continue
        if began is not None:
            seconds = max((milliseconds - began) / 1000, seconds)
        game.play(move := Move(*click, seconds))
        if len(game.moves) > len(moves):
            moves.append(move)
        if began is None and game.started:
            began = milliseconds
            layout = layout if game.state.exploded else replace(layout, start=click.square)
        if game.outcome:
            break
        if len(game.moves) > MOST_MOVES:
            raise InputError(f"this replay is too long; the limit is {MOST_MOVES:,} moves")
    if began is None:
        raise InputError("this replay holds a board, but no move that opens a square")
    if replay.outcome not in (None, game.outcome):
        result = "clear the field" if replay.outcome is Outcome.WON else "open a mine"
        raise InputError(
            f"this replay says that it was {replay.outcome}, but its moves do not {result}; "
            "it may be truncated, or played by other rules"
        )
    if replay.milliseconds is not None:
        seconds = replay.milliseconds / 1000
    field = Field.given(layout)._replace(rules=FOREIGN_RULES)
    points = islice(replay.pointer, _MOST_WAYPOINTS)
    pointer = (point._replace(seconds=point.seconds - began / 1000) for point in points)
    outcome = game.outcome or Outcome.ABANDONED
    return PlayedGame(
        field=field,
        layout=layout,
        moves=moves,
        seconds=seconds,
        outcome=outcome,
        player=replay.player,
        pointer=pointer,
        worth=judge(
            Circumstances(
                field_of(replay).terms,
                was_helped=replay.mode is Mode.HELPED,
                ended_at_once=bool(game.outcome and not seconds),
            )
        ),
    )


def field_of(replay: Replay) -> Field:
    """Describe the kind of field that a replay's own player had, as far as its file says."""
    grid, mine_count = replay.layout.grid, replay.layout.mines.bit_count()
    field = Field.sized(grid.width, grid.height, mine_count)._replace(rules=FOREIGN_RULES)
    match replay.mode:
        case Mode.OPENING_START:
            return field._replace(first_move=FirstMove.OPEN)
        case Mode.NO_GUESS:
            return field._replace(guarantee=Guarantee.NO_GUESS)
        case Mode.KNOWN_FIELD | Mode.OTHER_RULES:
            return field._replace(origin=Origin.GIVEN)
        case _:
            return field


def events_for(game: Game, moves: Iterable[Move]) -> Iterator[Event]:
    """Yield mouse events for the moves, by playing them on `game`. A hint leaves no trace.

    The game must be laid but not begun.
    """
    now = 0
    for move in moves:
        before = game.state
        game.play(move)
        action, square = move.action, move.square
        if action is Action.QUERY:
            action = Action.MISS if game.state.marked == before.marked else Action.MARK
        elif action is Action.CHORD and game.state.exploded:
            # Elsewhere a fatal chord opens its safe squares too, which would add to the 3BV solved.
            action, square = Action.REVEAL, game.grid.square(game.state.exploded)
        now = max(round(move.seconds * 1000), now)
        if not (game.clicks or before.marked):
            continue
        if action is Action.MISS:
            yield Event(Kind.LEFT_DOWN, square, now)
            yield Event(Kind.LEFT_UP, Square(game.grid.width, game.grid.height), now)
        else:
            yield from (Event(kind, square, now) for kind in _CLICKS.get(action, ()))


class _Mouse:
    """Imitates another program's mouse: three buttons, a shift key, and that program's settings."""

    def __init__(self, game: Game, replay: Replay) -> None:
        self._game = game
        self._queries, self._left_chords = replay.queries, replay.left_chords
        self._buttons = TwoButtons(game.is_covered)
        self._middle_is_down = self._shifted = self._left_was_used = False

    def click(self, kind: Kind, square: Square | None) -> ButtonMove | None:
        """Follow an event, and return the move that it makes, if any."""
        if not (click := self._follow(kind, square)):
            return None
        state, under = self._game.state, self._game.grid.only(click.square)
        becomes_query = state.marked if self._queries else 0
        if click.action is Action.MARK and under & (becomes_query | state.queried):
            return click._replace(action=Action.QUERY)
        if click.action is Action.REVEAL and self._left_chords and under & state.opened:
            return click._replace(action=Action.CHORD)
        return click

    def _follow(self, kind: Kind, square: Square | None) -> ButtonMove | None:
        match self._untoggled(kind):
            case Kind.LEFT_DOWN | Kind.SHIFT_LEFT_DOWN:
                self._shifted, self._left_was_used = kind is Kind.SHIFT_LEFT_DOWN, True
                return self._buttons.press(Side.LEFT, square)
            case Kind.LEFT_UP:
                if not self._left_was_used:  # some recordings begin as the first click ends
                    self._follow(Kind.LEFT_DOWN, square)
                click = self._buttons.release(Side.LEFT, square)
                return (
                    ButtonMove(Action.CHORD, square)
                    if click and square and self._shifted
                    else click
                )
            case Kind.RIGHT_DOWN:
                return self._buttons.press(Side.RIGHT, square)
            case Kind.RIGHT_UP:
                return self._buttons.release(Side.RIGHT, square)
            case Kind.BOTH_DOWN:
                self._follow(Kind.LEFT_DOWN, square)
                return self._buttons.press(Side.RIGHT, square)
            case Kind.MOVE:
                return None
            case Kind.MIDDLE_DOWN:
                self._middle_is_down = True
                return None
            case Kind.MIDDLE_UP:
                self._middle_is_down = False
                return ButtonMove(Action.CHORD, square) if square else None
            case Kind.SWITCH_QUERIES:
                self._queries = not self._queries
                return None
            case _:
                return ButtonMove(Action.MARK, square) if square else None

    def _untoggled(self, kind: Kind) -> Kind:
        """Turn a toggle into a press or a release, by whether its button is down."""
        down = self._buttons.down
        return {
            Kind.LEFT_TOGGLE: Kind.LEFT_UP if Side.LEFT in down else Kind.LEFT_DOWN,
            Kind.RIGHT_TOGGLE: Kind.RIGHT_UP if Side.RIGHT in down else Kind.RIGHT_DOWN,
            Kind.MIDDLE_TOGGLE: Kind.MIDDLE_UP if self._middle_is_down else Kind.MIDDLE_DOWN,
        }.get(kind, kind)
