"""A session runs one game while it is played: its clock, its saving, its ranking and its end.

A "sight" is a note in the records that a player has been shown some mines. A "rival" is somebody
whose time on the same mines is raced. A "walk" is a game whose goal is to cross the field.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Self

from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.game import Goal, Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Circumstances, Worth, judge
from apple2ui.engine.layout import Layout
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.race import Rival
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene, Uncovering
from apple2ui.play.settings import PLAYER
from apple2ui.play.stopwatch import Stopwatch
from apple2ui.records import rivals, sights
from apple2ui.records.recording import Recording, Snapshot
from apple2ui.records.saved import SavedGame
from apple2ui.ui.work import Work

_SOUNDS: dict[Outcome | None, Sound] = {Outcome.WON: Sound.TUNE, Outcome.LOST: Sound.EXPLOSION}
COURSE = "course"
"""A game that the course has set has this as its field's `place`."""


class Session:
    """A session is one player's time with one game, which only its own methods change.

    It keeps a scene up to date, in which others may move the cursor and put remarks.
    """

    def __init__(self, context: Context, program: str, field: Field) -> None:
        self.context = context
        self.player = context.player
        self.program = program
        self.field = field
        self.game = field.new_game()
        self.scene = Scene(self.game.position, self.game.state, shows_start=bool(field.layout))
        self.clock = Stopwatch(context.machine)
        self.paused = False
        self.is_best_time = False
        self.last_move_seconds = 0.0
        self.rival: Rival | None = None
        self.won_before: float | None = None
        """If a rival was invited, this is the player's own earlier fair time on these mines."""
        self.was_paused = False
        """Whether the clock has been halted since it started."""
        self._shown_at = context.calendar()
        self._has_seen = False
        """Whether the player has seen these mines, as the records last said."""
        self._recording = Recording(context.games, None)
        self._has_left = False
        self._saved_second = 0
        self._ending_is_saved = False
        self._when_started: Callable[[], None] = lambda: None
        self.when_ended: Callable[[], None] = lambda: None
        """The game's screen sets this, to be called once the ending has been saved."""
        self._search = Work()
        """This lays the mines at the first reveal, which for a no-guess field takes a while."""
        self._search_failed = False
        self._last_word = Work()
        """This works out what the coach will say of the ending."""
        self._ask_the_records()

    @classmethod
    def resumed(cls, context: Context, program: str, saved: SavedGame) -> Self:
        """Make a session from a saved game, as it stood after its last move."""
        session = cls(context, program, saved.field)
        session.player = saved.player
        session._shown_at = datetime.fromisoformat(saved.started)
        session._recording = Recording(context.games, saved)
        session._repeat(saved.layout, saved.moves)
        session.clock.stop_at(saved.seconds)
        session._ask_the_records()
        return session

    @property
    def is_laying(self) -> bool:
        """Whether a no-guess field is still being made."""
        return bool(self._search)

    @property
    def takes_moves(self) -> bool:
        return not self.game.outcome and not self.is_laying

    @property
    def field_in_force(self) -> Field:
        """Return the field as it now counts. Its help follows the settings until it is laid."""
        if self.game.layout:
            return self.field._replace(was_seen=True) if self._has_seen else self.field
        field = self.context.with_help(self.field)
        return field._replace(guarantee=Guarantee.NONE) if self._search_failed else field

    @property
    def next_reveal_is_safe(self) -> bool:
        """Whether the mines have yet to be laid, and will keep off the first square."""
        return not self.game.layout and self.field_in_force.has_safe_start

    @property
    def is_lesson(self) -> bool:
        """Whether the course has set this game, and so lends it the coach."""
        return self.field.place == COURSE

    @property
    def has_coach(self) -> bool:
        return self.context.coach or self.is_lesson

    @property
    def can_undo_loss(self) -> bool:
        return self.has_coach and self.game.outcome is Outcome.LOST

    @property
    def worth(self) -> Worth:
        """Judge what the game counts for, as it stands."""
        field, seconds = self.field_in_force, self.clock.seconds
        return judge(Circumstances.of(field, self.game, seconds, self._shown_at.date()))

    @property
    def saved(self) -> SavedGame:
        """Return this game as the records hold it. Use it only once the game has ended."""
        return self._recording.as_saved(self.game)

    def give_to(self, player: str) -> None:
        """Move the game to its player's new name, and save it."""
        self.player = player
        self._recording.give_to(player, chosen=player != self.context.nameless_player)
        self._save()

    def when_started(self, action: Callable[[], None]) -> None:
        """Do this at the first reveal, before that is saved."""
        self._when_started = action

    def play(self, action: Action, square: Square) -> None:
        """Make a move. The first reveal lays the mines, if the field came with none."""
        if not self.takes_moves:
            return
        self.scene.move_cursor(square)
        self.scene.say(None)
        if action is Action.REVEAL and not self.game.layout and self.game.can_reveal(square):
            from apple2ui.engine.solver import generation  # imported late, for a quick launch

            self.field = self.field_in_force
            search = generation.lay(self.field, square, self.context.dice(self.field.seed))
            self._search.begin(search, partial(self._begin_on, square))
            self.tick()
        else:
            self._move(action, square)

    def take_back(self) -> None:
        """Undo the last move, and say in a remark whether there was one."""
        moves = len(self.game.moves)
        self._last_word.drop()
        self._move(Action.UNDO, self.scene.cursor)
        self.scene.say(
            Remark(
                "That move is taken back."
                if len(self.game.moves) > moves
                else "There is no move to undo."
            )
        )

    def carry_over(self, scene: Scene) -> None:
        """Begin with the marks and the cursor of another scene of the same position."""
        marks = scene.grid.members(scene.state.marked)
        self._repeat(None, (Move(Action.MARK, mark) for mark in marks))
        self.scene.move_cursor(scene.cursor)

    def set_paused(self, paused: bool) -> None:
        """Halt or restart the clock, and save the game."""
        self.paused = paused
        self.was_paused |= paused and self.game.is_under_way
        if not paused and not self.game.outcome:
            self._ask_the_records()  # another screen may have shown the mines or changed the player
        if paused and self.is_laying:
            # The field must follow the rules in force at the first move, and they may change.
            self._stop_search()
        self._run_clock()
        self._save()

    def abandon(self) -> None:
        """End the game unfinished and show its mines, which are laid first if there are none."""
        if self.game.outcome:
            return
        self._stop_search()
        # A game that never began is not recorded, but its end still shows the mines.
        ends_unplayed_in_view = not self.game.started and not self.paused
        if self.field.layout and ends_unplayed_in_view and not self._is_walk:
            self._note_sight(self.field.layout)
        if not self.game.layout:
            dice = self.context.dice(self.field.seed)
            self.game.lay(self.field_in_force.scattered(self.scene.cursor, dice))
        self.game.abandon()
        self.scene.show(self.game)
        self._run_clock()
        self._conclude()

    def leave(self) -> None:
        """Save the game for the last time, and let a later launch have it."""
        self.clock.run(False)
        self.was_paused |= self.game.is_under_way
        self._save(for_later=True)
        self._has_left = True

    def wake_at(self) -> float | None:
        if self.is_laying or self._last_word:
            return self.context.machine.now
        return self.clock.will_read(self._saved_second + 1)

    def tick(self) -> None:
        if self._search:
            self._search.go_on()
            if self._search:
                self.scene.say(Remark(f"Laying a no-guess field: {self._search.share:4.0%}"))
        elif self._last_word:
            self._last_word.go_on()
        elif int(self.clock.seconds) > self._saved_second:
            self._save()

    def _begin_on(self, square: Square, layout: Layout | None) -> None:
        """Make the first reveal on the mines just laid, or say that none could be laid."""
        self.scene.say(None)
        if layout:
            self.game.lay(layout)
            self._move(Action.REVEAL, square)
        else:
            self._search_failed = True
            failure = f"The {self.field.guarantee} field could not be made."
            self.scene.say(Remark(f"{failure} Try again, for an ordinary one."))

    @property
    def _is_walk(self) -> bool:
        return self.field.rules.goal is Goal.CROSS

    def _ask_the_records(self) -> None:
        """Refresh from the records whether the player has seen these mines, and the rival.

        A game that has not begun also passes to whoever is now the current player.
        """
        context, layout, has_begun = self.context, self.game.layout, self.game.started
        if not has_begun and self.player != context.player:
            self.player, self.field = context.player, self.field._replace(was_seen=False)
        is_random = not self.field.layout and self.field.seed is None
        if not layout or is_random or self._is_walk:
            return
        self._has_seen = sights.has_seen(
            context.database,
            self.player,
            layout,
            apart_from=self._recording.token,
            has_begun=has_begun,
        )
        if self.program == context.home:
            self.rival = context.rival_on(layout, self.player)
            is_invited = self.rival and rivals.invited_on(context.database, layout)
            own = rivals.own_time(context.database, layout, self.player) if is_invited else None
            self.won_before = own if self._has_seen else None

    def _note_sight(self, layout: Layout) -> None:
        """Record that the player has been shown these mines."""
        context = self.context
        sights.note_sight(context.database, self.player, layout, self.field.day, context.calendar())

    def _stop_search(self) -> None:
        self._search.drop()
        self.scene.say(None)

    def _move(self, action: Action, square: Square) -> None:
        """Make a move in the game, and bring the scene, the clock and the records up to date."""
        game, machine = self.game, self.context.machine
        was_started, opened_before, moves_before = game.started, game.state.opened, len(game.moves)
        if not was_started:
            self._ask_the_records()
        seconds, field = self.clock.seconds, self.field_in_force
        changed = game.play(Move(action, square, seconds))
        self.scene.show(game)
        if (opened := game.state.opened & ~opened_before) or (changed and game.outcome):
            self.scene.uncovering = Uncovering(opened, square, machine.now)
        if changed:
            self.last_move_seconds = seconds
            self._run_clock()
        if game.started and not was_started:
            self.field = field
            self._when_started()
        if changed and game.outcome:
            self._conclude()
        elif len(game.moves) > moves_before:
            if changed:
                machine.play(Sound.CLICK)
            self._save()

    def _repeat(self, layout: Layout | None, moves: Iterable[Move]) -> None:
        """Make recorded moves again, in silence, after laying the mines if they are given."""
        if layout:
            self.game.lay(layout)
            self.scene.move_cursor(layout.start or self.scene.cursor)
        for move in moves:
            self.game.play(move)
            self.scene.move_cursor(move.square)
            self.last_move_seconds = move.seconds
            self.clock.stop_at(move.seconds)
        self.scene.show(self.game)

    def _run_clock(self) -> None:
        self.clock.run(self.game.is_under_way and not self.paused)

    def _conclude(self) -> None:
        """Rank and save the game, and announce its result unless it is paused."""
        if self.field.layout and self.game.started and not self.paused:
            self._ask_the_records()  # another instance may have shown the mines meanwhile
        self.is_best_time = self._beats_earlier_times()
        self._save()
        if self.paused:
            return
        self.when_ended()
        if sound := _SOUNDS.get(self.game.outcome):
            self.context.machine.play(sound)
        self.context.stack.strays.note_ending()
        is_coached = self.has_coach or self.program == self.context.home
        if is_coached and sound and self.game.bbbv is not None:
            safe_start = self.field.has_safe_start
            thinking = coach.on_ending(self.game, self.clock.seconds, safe_start=safe_start)
            self._last_word.begin(thinking, self.scene.say)

    def _beats_earlier_times(self) -> bool:
        seconds = self.clock.seconds
        if self.game.outcome is not Outcome.WON or not self.worth.ranks:
            return False
        best = self.context.best_times(self.program, self.field.category, 1, self.player)
        return not best or seconds < best[0].seconds

    def _save(self, *, for_later: bool = False) -> None:
        """Bring the records up to date. An ending is saved only once."""
        self._saved_second = int(self.clock.seconds)
        has_ended = self.game.outcome is not None
        if self._has_left or (has_ended and self._ending_is_saved):
            return
        snapshot = Snapshot(
            self.player,
            self.program,
            self.field_in_force if self.game.layout else self.field,
            self.game,
            self.clock.seconds,
            name_was_chosen=self.player == self.context.settings[PLAYER],
            was_paused=self.was_paused,
            shown_at=self._shown_at,
        )
        self._recording.save(snapshot, for_later=for_later)
        self._ending_is_saved = has_ended
