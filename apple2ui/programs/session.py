"""A game in progress, with its clock, its cursor, its sounds and its record."""

from typing import NamedTuple, Self

from apple2ui.engine.dice import Dice
from apple2ui.engine.game import Game, Outcome, Rules
from apple2ui.engine.grid import Grid, Square, Squares
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.solver import noguess
from apple2ui.machine.speaker import Sound
from apple2ui.programs.context import Context
from apple2ui.programs.stopwatch import Stopwatch
from apple2ui.records import results
from apple2ui.records.games import Heading, Recording, SavedGame

_GIVEN = "board "
_SOUNDS = {Outcome.WON: Sound.TUNE, Outcome.LOST: Sound.EXPLOSION}


class Field(NamedTuple):
    """What to play on."""

    name: str
    """Records and best times are kept under this."""
    grid: Grid
    mines: int
    layout: Layout | None = None
    scene: str = ""

    @classmethod
    def sized(cls, width: int, height: int, mines: int) -> "Field":
        return cls(f"{width}x{height} with {mines}", Grid(width, height), mines)

    @classmethod
    def presets(cls, *names: str) -> dict[str, "Field"]:
        """The three sizes that every minesweeper has, under one game's names for them."""
        sizes = zip(names, ((9, 9, 10), (16, 16, 40), (30, 16, 99)), strict=True)
        return {name: cls.sized(*size)._replace(name=name) for name, size in sizes}

    @classmethod
    def given(cls, layout: Layout) -> "Field":
        field = cls.sized(layout.grid.width, layout.grid.height, layout.mines.bit_count())
        return field._replace(name=_GIVEN + field.name, layout=layout)


class Remark(NamedTuple):
    """A line for the player that lasts until the next move."""

    text: str
    square: Square | None = None
    numbers: Squares = 0


