"""Watching and reviewing a finished game, on one screen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.engine.moves import Action
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.position import Position
from apple2ui.engine.solver.review import Judgement
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Button, Key, PadButton
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.board import TALL, BoardScreen
from apple2ui.play.screens.controls import HINT, ODDS, SHADE, WHY, Consultation
from apple2ui.records.saved import SavedGame
from apple2ui.system.history import report
from apple2ui.system.history.playback import Playback
from apple2ui.system.programs import app_playing, invite_winner
from apple2ui.system.spoilers import show_mines
from apple2ui.text import counted
from apple2ui.ui.canvas import CELL_DOTS, Canvas, dots_at
from apple2ui.ui.cards import Card
from apple2ui.ui.commands import BACK, EARLIER, LATER, LEFT, QUIT, RIGHT, UP, Command, Commands
from apple2ui.ui.screen import App
from apple2ui.ui.text import QUIET, fitted

_PLAY = Command(Key.SPACE, word="Play", button=PadButton.FIRST)
_STOP = Command(Key.SPACE, word="Stop", button=PadButton.FIRST)
_MISTAKE = Command("Z", Key.DOWN, word="Mistake")
_FASTER, _SLOWER = Command("+", "=", word="Faster"), Command("-", word="Slower")
_SUMMARY = Command("S", word="Summary")
_TRY = Command(Key.RETURN, word="Try it")
# The Apple's own diamond of cursor keys, since the arrows are taken.
_CURSOR = {Command("I"): (0, -1), Command("J"): (-1, 0), Command("K"): (1, 0), Command("M"): (0, 1)}
_BAR = range(1, 24)
_BAR_LINE = 148
_GUIDE = """
This is a game that was played before.

SPACE plays it, or stops it. + and -
change the speed.

Left and right go back and on a move.
Z goes to the next mistake, and A to
the one before. The bar marks each; a
click on the bar goes there.

W shows why, a step at a time. H gives
a hint, and V all the odds. P gives
those of one square, which you choose
with the mouse or I, J, K and M.

