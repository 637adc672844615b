"""Plays a finished game again, on the screen of the program that it was played in."""

from collections.abc import Callable
from functools import partial

from apple2ui.errors import MinefieldError
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Key, PadButton
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import HEIGHT
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.play.settings import REPLAY_SPEEDS
from apple2ui.records.games import SavedGame
from apple2ui.ui.app import App
from apple2ui.ui.commands import BACK, DOWN, QUIT, UP, Command, Commands
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import draw_bar

# At a brisk pace a long think is cut short, and a burst of moves is slowed enough to follow.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0
_SKIP = Command("S", Key.RETURN)
_PLAY = Command(Key.SPACE, button=PadButton.FIRST)
_STEP_ON = Command(">", ".", Key.RIGHT)
_STEP_BACK = Command("<", ",", Key.LEFT)
_CLICKS = {
    "SPACE=PAUSE": _PLAY,
    "<": _STEP_BACK,
    ">": _STEP_ON,
    "S=SKIP": _SKIP,
    "Q=QUIT": QUIT,
    "A/": UP,
    "Z=SPEED": DOWN,
}
_GUIDE = """
This is a game that was played before,
shown just as fast as it was played.

SPACE stops it, and starts it again.

The left and right arrows go back and
on by one move.

S skips the wait for the next move.

A makes it faster, and Z slower.
"""


class ReplayApp(App):
    """A replay as a program by itself."""

    name = "replay"
    guide = _GUIDE

    def __init__(self, context: Context, saved: SavedGame, speed: float, *, brisk: bool) -> None:
        super().__init__(context.stack)
        self._open = partial(Replay, context, saved, speed, self.close, brisk=brisk)

    def title(self) -> Screen:
        return self._open()


class Replay(Screen):
    """A game's own screen, with the recorded moves made on it and a replay's keys below."""

    def __init__(
        self,
        context: Context,
        saved: SavedGame,
        speed: float = 1.0,
        leave: Callable[[], None] | None = None,
        *,
        brisk: bool = False,
    ) -> None:
        super().__init__(context.stack)
        if saved.program not in context.catalog:
            raise MinefieldError(
                f"game {saved.id} was played in {saved.program!r}, which this version lacks; "
                "choose another from minefield replay --list"
            )
        self._context = context
        self._saved = saved
        self._outcome_in_words = saved.outcome_in_words()
        self._speed = speed
        self._leave = leave or self.close
        self._brisk = brisk
        self._app = context.catalog[saved.program].open(context)
        self.in_color, self.paints = self._app.in_color, self._app.paints
        self.names = {_SKIP: "SKIP THE WAIT"}
        self._playing = True
        self._rewind()

    def draw(self, page: Page) -> None:
        self._screen.draw(page)
        state = self._state
        lines = [
            f"REPLAY  MOVE {self._shown}/{len(self._saved.moves)}  {state}"
            + ("" if self._at_end else " A/Z=SPEED"),
            "SPACE=PAUSE  < STEP >  S=SKIP  Q=QUIT",
        ]
        rows = self._screen.key_rows
        if len(rows) == 1:
            lines = [self._one_line]
        for row in rows:
            page.write(0, row, " " * COLUMNS)
        for row, line in zip(rows[-len(lines) :], lines, strict=True):
            draw_bar(page, row, line)
            self.make_clickable(row, line, _CLICKS)

    def paint(self, bitmap: Bitmap) -> bool:
        if not self._screen.paint(bitmap):
            return False
        line = self._one_line
        bitmap.centre(HEIGHT - CELL_HEIGHT, line.center(COLUMNS), Style.INVERSE)
        self.make_clickable(ROWS - 1, line, _CLICKS)
        return True

    def commands(self) -> Commands:
        return {
            _PLAY: self._play_or_pause,
            _SKIP: self._step,
            _STEP_ON: self._step_on,
            _STEP_BACK: self._step_back,
            UP: partial(self._change_speed, 2),
            DOWN: partial(self._change_speed, 0.5),
            QUIT: self._leave,
            BACK: self._leave,
        }

    def obey(self, command: Command) -> None:
        super().obey(command)
        self._shown_at = self.machine.now

    def set_visible(self, visible: bool) -> None:
        self._shown_at = self.machine.now

    def wake_at(self) -> float | None:
        due, clock = self._next_move_at(), self._session.clock
        if due is None or self._brisk:
            return due
        return min(due, self._shown_at + (int(clock.seconds) + 1 - clock.seconds) / self._speed)

    def _next_move_at(self) -> float | None:
        if self._at_end or not self._playing:
            return None
        gap = self._saved.moves[self._shown].seconds - self._session.clock.seconds
        if self._brisk:
            gap = min(max(gap, _SHORTEST_WAIT), _LONGEST_WAIT)
        elif not self._shown:
            gap += _SHORTEST_WAIT  # so that the field is seen before its first move
        return self._shown_at + gap / self._speed

    def tick(self) -> None:
        while (due := self.wake_at()) is not None and due <= self.machine.now:
            self._shown_at, move_is_due = due, due == self._next_move_at()
            if move_is_due:
                self._step()
            else:  # the clock goes on through a long think
                self._session.clock.stop_at(int(self._session.clock.seconds) + 1)

    @property
    def _at_end(self) -> bool:
        return self._shown == len(self._saved.moves)

    @property
    def _state(self) -> str:
        if self._at_end:
            return self._outcome_in_words.upper()
        return f"{self._speed:g}X" if self._playing else "PAUSED"

    @property
    def _one_line(self) -> str:
        return f"{self._state} SPACE=PAUSE < > {'' if self._at_end else 'S=SKIP '}Q=QUIT"

    def _play_or_pause(self) -> None:
        self._playing = self._at_end or not self._playing
        if self._at_end:
            self._rewind()

    def _step_on(self) -> None:
        self._playing = False
        self._step()

    def _step_back(self) -> None:
        self._playing = False
        self._rewind(self._shown - 1)

    def _change_speed(self, factor: float) -> None:
        if self._speed * factor in REPLAY_SPEEDS:
            self._speed *= factor

    def _rewind(self, moves: int = 0) -> None:
        self._session = Session.rewound(self._context, self._saved)
        self._session.is_replay = True
        self._screen = self._app.play_screen(self._session)
        self._shown, self._shown_at = 0, self.machine.now
        for _ in range(moves):
            self._step()

    def _step(self) -> None:
        if not self._at_end:
            self._session.repeat(self._saved.moves[self._shown])
            self._shown += 1
        if self._at_end:
            self._session.game.abandon()
            self._session.clock.stop_at(self._saved.seconds)
