"""This module finds every position of a finished game, and runs a clock through them."""

from bisect import bisect, bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from apple2ui.engine.game import Outcome, State
from apple2ui.engine.moves import Action
from apple2ui.engine.played import Measures, PlayedGame, Waypoint
from apple2ui.machine.computer import Machine
from apple2ui.play.settings import REPLAY_SPEEDS

# In a film a long think is cut short, and a burst of moves is slowed enough to follow.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0
_CLOCK_SECONDS, _POINTER_SECONDS = 0.1, 0.04
_TRAIL_SECONDS, _LONGEST_TRAIL = 0.5, 100
_MOVES_A_SLICE, _WAYPOINTS_A_SLICE = 200, 2000
_MARGIN = 1e-6  # so that rounding cannot leave a wake just before its move
_UNSEEN = (Action.HINT, Action.MISS)


class PlaybackFrame(NamedTuple):
    """A frame holds the game as it stood between two moves."""

    state: State
    clicks: int
    moves_judged: int
    """A review would number this many of the moves so far."""


class Playback:
    """A playback stands at a `place`, which is the number of moves that have been made."""

    def __init__(
        self, machine: Machine, played: PlayedGame, speed: float, *, is_film: bool
    ) -> None:
        self._machine = machine
        self._played = played
        self._is_film = is_film
        self._game = played.at_start()
        self._moments = [PlaybackFrame(self._game.state, 0, 0)]
        self._path: list[tuple[float, ...]] = []
        """Waypoints are kept as plain tuples, which the garbage collector can skip."""
        self._ticked_at = machine.now
        self.speed = speed
        self.place = 0
        self.seconds = 0.0
        self.is_playing = False
        self.fatal_place: int | None = None
        """This is the place of the last move that hit a mine, if any did."""

    @property
    def moment(self) -> PlaybackFrame:
        return self._moments[self.place]

    @property
    def next_moment(self) -> PlaybackFrame:
        return self._moments[self.place + 1]

    @property
    def number(self) -> int:
        """Return the number that a review gives to the next move."""
        return self.moment.moves_judged + 1

    @property
    def outcome(self) -> Outcome:
        return self._game.outcome or Outcome.ABANDONED

    @property
    def ending(self) -> str:
        """Put the outcome into words. It is right only once `prepare` has made every move."""
        return self._played.outcome_in_words(self._game)

    def prepare(self) -> Iterator[None]:
        """Work out every moment, and the pointer's path, in slices."""
        game, judged = self._game, 0
        for place, move in enumerate(self._played.moves):
            if game.play(move) and game.state.exploded:
                self.fatal_place = place
            judged += move.action not in (*_UNSEEN, Action.UNDO)
            self._moments.append(PlaybackFrame(game.state, game.clicks, judged))
            if (place + 1) % _MOVES_A_SLICE == 0:
                yield
        for count, point in enumerate(self._played.pointer, 1):
            self._path.append(tuple(point))
            if count % _WAYPOINTS_A_SLICE == 0:
                yield

    def measures(self) -> Measures:
        layout, (state, clicks, _) = self._game.layout, self.moment
        solved = layout.bbbv_in(state.opened) if layout and self._game.bbbv else 0
        return Measures(self._game.bbbv or 0, solved, max(self.seconds, 0), clicks, False)

    def trail(self) -> list[Waypoint]:
        """Return the waypoints that the pointer has just passed through."""
        since, until = (self.seconds - _TRAIL_SECONDS, self.seconds + _MARGIN)
        first, last = (
            bisect(self._path, time, key=lambda point: point[0]) for time in (since, until)
        )
        shown = self._path[max(min(first, last - 1), last - _LONGEST_TRAIL, 0) : last]
        return [*map(Waypoint._make, shown)]

    def place_at(self, seconds: float) -> int:
        return bisect_left(self._played.moves, seconds, key=lambda move: move.seconds)

    def place_after(self, count: int) -> int:
        """Return the place `count` moves on or back, skipping moves that leave nothing to see."""
        place, moves, step = self.place, self._played.moves, 1 if count > 0 else -1
        for _ in range(abs(count)):
            place += step
            while 0 <= place < len(moves) and moves[place].action in _UNSEEN:
                place += step
        return place

    def go_to(self, place: int) -> None:
        """Stop just before a move, or at the end."""
        moves, is_ready = self._played.moves, len(self._moments) > len(self._played.moves)
        self.place = max(min(place, len(self._moments) - (1 if is_ready else 2)), 0)
        while self.place < len(self._moments) - 2 and moves[self.place].action in _UNSEEN:
            self.place += 1
        self.seconds = (
            moves[self.place].seconds if self.place < len(moves) else self._played.seconds
        )
        self.stop()

    def play(self) -> None:
        """Go on, or after the end begin again. The field is seen before its first move."""
        if self.place in (0, len(self._played.moves)):
            self.place, self.seconds = 0, 0 if self._is_film else -_SHORTEST_WAIT
        self.is_playing = True
        self.pass_over_time()

    def stop(self) -> None:
        self.is_playing = False

    def pass_over_time(self) -> None:
        """Do not count the time since the last tick."""
        self._ticked_at = self._machine.now

    def change_speed(self, factor: float) -> None:
        if self.speed * factor in REPLAY_SPEEDS:
            self.speed *= factor

    def wake_at(self) -> float | None:
        if not self.is_playing:
            return None
        gap = self._played.moves[self.place].seconds - self.seconds
        if self._is_film:
            return self._ticked_at + min(max(gap, _SHORTEST_WAIT), _LONGEST_WAIT) / self.speed
        frame = _POINTER_SECONDS if self._path else _CLOCK_SECONDS
        return self._ticked_at + min(max(gap, 0) / self.speed + _MARGIN, frame)

    def tick(self) -> None:
        moves, now, due = self._played.moves, self._machine.now, self.wake_at()
        if due is None or now < due:
            return
        if self._is_film:
            self.place, self.seconds = self.place + 1, moves[self.place].seconds
        else:
            self.seconds += (now - self._ticked_at) * self.speed
            made = bisect(moves, self.seconds, key=lambda move: move.seconds)
            self.place = min(max(made, self.place), len(self._moments) - 1)
        self.pass_over_time()
        if self.place == len(moves):
            self.go_to(self.place)
