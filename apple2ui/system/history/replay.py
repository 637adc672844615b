"""Plays a finished game again, on the screen of the program that it was played in."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.played import PlayedGame
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.keys import Key, PadButton
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import HEIGHT
from apple2ui.play.app import open_game
from apple2ui.play.context import Context
from apple2ui.play.session import Playback
from apple2ui.play.settings import REPLAY_SPEEDS
from apple2ui.system.programs import program_showing
from apple2ui.ui.commands import BACK, DOWN, QUIT, UP, Caption, Command, Commands
from apple2ui.ui.screen import App, Screen
from apple2ui.ui.text import draw_bar

# At a brisk pace a long think is cut short, and a burst of moves is slowed enough to follow.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0
_SKIP = Command("S", Key.RETURN)
_PLAY = Command(Key.SPACE, button=PadButton.FIRST)
_STEP_ON = Command(">", ".", Key.RIGHT)
_STEP_BACK = Command("<", ",", Key.LEFT)
_PAUSE_BUTTON = ("SPACE=PAUSE", _PLAY)
_SKIP_BUTTON = ("S=SKIP", _SKIP)
_QUIT_BUTTON = ("Q=QUIT", QUIT)
_BACK_BUTTON, _ON_BUTTON = ("<", _STEP_BACK), (">", _STEP_ON)
_KEYS = Caption(
    _PAUSE_BUTTON, "  ", _BACK_BUTTON, " STEP ", _ON_BUTTON, "  ", _SKIP_BUTTON, "  ", _QUIT_BUTTON
)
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

    def __init__(self, context: Context, played: PlayedGame, speed: float, *, brisk: bool) -> None:
        super().__init__(context.stack)
        self._open = partial(Replay, context, played, speed, self.close, brisk=brisk)

    def start(self) -> None:
        self.go(self._open())


class Replay(Screen):
    """A game's own screen, with the recorded moves made on it and a replay's keys below."""

    def __init__(
        self,
        context: Context,
        played: PlayedGame,
        speed: float = 1.0,
        leave: Callable[[], None] | None = None,
        *,
        brisk: bool = False,
    ) -> None:
        super().__init__(context.stack)
        self._context = context
        self._played = played
        self._outcome_in_words = played.outcome_in_words()
        self._speed = speed
        self._leave = leave or self.close
        self._brisk = brisk
        self._app = open_game(context, program_showing(context, played))
        self.in_color, self.paints = self._app.in_color, self._app.paints
        self.names = {_SKIP: "SKIP THE WAIT"}
        self._playing = True
        self._rewind()

    def draw(self, page: Page) -> None:
        self._screen.draw(page)
        rows = self._screen.key_rows
        captions = [self._one_line] if len(rows) == 1 else [self._progress, _KEYS]
        for row in rows:
            page.write(0, row, " " * COLUMNS)
        for row, caption in zip(rows[-len(captions) :], captions, strict=True):
            draw_bar(page, row, caption.text)
            self.add_buttons(row, caption)

    def paint(self, bitmap: Bitmap) -> bool:
        if not self._screen.paint(bitmap):
            return False
        bitmap.centre(HEIGHT - CELL_HEIGHT, self._one_line.text.center(COLUMNS), Style.INVERSE)
        self.add_buttons(ROWS - 1, self._one_line)
        return True

    def commands(self) -> Commands:
        return {
            _PLAY: self._play_or_pause,
            _SKIP: self._playback.step,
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
        due, clock = self._next_move_at(), self._playback.clock
        if due is None or self._brisk:
            return due
        return min(due, self._shown_at + (int(clock.seconds) + 1 - clock.seconds) / self._speed)

    def _next_move_at(self) -> float | None:
        move = self._playback.next_move
        if not move or not self._playing:
            return None
        gap = move.seconds - self._playback.clock.seconds
        if self._brisk:
            gap = min(max(gap, _SHORTEST_WAIT), _LONGEST_WAIT)
        elif not self._playback.moves_shown:
            gap += _SHORTEST_WAIT  # so that the field is seen before its first move
        return self._shown_at + gap / self._speed

    def tick(self) -> None:
        while (due := self.wake_at()) is not None and due <= self.machine.now:
            self._shown_at, move_is_due = due, due == self._next_move_at()
            if move_is_due:
                self._playback.step()
            else:
                self._playback.pass_a_second()

    @property
    def _at_end(self) -> bool:
        return self._playback.next_move is None

    @property
    def _state(self) -> str:
        if self._at_end:
            return self._outcome_in_words.upper()
        return f"{self._speed:g}X" if self._playing else "PAUSED"

    @property
    def _progress(self) -> Caption:
        moves = f"{self._playback.moves_shown}/{len(self._played.moves)}"
        speed = () if self._at_end else (" ", ("A/", UP), ("Z=SPEED", DOWN))
        return Caption(f"REPLAY  MOVE {moves}  {self._state}", *speed)

    @property
    def _one_line(self) -> Caption:
        steps = (" ", _BACK_BUTTON, " ", _ON_BUTTON, " ")
        skip = () if self._at_end else (_SKIP_BUTTON, " ")
        return Caption(self._state, " ", _PAUSE_BUTTON, *steps, *skip, _QUIT_BUTTON)

    def _play_or_pause(self) -> None:
        self._playing = self._at_end or not self._playing
        if self._at_end:
            self._rewind()

    def _step_on(self) -> None:
        self._playing = False
        self._playback.step()

    def _step_back(self) -> None:
        self._playing = False
        self._rewind(max(self._playback.moves_shown - 1, 0))

    def _change_speed(self, factor: float) -> None:
        if self._speed * factor in REPLAY_SPEEDS:
            self._speed *= factor

    def _rewind(self, moves: int = 0) -> None:
        self._playback = Playback(self._context, self._app.name, self._played)
        self._playback.step(moves)
        self._screen = self._app.play_screen(self._playback)
        self._shown_at = self.machine.now