class Session:
    def __init__(self, context: Context, heading: Heading, field: Field, rules: Rules) -> None:
        self.context = context
        self.heading = heading
        self.field = field
        self.game = Game(field.grid, field.mines, rules)
        self.clock = Stopwatch(context.machine)
        self.cursor = Square(0, 0)
        self.using_mouse = False
        """The cursor is hidden meanwhile, or it would cover the colour of each new mark."""
        self.remark: Remark | None = None
        self.paused = False
        self.best_time = False
        self.last_move_seconds = 0.0
        self._recording: Recording | None = None
        self._search: noguess.Search | None = None
        self._first_square = self.cursor
        self._search_failed = False
        self._saved_second = 0
        if field.layout:
            self.game.lay(field.layout)
            self.cursor = field.layout.start or self.cursor

    @classmethod
    def begin(cls, context: Context, game: str, field: Field, rules: Rules) -> Self:
        ranked = context.seed is None and field.layout is None
        heading = Heading(context.player, game, field.name, ranked, context.seed, field.scene)
        session = cls(context, heading, field, rules)
        session._recording = Recording(context.games, None)
        return session

    @classmethod
    def rewound(cls, context: Context, saved: SavedGame, rules: Rules) -> Self:
        """A saved game before its first move. Nothing done to it is recorded."""
        heading, layout = saved.heading, saved.layout
        laid = layout if layout.mines.bit_count() == saved.mine_count else None
        field = Field(heading.field, layout.grid, saved.mine_count, laid, heading.scene)
        return cls(context, heading, field, rules)

    @classmethod
    def resume(cls, context: Context, saved: SavedGame, rules: Rules) -> Self:
        session = cls.rewound(context, saved, rules)
        for move in saved.moves:
            session.repeat(move)
        session.clock.stop_at(saved.seconds)
        session._recording = Recording(context.games, saved)
        return session

    @property
    def laying(self) -> bool:
        """Whether a no-guess field is still being made."""
        return self._search is not None

    @property
    def fresh_field(self) -> Field:
        """For another game like this. A resumed game's mines are not to be met again."""
        given = self.field.layout and self.field.name.startswith(_GIVEN)
        return self.field if given else self.field._replace(layout=None)

    @property
    def can_undo_loss(self) -> bool:
        return self.context.coach and self.game.outcome is Outcome.LOST

    @property
    def first_move_is_safe(self) -> bool:
        protected = self.context.first_move is not FirstMove.RISKY or self.context.no_guess
        return protected and self.game.layout is None

    def play(self, action: Action, square: Square) -> None:
        if self.laying:
            return
        self.remark = None
        if action is Action.REVEAL and not self.game.layout and self.game.can_reveal(square):
            self._lay(square)
        else:
            self._move(action, square)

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
        self._catch_up()

    def abandon(self) -> None:
        if not self.game.outcome:
            self._search = self.remark = None
            if not self.game.layout:
                self.game.lay(self._scatter(self.cursor))
            self.game.abandon()
            self._run_clock()
            self._save()

    def suspend(self) -> None:
        """Leave the game for a later launch."""
        self.clock.run(False)
        self._catch_up(letting_go=True)
        self._recording = None

    def wake_at(self) -> float | None:
        return (
            self.context.machine.now
            if self.laying
            else self.clock.will_read(self._saved_second + 1)
        )

    def tick(self) -> None:
        if self._search:
            self._search_on(self._search)
        elif int(self.clock.seconds) > self._saved_second:
            self._save()

    def _lay(self, square: Square) -> None:
        """The mines are laid at the first reveal, so the rules can change until then."""
        self._first_square = square
        if self.context.no_guess and not self._search_failed:
            self._search = noguess.search(
                self.game.grid, self.game.mine_count, square, self._dice()
            )
            self._search_on(self._search)
        else:
            self._open(self._scatter(square))

    def _search_on(self, search: noguess.Search) -> None:
        try:
            self.remark = Remark(f"LAYING A NO-GUESS FIELD... {next(search):4.0%}")
        except StopIteration as stop:
            self._search = self.remark = None
            if stop.value:
                self._open(stop.value)
            else:
                self._search_failed = True
                self.remark = Remark("NO-GUESS FAILED. REVEAL AGAIN TO RISK IT")

    def _open(self, layout: Layout) -> None:
        self.game.lay(layout)
        self._move(Action.REVEAL, self._first_square)

    def _dice(self) -> Dice:
        return self.context.dice(self.heading.seed)

    def _scatter(self, square: Square) -> Layout:
        grid, mines = self.game.grid, self.game.mine_count
        return scatter(grid, mines, square, self.context.first_move, self._dice())

    def _move(self, action: Action, square: Square) -> None:
        game = self.game
        moves_before, seconds = len(game.moves), self.clock.seconds
        if not game.started:
            # Like the rules, the player may change until the first move.
            self.heading = self.heading._replace(player=self.context.player)
        if game.play(Move(action, square, seconds)):
            self.last_move_seconds = seconds
            self.context.machine.play(_SOUNDS[game.outcome] if game.outcome else Sound.CLICK)
            if game.outcome:
                self.context.machine.ignore_held_key()
            self._run_clock()
            self.best_time = game.outcome is Outcome.WON and self._beats_best_time()
        if len(game.moves) > moves_before:
            self._save()

    def _run_clock(self) -> None:
        self.clock.run(self.game.started and not self.game.outcome and not self.paused)

    def _beats_best_time(self) -> bool:
        player, game, field, ranked, _, _ = self.heading
        if not ranked or self.game.assisted:
            return False
        best = results.best_times(self.context.database, [game], field, 1, player)
        return not best or self.clock.seconds < best[0].seconds

    def _catch_up(self, *, letting_go: bool = False) -> None:
        """A finished game is saved again only if its last save failed."""
        if not self.game.outcome or (self._recording and self._recording.behind):
            self._save(letting_go=letting_go)

    def _save(self, *, letting_go: bool = False) -> None:
        seconds = self.clock.seconds
        self._saved_second = int(seconds)
        if self._recording:
            self._recording.save(self.heading, self.game, seconds, letting_go=letting_go)
