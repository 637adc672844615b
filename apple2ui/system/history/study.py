"""The study screen lets a player both watch and review a finished game.

A "place" is a point in the game, counted as the number of moves made so far. A "film" is a replay
that is being saved as a GIF: it has no review, shows no keys, and cuts long waits short.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial

from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.engine.moves import Action
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.position import Position
from apple2ui.engine.solver.review import Judgement
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Key, PadButton
from apple2ui.machine.sprites import DOTS_A_PIXEL
from apple2ui.play import coach
from apple2ui.play.app import load_app
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import ODDS, WHY, Consultation
from apple2ui.records.saved import SavedGame
from apple2ui.system.history import report
from apple2ui.system.history.playback import Playback
from apple2ui.system.history.time_bar import TimeBar
from apple2ui.system.programs import app_playing, invite_winner
from apple2ui.system.spoilers import show_mines
from apple2ui.text import counted
from apple2ui.ui.commands import (
    ANY_KEY,
    BACK,
    EARLIER,
    LATER,
    LEFT,
    QUIT,
    RIGHT,
    Command,
    Commands,
)
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Heading, Keys, Line
from apple2ui.ui.screen import App, ScreenStack
from apple2ui.ui.wording import either
from apple2ui.ui.work import Work

_PLAY = Command(Key.SPACE, word="Play", button=PadButton.FIRST)
_STOP = Command(Key.SPACE, word="Stop", button=PadButton.FIRST)
_MISTAKE = Command("Z", Key.DOWN, word="Mistake")
_FASTER, _SLOWER = Command("+", "=", word="Faster"), Command("-", word="Slower")
_SUMMARY = Command("S", word="Summary")
_TRY = Command(Key.RETURN, word="Try it")
# The Apple's own diamond of cursor keys, since the arrows are taken.
_CURSOR = {
    Command("I", word="Cursor up", needs_cursor=True): (0, -1),
    Command("J", word="Cursor left", needs_cursor=True): (-1, 0),
    Command("K", word="Cursor right", needs_cursor=True): (1, 0),
    Command("M", word="Cursor down", needs_cursor=True): (0, 1),
}
_MISTAKE_BEFORE = Command("A", Key.UP, word="Mistake before")
_GUIDE = """
[finger] This is a game that was played before. Play runs it, and Earlier and Later go one move.

[finger] Mistake goes to the next one. The bar marks each, and a tap on the bar goes there.

[finger] The Menu can show why, or all the odds, and lets you play on from here.

[keys] This is a game that was played before. SPACE plays or stops it, and left and right go back
and on a move.

[keys] Z goes to the next mistake. The bar marks each one, and a click on the bar goes there.

[keys] W shows why, a step at a time, and V shows all the odds. RETURN lets you play on from here.

