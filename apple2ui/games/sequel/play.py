"""Shows a game of Minefield II in play, and what is said before and after it."""

from collections.abc import Sequence
from functools import partial

from apple2ui.engine.field import Field, Guarantee, level_name
from apple2ui.engine.game import Outcome
from apple2ui.engine.judge import Worth
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.moves import Action
from apple2ui.engine.race import cleared
from apple2ui.games.sequel.result import result_of_a_win
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Button, Mouse, Signal
from apple2ui.play import bindings
from apple2ui.play.app import GameApp, launch
from apple2ui.play.pane.board import Board
from apple2ui.play.pane.fitting import Fit
from apple2ui.play.pane.tiles import SIZES
from apple2ui.play.pause import time_to_beat
from apple2ui.play.screens.controls import (
    BRING_BACK,
    HINT,
    LEARN,
    MARK,
    NEW,
    PAUSE,
    REVEAL,
    UNDO,
    WHY,
    copy_or_share,
    remark_in,
)
from apple2ui.play.screens.pointing import FLAG, ZOOM
from apple2ui.play.screens.status import mine_counter, minutes_and_seconds
from apple2ui.play.screens.tiled import TiledScreen
from apple2ui.play.session import Session
from apple2ui.play.settings import CLOCK, FLAG_BUTTON, SQUARES, SWAPPED_BUTTONS
from apple2ui.records import results
from apple2ui.records.learning import pages_done
from apple2ui.settings import Settings
from apple2ui.ui.commands import ANY_KEY, BACK, LAST_GAME, Command, Commands
from apple2ui.ui.layout import Columns, Part, Row
from apple2ui.ui.parts import Keys, Line, Meter, Words
from apple2ui.ui.text import fitted
from apple2ui.ui.wording import either

_SWAPPED = {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT}
_LONGEST_EXACT_TIME, _MOST_SECONDS = 1000, 99_999
_NARROWEST_BARS = 420
_TILE_SIZES = {"small": SIZES[-1], "medium": SIZES[2], "large": SIZES[1], "huge": SIZES[0]}
_GIVE_UP, _SET_UP = Command(word="Give up"), Command(word="Set-up")
_GO_ON = Command(*REVEAL.keys, word="Go on", button=REVEAL.button)