RETURN lets you play on from here.
"""


class ReplayApp(App):
    """The study screen as a program by itself."""

    name = "replay"

    def __init__(self, context: Context, played: PlayedGame, speed: float, *, brisk: bool) -> None:
        super().__init__(context.stack)
        self._context, self._played, self._is_film = context, played, brisk
        self._make_study = partial(Study, context, played, self.close, speed=speed, brisk=brisk)

    def start(self) -> None:
        if self._is_film:
            self.go(self._open())
        else:
            self.go()
            show_mines(self._context, self._played, self._open, self.close)

    def _open(self) -> "Study":
        self.study = self._make_study()
        return self.study


class Study(BoardScreen):
    """While it is stopped, it shows the position before a move, and speaks of that move."""

    guide = _GUIDE
    rooms = (TALL,)

    def __init__(
        self,
        context: Context,
        played: PlayedGame,
        leave: Callable[[], None] | None = None,
        *,
        speed: float = 1.0,
        brisk: bool = False,
        reviews: bool = False,
    ) -> None:
        """With `reviews` it opens on what went wrong, and otherwise it plays from the start."""
        assert played.layout
        self._played, self._layout = played, played.layout
        self._playback = Playback(context.machine, played, speed, brisk=brisk)
        super().__init__(context, self._scene_now())
        self._leave = leave or self.close
        # A film may leave this machine, and a login name must not.
        is_private = brisk and isinstance(played, SavedGame) and not played.public_name
        self._is_film = brisk
        self._player = "" if is_private else played.player.strip()
        self._is_reviewed = report.can_review(played) and not brisk
        self._judgements: list[Judgement] | None = None
        self._seeks_mistake = reviews
        """Until the player chooses a move of their own."""
        self._preparing: Iterator[None] | None = self._prepare()
        self.tick()

    @property
    def heading(self) -> str:
        playback = self._playback
        time = f"{max(playback.seconds, 0):.{1 if playback.is_playing else 2}f} s"
        speed = "" if playback.speed == 1 else f" x{playback.speed:g}"
        return f"{fitted(self._player or 'A replay', 21 - len(time + speed))}  {time}{speed}"

    @property
    def share_shown(self) -> float:
        return self._playback.place / max(len(self._played.moves), 1)

    def listed_keys(self, *, painted: bool) -> Sequence[Command]:
        if self._is_film:
            return ()
        more = (_FASTER, _SLOWER, HINT, SHADE) if painted else ()
        return (_PLAY, _STOP, EARLIER, LATER, _MISTAKE, *more, WHY, _SUMMARY, _TRY, BACK)

    def lay_out(self, canvas: Canvas) -> None:
        super().lay_out(canvas)
        playback, row = self._playback, TALL.rows.stop + bool(canvas.bitmap)
        measures = playback.measures()
        rate, efficiency = f"{min(measures.rate or 0, 99):.2f} 3BV/s", f"{measures.efficiency:.0%}"
        here = self._column_at(playback.seconds)
        mistakes = {self._column_at(self._played.moves[place].seconds) for place in self._mistakes}
        if bitmap := canvas.bitmap:
            _paint_bar(bitmap, here, mistakes)
            figures = f"{rate}, efficiency {efficiency}" if measures.bbbv else ""
            bitmap.write((_BAR.stop + 1) * CELL_DOTS, _BAR_LINE, figures, narrow=True)
            self._paint_pointer(bitmap)
        else:
            _draw_bar(canvas, row, here, mistakes)
            canvas.write(_BAR.stop + 1, row, f"{rate} {efficiency:>4}" if measures.bbbv else "")
        for column in _BAR:
            self.clickable(column, row, 1, partial(self._seek, column))

    def commands(self) -> Commands:
        playback = self._playback
        commands: Commands = {
            _STOP if playback.is_playing else _PLAY: self._play_or_stop,
            **dict.fromkeys((EARLIER, LEFT), partial(self._step, -1)),
            **dict.fromkeys((LATER, RIGHT), partial(self._step, 1)),
            _FASTER: partial(playback.change_speed, 2),
            _SLOWER: partial(playback.change_speed, 0.5),
            **dict.fromkeys((BACK, QUIT), self._leave),
        }
        if self._is_reviewed:
            commands[_MISTAKE] = partial(self._show_mistake, 1)
            commands[UP] = partial(self._show_mistake, -1)
            commands[_SUMMARY] = self._show_summary
        if self._is_reviewed and not self.scene.outcome:
            asking = Consultation(self, self.scene).commands() | self.cursor_commands(_CURSOR)
            commands |= {key: partial(self._stop_for, act) for key, act in asking.items()}
            commands[_TRY] = self._play_on
        return commands

    def on_square(self, action: Action, square: Square) -> None:
        self.obey(ODDS)

    def scroll(self, notches: int) -> None:
        self._step(notches)

    def set_visible(self, visible: bool) -> None:
        self._playback.pass_over_time()

    def wake_at(self) -> float | None:
        return self.machine.now if self._preparing else self._playback.wake_at()

    def tick(self) -> None:
        if self._preparing and not self.is_working and next(self._preparing, True):
            self._preparing = None
        if self._playback.is_playing:
            self._playback.tick()
            self._show_playing()

    @property
    def _mistakes(self) -> list[int]:
        """The places of the mistakes and of the fatal moves."""
        return [j.place for j in self._judgements or () if j.is_mistake or j.fatal]

    def _prepare(self) -> Iterator[None]:
        """Find every position, so that play can begin, and only then judge the moves."""
        playback = self._playback
        yield from playback.prepare()
        if not self._seeks_mistake:
            playback.play()
        elif playback.fatal_place is not None:
            self._go_to(playback.fatal_place)
        else:
            self.scene.say(Remark("Looking for mistakes..."))
        if self._is_reviewed:
            self._judgements = yield from report.judge(self._played, self._played.at_start())
        if self._seeks_mistake:
            self._go_to(next(iter(self._mistakes), len(self._played.moves)))

    def _scene_now(self) -> Scene:
        playback, moves = self._playback, self._played.moves
        state, is_over = playback.moment.state, playback.place == len(moves)
        shown = playback.place - (playback.is_playing or is_over)
        return Scene(
            Position.in_play(self._layout, state.opened),
            state,
            moves[shown].square if playback.place else self._layout.start or TOP_LEFT,
            shows_start=bool(self._played.field.layout),
            outcome=playback.outcome if is_over else None,
            revealed=self._layout if is_over else None,
            reveals_only_mines=True,
        )

    def _show_playing(self) -> None:
        self.show(self._scene_now())
        if self.scene.outcome:
            self.scene.say(self._last_word())
        elif pointer := self._playback.trail()[-1:]:
            self.scene.move_cursor(Square(int(pointer[0].across), int(pointer[0].down)))

    def _go_to(self, place: int) -> None:
        playback, self._seeks_mistake = self._playback, False
        playback.go_to(place)
        self.drop_work()
        self.show(self._scene_now())
        self.pane.show_cursor()
        if self.scene.outcome:
            self.scene.say(self._last_word())
            return
        move, name = self._played.moves[playback.place], f"Move {playback.number}"
        self.scene.move_cursor(move.square)
        if move.action is Action.UNDO:
            self.scene.say(Remark("Here the last move was taken back."))
        elif not self._is_reviewed:
            self.scene.say(Remark(f"{name} stepped here."))
        else:
            states = (playback.moment.state, playback.next_moment.state)
            is_safe = self._played.field.has_safe_start
            thinking = coach.explain(self._layout, move, *states, name=name, safe_start=is_safe)
            self.think(thinking, comes_first=False)

    def _last_word(self) -> Remark:
        text = f"The game was {self._playback.ending}."
        if self._judgements is not None:
            mistakes = sum(judged.is_mistake for judged in self._judgements)
            text += f" It had {counted(mistakes, 'mistake') if mistakes else 'no mistake'}."
        return Remark(f"{text} Z goes back to see." if self._mistakes else text)

    def _play_or_stop(self) -> None:
        playback, self._seeks_mistake = self._playback, False
        if playback.is_playing:
            self._go_to(playback.place)
        else:
            self.drop_work()
            playback.play()
            self._show_playing()

    def _stop_for(self, action: Callable[[], object]) -> None:
        self._playback.stop()
        self._seeks_mistake = False
        action()

    def _step(self, count: int) -> None:
        self._go_to(self._playback.place_after(count))

    def _seek(self, column: int, _: Button) -> None:
        """Go to a mistake that is marked in that column of the bar, or else to its time."""
        moves = self._played.moves
        marked = (p for p in self._mistakes if self._column_at(moves[p].seconds) == column)
        seconds = self._played.seconds * (column - _BAR.start) / (len(_BAR) - 1)
        self._go_to(next(marked, self._playback.place_at(seconds)))

    def _column_at(self, seconds: float) -> int:
        share = min(max(seconds, 0) / (self._played.seconds or 1), 1)
        return _BAR[round(share * (len(_BAR) - 1))]

    def _show_mistake(self, direction: int) -> None:
        """Go to the next mistake. They go round, so that one key visits them all."""
        place, mistakes = self._playback.place, self._mistakes[::direction]
        if mistakes:
            self._go_to(next((p for p in mistakes if (p - place) * direction > 0), mistakes[0]))
        elif self._judgements is None:
            self._stop_for(lambda: self.scene.say(Remark("Still looking for mistakes...")))
            self._seeks_mistake = True
        else:
            self._stop_for(lambda: self.scene.say(Remark("There is no mistake in this game.")))

    def _show_summary(self) -> None:
        if self._judgements is None:
            self._stop_for(lambda: self.scene.say(Remark("The moves are still being judged.")))
            return
        lines = (
            f"{name.capitalize():31}{value:>7}" for name, value in report.summary(self._judgements)
        )
        self.stack.push(Card(self.stack, "Summary", "\n\n".join(lines)))

    def _play_on(self) -> None:
        """Play from this position, with its marks, as a field played again."""
        if app := app_playing(self.context, self._played):
            invite_winner(self.context, self._played)
            position = replace(self._layout, opened=self.scene.state.opened)
            app.play(self._played.field.again(position)).carry_over(self.scene)

    def _paint_pointer(self, bitmap: Bitmap) -> None:
        view = self.pane.picture
        assert view
        for _, across, down in self._playback.trail():
            if min(across, down) >= 0 and view.shows(Square(int(across), int(down))):
                x, y = view.point_of(across, down)
                bitmap.fill(x - x % DOTS_A_PIXEL, y, DOTS_A_PIXEL, 2, Color.WHITE)


def _draw_bar(canvas: Canvas, row: int, here: int, mistakes: set[int]) -> None:
    canvas.write(_BAR.start, row, ("=" * (here - _BAR.start)).ljust(len(_BAR), "-"), color=QUIET)
    for column in mistakes:
        canvas.write(column, row, "X", color=ink(Color.ORANGE))
    canvas.write(here, row, "X" if here in mistakes else " ", Style.INVERSE)


def _paint_bar(bitmap: Bitmap, here: int, mistakes: set[int]) -> None:
    left = dots_at(_BAR.start)
    bitmap.fill(left, _BAR_LINE + 3, dots_at(_BAR.stop) - left, 2, Color.DARK_BLUE)
    bitmap.fill(left, _BAR_LINE + 3, dots_at(here) - left, 2, Color.LIGHT_BLUE)
    for column in mistakes:
        bitmap.fill(dots_at(column), _BAR_LINE + 1, 3 * DOTS_A_PIXEL, 6, Color.ORANGE)
    bitmap.fill(dots_at(here) + DOTS_A_PIXEL, _BAR_LINE, DOTS_A_PIXEL, 8, Color.WHITE)