[keys] The Keys page has the rest.
"""


class ReplayApp(App):
    """This runs the study screen as a program by itself."""

    name = "replay"

    def __init__(
        self, context: Context, played: PlayedGame, speed: float, *, is_film: bool
    ) -> None:
        super().__init__(context.stack)
        self._context, self._played, self._is_film = context, played, is_film
        self._make_study = partial(Study, context, played, self.close, speed=speed, is_film=is_film)

    @property
    def was_painted(self) -> bool:
        """Say whether the game was played in pictures, as a game from elsewhere is taken to be."""
        played, catalog = self._played, self._context.catalog
        if not isinstance(played, SavedGame) or played.program not in catalog:
            return True
        return bool(getattr(load_app(catalog[played.program].app), "paints", False))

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
    """This replays a game.

    When stopped, it shows the position before a move and explains the move.
    """

    guide = _GUIDE
    is_small = False

    def __init__(
        self,
        context: Context,
        played: PlayedGame,
        leave: Callable[[], None] | None = None,
        *,
        speed: float = 1.0,
        is_film: bool = False,
        reviews: bool = False,
        place: int | None = None,
    ) -> None:
        """Start playing the game, or with `reviews` open it at `place` or at what went wrong."""
        assert played.layout
        self._played, self._layout = played, played.layout
        self._playback = Playback(context.machine, played, speed, is_film=is_film)
        super().__init__(context, self._scene_now())
        self._leave = leave or self.close
        # A film may leave this machine, and a login name must not.
        is_private = is_film and isinstance(played, SavedGame) and not played.public_name
        self._is_film = is_film
        self._player = "" if is_private else played.player.strip()
        self._is_reviewed = report.can_review(played) and not is_film
        self._judgements: list[Judgement] | None = None
        self._seeks_mistake = reviews
        """While this is true, the screen will go to the first mistake once the moves are judged."""
        self._preparing = Work()
        self._preparing.begin(self._prepare(place))
        self.tick()

    @property
    def share_shown(self) -> float:
        return self._playback.place / max(len(self._played.moves), 1)

    def head(self) -> Sequence[Part]:
        playback, moves = self._playback, self._played.moves
        time = f"{max(playback.seconds, 0):.{1 if playback.is_playing else 2}f} s"
        speed = "" if playback.speed == 1 else f"x{playback.speed:g}  "
        measures = playback.measures()
        figures = (
            f"{min(measures.rate or 0, 99.99):.2f} 3BV/s {min(measures.efficiency, 9.99):4.0%}"
        )
        bar = TimeBar(
            self._share_at(playback.seconds),
            {place: self._share_at(moves[place].seconds) for place in self._mistakes},
            figures if measures.bbbv else "",
            self._seek,
        )
        return [Line(self._player or "A replay", speed + time), bar]

    def keys(self) -> Keys:
        if self._is_film:
            return Keys()
        buttons = (_PLAY, _STOP, EARLIER, LATER, _MISTAKE, BACK)
        return Keys(_PLAY, _STOP, LATER, _MISTAKE, WHY, BACK, buttons=buttons)

    def paint(self, bitmap: Bitmap) -> bool:
        super().paint(bitmap)
        self._paint_pointer(bitmap)
        return True

    def commands(self) -> Commands:
        playback = self._playback
        commands: Commands = {
            _STOP if playback.is_playing else _PLAY: self._play_or_stop,
            **dict.fromkeys((EARLIER, LEFT), partial(self._step, -1)),
            **dict.fromkeys((LATER, RIGHT), partial(self._step, 1)),
            _FASTER: partial(playback.change_speed, 2),
            _SLOWER: partial(playback.change_speed, 0.5),
            **dict.fromkeys((BACK, QUIT), self._leave),
            **self.finger_commands(),
        }
        if self._is_reviewed:
            commands[_MISTAKE] = partial(self._show_mistake, 1)
            commands[_MISTAKE_BEFORE] = partial(self._show_mistake, -1)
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
        if not (self.work or self.background):
            self._preparing.go_on()
        if self._playback.is_playing:
            self._playback.tick()
            self._show_playing()

    @property
    def _mistakes(self) -> list[int]:
        """Return the places of the mistakes and of the fatal moves."""
        return [j.place for j in self._judgements or () if j.is_mistake or j.fatal]

    def _prepare(self, place: int | None) -> Generator[None, None, None]:
        """Find every position, so that play can begin, and only then judge the moves."""
        playback = self._playback
        yield from playback.prepare()
        if not self._seeks_mistake:
            playback.play()
        elif (place := playback.fatal_place if place is None else place) is not None:
            self._go_to(place)
        else:
            self.scene.say(Remark("Looking for mistakes..."))
        if self._is_reviewed:
            self._judgements = yield from report.judge(self._played, self._played.at_start())
        if self._seeks_mistake:
            self._go_to(next(iter(self._mistakes), len(self._played.moves)))

    def _scene_now(self) -> Scene:
        playback, moves = self._playback, self._played.moves
        state, is_over = playback.moment.state, playback.place == len(moves)
        # The cursor is on the move just made, or while stopped on the move about to be made.
        shown = playback.place - 1 if playback.is_playing or is_over else playback.place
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
        """Stop just before the move at this place, and say something about that move."""
        playback, self._seeks_mistake = self._playback, False
        playback.go_to(place)
        self.background.drop()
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
            self.background.begin_at_once(thinking, self.scene.say)

    def _last_word(self) -> Remark:
        """Sum up the game, for when the replay has reached its end."""
        text = f"The game was {self._playback.ending}."
        if self._judgements is not None:
            mistakes = sum(judged.is_mistake for judged in self._judgements)
            text += f" It had {counted(mistakes, 'mistake') if mistakes else 'no mistake'}."
        way_back = either(self.machine, keys=" Z goes back to see.", finger="")
        return Remark(text + way_back if self._mistakes else text)

    def _play_or_stop(self) -> None:
        playback, self._seeks_mistake = self._playback, False
        if playback.is_playing:
            self._go_to(playback.place)
        else:
            self.background.drop()
            playback.play()
            self._show_playing()

    def _stop_for(self, action: Callable[[], object]) -> None:
        """Stop the replay and any explaining, and then do the action."""
        self._playback.stop()
        self.background.drop()
        self._seeks_mistake = False
        action()

    def _step(self, count: int) -> None:
        self._go_to(self._playback.place_after(count))

    def _seek(self, share: float, mistake: int | None) -> None:
        """Go to a mistake if one is given, and otherwise to that share of the game's time."""
        seconds = self._played.seconds * share
        self._go_to(self._playback.place_at(seconds) if mistake is None else mistake)

    def _share_at(self, seconds: float) -> float:
        return min(max(seconds, 0) / (self._played.seconds or 1), 1)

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
        self.stack.push(_Verdicts(self.stack, report.summary(self._judgements)))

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


class _Verdicts(LaidOut):
    """This screen shows what a game's moves add up to."""

    def __init__(self, stack: ScreenStack, facts: Sequence[tuple[str, str]]) -> None:
        super().__init__(stack)
        self._lines = [Line(name.capitalize(), value) for name, value in facts if value != "0"]

    def parts(self) -> Sequence[Part]:
        return [Heading("Summary"), *self._lines, Space(), Keys(BACK)]

    def commands(self) -> Commands:
        return {BACK: self.close, ANY_KEY: self.close}
