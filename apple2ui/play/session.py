"""A game in progress, with its clock and its cursor."""

from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, Self

from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.layout import FirstMove
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.slices import finish
from apple2ui.engine.solver import generation
from apple2ui.engine.solver.generation.noguess import Search
from apple2ui.machine.speaker import Sound
from apple2ui.play.context import Context
from apple2ui.play.remark import Remark, Sign
from apple2ui.play.stopwatch import Stopwatch
from apple2ui.records.games import SavedGame


class Opening(NamedTuple):
    """The squares that the latest move uncovered, where it was made, and the machine's time."""

    squares: Squares
    centre: Square
    at: float


class Session:
    """One player's time with one game. It tells of each change, and keeps no record itself."""

    def __init__(self, context: Context, program: str, field: Field) -> None:
        self.context = context
        self.player = context.player
        self.program = program
        self.field = field
        self.game = field.new_game()
        self.clock = Stopwatch(context.machine)
        self.cursor = (field.layout and field.layout.start) or Square(0, 0)
        self.using_mouse = False
        """The cursor is hidden meanwhile, or it would cover the colour of each new mark."""
        self.pressed: Squares = 0
        """The squares that a mouse button is holding down."""
        self.opening: Opening | None = None
        self.is_replay = False
        self.remark: Remark | None = None
        self.paused = False
        self.best_time = False
        self.ended_at: float | None = None
        """The machine's time when the player saw the game end, until its finale is skipped."""
        self.last_move_seconds = 0.0
        self.on_change: Callable[[], None] = lambda: None
        """Called after each move, each second and each pause."""
        self.on_end: Callable[[], None] = lambda: None
        """Called instead when the game is won, lost or abandoned."""
        self._search: Search | None = None
        self._first_square = self.cursor
        self._thought: Generator[None, None, None] | None = None
        self._search_failed = False
        self._told_second = 0

    @classmethod
    def rewound(cls, context: Context, saved: SavedGame) -> Self:
        """A saved game before its first move."""
        session = cls(context, saved.program, saved.field)
        session.player = saved.player
        if saved.layout:
            session.game.lay(saved.layout)
            session.cursor = saved.layout.start or session.cursor
        return session

    @classmethod
    def resumed(cls, context: Context, saved: SavedGame) -> Self:
        """A saved game after its last move."""
        session = cls.rewound(context, saved)
        for move in saved.moves:
            session.repeat(move)
        session.clock.stop_at(saved.seconds)
        return session

    @property
    def laying(self) -> bool:
        """Whether a no-guess field is still being made."""
        return self._search is not None

    @property
    def is_thinking(self) -> bool:
        return self._thought is not None

    @property
    def field_in_force(self) -> Field:
        """The mines are laid at the first reveal, so until then the help follows the settings."""
        if self.game.layout:
            return self.field
        field = self.context.with_help(self.field)
        return field._replace(guarantee=Guarantee.NONE) if self._search_failed else field

    @property
    def shown_cursor(self) -> Square | None:
        """The cursor while the keys are in use, and otherwise what the coach is pointing at."""
        if not self.using_mouse and not self.game.outcome:
            return self.cursor
        return self.remark.square if self.remark else None

    @property
    def can_undo_loss(self) -> bool:
        return self.context.coach and self.game.outcome is Outcome.LOST

    @property
    def first_move_is_safe(self) -> bool:
        field = self.field_in_force
        protected = field.first_move is not FirstMove.RISKY or bool(field.guarantee)
        return protected and self.game.layout is None

    @property
    def marked_start(self) -> Squares:
        """The safe square to begin on, where the mines were laid before the first reveal."""
        game, layout = self.game, self.field.layout
        if not layout or game.state.opened or game.outcome:
            return 0
        return layout.safe_start & ~game.state.marked & ~game.state.queried

    def signs(self) -> Iterator[tuple[Sign, Square]]:
        """What to show on the squares. A mine that the player has marked keeps its mark."""
        if start := self.marked_start:
            yield Sign.SAFE, self.game.grid.square(start)
        for sign, squares in self.remark.signs if self.remark else ():
            shown = squares & ~self.game.state.marked if sign is Sign.MINE else squares
            for square in self.game.grid.members(shown):
                yield sign, square

    def play(self, action: Action, square: Square) -> None:
        if self.laying:
            return
        self.remark = None
        if action is Action.REVEAL and not self.game.layout and self.game.can_reveal(square):
            self.field, self._first_square = self.field_in_force, square
            self._search = generation.lay(self.field, square, self.context.dice(self.field.seed))
            self._search_on(self._search)
        else:
            self._move(action, square)

    def think(self, thought: Generator[None, None, None]) -> None:
        """Begin some slow work of the coach's, which goes on in slices between wakes."""
        self._thought = thought
        self.tick()

    def finish_thinking(self) -> None:
        """The player's next command must find the coach's answer in place."""
        thought, self._thought = self._thought, None
        if thought:
            finish(thought)

    def repeat(self, move: Move) -> None:
        """Make a recorded move again."""
        self.game.play(move)
        self.cursor = move.square
        self.last_move_seconds = move.seconds
        self.clock.stop_at(move.seconds)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if paused and self.laying:
            # The field must follow the rules in force at the first move, and they may change.
            self._search = self.remark = None
        self._run_clock()
        self._tell_of_change()

    def abandon(self) -> None:
        if not self.game.outcome:
            self._search = self.remark = None
            if not self.game.layout:
                dice = self.context.dice(self.field.seed)
                self.game.lay(generation.lay_at_random(self.field_in_force, self.cursor, dice))
            self.game.abandon()
            self._run_clock()
            self.on_end()

    def wake_at(self) -> float | None:
        if self.laying or self._thought:
            return self.context.machine.now
        return self.clock.will_read(self._told_second + 1)

    def tick(self) -> None:
        if self._search:
            self._search_on(self._search)
        elif self._thought:
            if next(self._thought, True):
                self._thought = None
        elif int(self.clock.seconds) > self._told_second:
            self._tell_of_change()

    def _search_on(self, search: Search) -> None:
        try:
            self.remark = Remark(f"LAYING A NO-GUESS FIELD... {next(search):4.0%}")
        except StopIteration as stop:
            self._search = self.remark = None
            if stop.value:
                self.game.lay(stop.value)
                self._move(Action.REVEAL, self._first_square)
            else:
                self._search_failed = True
                self.remark = Remark(
                    f"{self.field.guarantee.upper()} FAILED. REVEAL AGAIN TO RISK IT"
                )

    def _move(self, action: Action, square: Square) -> None:
        game = self.game
        moves_before, seconds = len(game.moves), self.clock.seconds
        if not game.started:
            # Like the help, the player may change until the first move.
            self.player = self.context.player
        opened_before = game.state.opened
        changed = game.play(Move(action, square, seconds))
        if opened := game.state.opened & ~opened_before:
            self.opening = Opening(opened, square, self.context.machine.now)
        if changed:
            self.last_move_seconds = seconds
            self._run_clock()
        if changed and game.outcome:
            self.on_end()
        elif len(game.moves) > moves_before:
            if changed:
                self.context.machine.play(Sound.CLICK)
            self._tell_of_change()

    def _run_clock(self) -> None:
        self.clock.run(self.game.started and not self.game.outcome and not self.paused)

    def _tell_of_change(self) -> None:
        self._told_second = int(self.clock.seconds)
        self.on_change()