class SequelPlay(TiledScreen):
    """Draws the field and its counters. When the game is over, any key returns to the set-up."""

    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session, middle=Action.CHORD)
        self.mouse.one_button, self.mouse.takes_marks_back = True, False
        self.scene.reveals_only_mines = True
        self._result: Part = Words("")
        """The words for a win. They take a query of the records, so are made only once."""
        self._is_new = False
        """Whether this is the loss of a player who has never won, nor begun the course."""
        session.when_ended = self._take_in_the_ending

    @property
    def border(self) -> str:
        if self._is_new and self.game.outcome:
            return f"New to this game? Press {self.legend_of(LEARN)[0]} to learn it, step by step"
        return super().border

    def field_name(self) -> str:
        field = self.session.field
        return f"{field.day:%a} {field.day.day} {field.day:%b}" if field.day else level_name(field)

    def readings(self) -> tuple[str, str]:
        game, seconds = self.game, self.session.clock.seconds
        clock = self.context.settings[CLOCK]
        if game.outcome and seconds < _LONGEST_EXACT_TIME:
            time = f"{seconds:.2f}"
        elif clock == "seconds":
            time = f"{min(int(seconds), _MOST_SECONDS):03}"
        else:
            time = minutes_and_seconds(seconds) if game.outcome or clock == "on" else "--:--"
        return mine_counter(game.mines_to_find, game.mine_count), time

    def parts(self) -> Sequence[Part]:
        fit = Fit(_TILE_SIZES.get(self.context.settings[SQUARES]))
        return [self.dashboard(), Board(self.pane, self._words(), self._keys(), fit=fit)]

    def commands(self) -> Commands:
        if not self.game.outcome:
            ways_out: Commands = {
                _GIVE_UP: partial(self.app.abort, self.session),
                _SET_UP: self.leave,
            }
            return super().commands() | (ways_out if self.machine.is_touched else {})
        leave = self.app.close if self.session.is_lesson else self.app.show_menu
        learn = partial(launch, self.context, self.context.teacher)
        return {
            **super().commands(),
            **(
                {copy_or_share(self.machine): self._copy}
                if self.game.outcome is Outcome.WON
                else {}
            ),
            **({LEARN: learn} if self._is_new else {}),
            LAST_GAME: lambda: self.machine.signal(Signal.LAST_GAME),
            **({_GO_ON: leave} if self.session.is_lesson else {}),
            **dict.fromkeys((BACK, ANY_KEY), leave),
        }

    def keys_of(self, command: Command) -> Sequence[str]:
        """Return a command's keys. A script always gets the default keys, whoever runs it."""
        settings = self.context.settings if self.machine.live else Settings()
        return bindings.keys_of(settings, command)

    def leave(self) -> None:
        """Go to the set-up, from which the game can be brought back."""
        self.app.make_games_wait()
        self.app.show_menu()

    def on_mouse(self, mouse: Mouse) -> None:
        has_buttons = self.machine.live and not self.machine.is_touched
        if has_buttons and self.context.settings[SWAPPED_BUTTONS]:
            mouse = mouse._replace(button=_SWAPPED.get(mouse.button, mouse.button))
        super().on_mouse(mouse)

    def _keys(self) -> Keys:
        outcome, remark = self.game.outcome, self.scene.remark
        why = [WHY] if remark and remark.steps else []
        if not outcome:
            buttons = (*FLAG, *ZOOM, *(why or [HINT]), BRING_BACK)
            return Keys(REVEAL, MARK, HINT, NEW, PAUSE, buttons=buttons)
        if self.session.is_lesson:
            return Keys(_GO_ON) if outcome is Outcome.WON else Keys(UNDO, WHY, NEW, BACK)
        send = copy_or_share(self.machine)
        buttons = (
            (NEW, send, LAST_GAME, BACK)
            if outcome is Outcome.WON
            else (NEW, UNDO, WHY, LEARN, BACK)
        )
        return Keys(NEW, send, UNDO, LEARN, WHY, LAST_GAME, BACK, buttons=buttons)

    def _words(self) -> Part:
        outcome = self.game.outcome
        if outcome is Outcome.WON:
            return self._result
        if outcome is Outcome.ABANDONED:
            return Words("You gave up this game.")
        if self.scene.remark or outcome:
            return remark_in(self, self.pane)
        return self._race() if self.game.started else self._before_the_first_move()

    def _before_the_first_move(self) -> Part:
        session = self.session
        terms = (
            _rules(session.field_in_force)
            if session.worth is Worth.RANKED or session.is_lesson
            else session.worth.value
        )
        first = f"{time_to_beat(session.rival)}. {terms}." if session.rival else f"{terms}."
        if session.rival and session.won_before is not None:
            times = (
                f"You won it in {session.won_before:.2f} s, and {fitted(session.rival.name, 14)}"
            )
            first = f"{times} in {session.rival.seconds:.2f} s. This is practice."
        start = "Start on the lit square." if self.scene.shown_start else "Open any square."
        if self.replaced:
            for_keys = f"{start} {BRING_BACK.key_name} brings back the game you left."
        else:
            for_keys = "Start on the lit square: it is safe." if self.scene.shown_start else start
        tap, hold = ("flag", "open") if self.context.settings[FLAG_BUTTON] else ("open", "flag")
        for_a_finger = f"{start} " * bool(self.scene.shown_start) + f"Tap to {tap}, hold to {hold}."
        words = either(self.machine, keys=f"{first}\n{for_keys}", finger=f"{first} {for_a_finger}")
        return Words(words, command=BRING_BACK if self.replaced else None)

    def _race(self) -> Part:
        """Show two bars: how much the player has cleared, and how much the rival had by now."""
        rival, layout = self.session.rival, self.game.layout
        if not (rival and layout):
            return Words("")
        bars = Row(
            Meter(cleared(layout, self.scene.state.opened), Color.GREEN, "You"),
            Meter(
                rival.progress(layout, self.session.clock.seconds),
                Color.ORANGE,
                rival.name[:1].upper() + rival.name[1:],
            ),
            apart=28,
        )
        return Columns(bars, Line(time_to_beat(rival), color=Color.GREY), least=_NARROWEST_BARS)

    def _take_in_the_ending(self) -> None:
        """Prepare what is shown once the game ends, and tell the course if its game was won."""
        database, player = self.context.database, self.session.player
        if self.session.is_lesson and self.app.course:
            self.scene.revealed = None if self.session.can_undo_loss else self.scene.revealed
            if self.game.outcome is Outcome.WON:
                self._result = Words("You have won! Every safe square is open.", color=Color.GREEN)
                self.app.course.when_won()
            return
        if self.game.outcome is Outcome.WON:
            self._result = result_of_a_win(self.session)
        self._is_new = self.game.outcome is Outcome.LOST and not (
            results.has_won(database, player) or pages_done(database, player)
        )

    def _copy(self) -> None:
        from apple2ui.play.export import copy_game  # the file formats would slow every launch

        copy_game(self.context, self.session.saved)


def _rules(field: Field) -> str:
    if field.guarantee:
        grade = "" if field.guarantee is Guarantee.NO_GUESS else f", and is {field.guarantee}"
        return f"This field needs no guess{grade}"
    if field.first_move is FirstMove.RISKY:
        return "Even the first square may be a mine"
    return "The first square is never a mine"
