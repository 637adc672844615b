"""`GameApp` is the base of every game program, and the functions below it open a program by name.

A game is "in hand" while a running program holds its `Session`. Any other unfinished game waits in
the records, until a program claims it. A game's "place" tells apart the games that one program
keeps side by side: it is empty for an ordinary game, and otherwise names a lesson's board or the
course.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from importlib import import_module
from typing import NamedTuple

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Worth
from apple2ui.play.catalog import Declaration
from apple2ui.play.context import Context
from apple2ui.play.pause import Pause, VintagePause
from apple2ui.play.session import COURSE, Session
from apple2ui.play.waiting import GamesInHand, Standing
from apple2ui.records.days import Fate, first_tries
from apple2ui.records.games import WaitingGame
from apple2ui.ui.busy import Busy
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import App, Screen

RULES = """
Open every square that hides no mine. A number counts the mines that touch it, corners too:

  1 1 1   Each 1 touches one
  1 ? 1   covered square, so
  1 1 1   the ? is the mine.
"""
"""Every game's guide begins with these words."""


class CourseGame(NamedTuple):
    """The course uses this to set a real game, and to hear when it is won."""

    new_field: Callable[[], Field]
    when_won: Callable[[], None]


class GameApp(App):
    """A game program leads the player from its title to its menu, and on to its games.

    RESET abandons a game. Leaving the program saves the game, and the next launch resumes it.
    """

    in_color: bool | None = True
    displaced_standing = Standing.INTERRUPTED
    """A game that is under way takes this standing when another begins."""
    why_paused = "THE CLOCK IS HALTED"

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.declaration = declaration
        self.name = declaration.name
        self.in_hand = GamesInHand()
        self.begin_with: Callable[[], object] | None = None
        """If this is set, the program calls it at its start in place of showing the title."""
        self.course: CourseGame | None = None
        if self.name in context.own_files:
            self.read_file(*context.own_files[self.name])

    @abstractmethod
    def title(self, then: Callable[[], None]) -> Screen:
        """Make the program's first screen, which calls `then` when the player goes on."""

    @abstractmethod
    def show_menu(self) -> None:
        """Go to the screen on which a game is chosen."""

    @abstractmethod
    def play_screen(self, session: Session) -> Screen: ...

    def read_file(self, text: str, name: str) -> None:
        """Make use of the player's own file, if the declaration takes one."""

    def first_cursor(self, game: Game) -> Square:
        return game.grid.nearest(game.position.covered, game.grid.centre)

    @property
    def rules(self) -> Rules:
        """Return the rules that the next game will have."""
        return self.declaration.rules

    def open_file(self, text: str, name: str) -> None:
        """Take the player's own file, for now and whenever the program is opened again."""
        self.read_file(text, name)
        self.context.own_files[self.name] = (text, name)

    def show_file(self) -> None:
        """Go past the title to the file that has just been opened."""
        self.show_menu()

    def start(self) -> None:
        if self.begin_with:
            self.begin_with()
        else:
            self.go(self.title(self.leave_title))

    def reset(self) -> None:
        """Abandon the game. The title then leads to the menu, whatever older game is saved."""
        self.in_hand.reset()
        self.go(self.title(self.show_menu))

    def way_back(self) -> Callable[[], object] | None:
        """Return the action that leaves for the program beneath, or else for the title.

        Either way the game is kept.
        """
        at_the_title = isinstance(self.stack.top, Title)
        return super().way_back() or (None if at_the_title else self._leave_for_the_title)

    def on_close(self) -> None:
        self.in_hand.leave_all()

    def leave_title(self) -> None:
        """Resume the player's saved game if there is one, and otherwise show the menu."""
        self._resume_or_choose(self.claim())

    def leave_ending(self) -> None:
        """Go back to a game that the one just ended had interrupted, or else to the menu."""
        interrupted = self.in_hand.interrupted(self.context.player)
        self._resume_or_choose(interrupted and self.in_hand.bring_back(interrupted))

    def claim(self, place: str = "", day: date | None = None) -> Session | None:
        """Take in hand a game that an earlier launch left unfinished, if there is one.

        With a `day`, look for the try at that day's field, in whichever program it was begun.
        Otherwise look for this program's game at that `place`.
        """
        waiting = self.context.games.waiting(self.context.player)
        if day:
            return self._take_up(game for game in waiting if game.day == day.isoformat())
        return self._take_up(
            game for game in waiting if (game.program, game.place) == (self.name, place)
        )

    def go_on_with(self, game: WaitingGame) -> None:
        """Show one of this program's unfinished games, paused."""
        self._resume_or_choose(self._take_up([game]))

    def begin(self, field: Field) -> Session:
        """Make a session for a new game and take it in hand, without showing it."""
        field = field._replace(rules=self.rules, seed=self.context.seed)
        session = Session(self.context, self.name, field)
        start = field.layout.start if field.layout else None
        session.scene.move_cursor(start or self.first_cursor(session.game))
        return self.in_hand.add(session)

    def play(self, field: Field) -> Session:
        """Begin a game in place of any other, and show it."""
        self.make_games_wait()
        session = self.begin(field)
        self.go(self.play_screen(session))
        return session

    def play_for_the_course(self, course: CourseGame) -> None:
        """Go on with the game that the course has set, or begin one."""
        self.course = course
        if session := self.claim(COURSE):
            self.show_resumed(session, self.play_screen(session))
        else:
            self.play(course.new_field()._replace(place=COURSE))

    def play_given(self, field: Field) -> None:
        """Play a field that came from outside. A day's field counts as the try at that day."""
        if field.day:
            self.play_day(field.day)
        else:
            self.play(field)

    def play_day(self, day: date) -> None:
        """Play the field of a day, or go on with it."""
        self.make_games_wait()
        if session := self.claim(day=day):
            self.show_resumed(session, self.play_screen(session))
            return
        self.show_menu()
        tried = first_tries(self.context.database, self.context.player).get(day)
        if tried and tried.fate is Fate.UNFINISHED:
            self.machine.notices.append("Your try at that day's field is open elsewhere; finish it")
        else:
            from apple2ui.engine.solver.generation import daily  # imported late, for a quick launch

            self.stack.push(Busy(self.stack, f"{day:%A}'s field", daily.lay(day), self.play))

    def play_like(self, field: Field) -> None:
        """Begin a new game on the kind of field that an earlier one had."""
        if self.course and field.place == COURSE:
            self.play(self.course.new_field()._replace(place=COURSE))
        else:
            self.play(field.afresh())

    def make_games_wait(self) -> None:
        """Take every game out of play, to make way for a new one.

        A game that is not under way may be abandoned: see `GamesInHand.make_wait`.
        """
        for session in self.in_hand.in_play:
            if session.game.is_under_way and self.displaced_standing is Standing.INTERRUPTED:
                self.machine.notices.append(
                    "Your other game is kept, and comes back after this one"
                )
            self.in_hand.make_wait(session, self.displaced_standing)

    def bring_back(self, session: Session) -> None:
        self.go(self.play_screen(self.in_hand.bring_back(session)))

    def abort(self, session: Session) -> None:
        """End a game and show its mines; but a day's field that is still untried stays hidden."""
        if session.field.day and not session.game.started and session.worth is not Worth.SEEN:
            self.make_games_wait()
            self.show_menu()
        else:
            session.abandon()

    def show_resumed(self, session: Session, screen: Screen) -> None:
        self.go(screen, self.pause_over(session, screen, resumed=True))

    def pause_over(self, session: Session, screen: Screen, *, resumed: bool = False) -> Pause:
        """Make the pause screen for a game. Making it halts the game's clock."""
        reason = "YOUR SAVED GAME, AS YOU LEFT IT" if resumed else self.why_paused
        return VintagePause(
            session, screen, reason, "RESUME", {"ABORT": partial(self.abort, session)}
        )

    def _take_up(self, candidates: Iterable[WaitingGame]) -> Session | None:
        """Claim the first candidate that no running instance holds, and take it in hand."""
        saved = self.context.games.claim(candidates)
        return self.in_hand.add(Session.resumed(self.context, self.name, saved)) if saved else None

    def _leave_for_the_title(self) -> None:
        self.in_hand.leave_all()
        self.go(self.title(self.leave_title))

    def _resume_or_choose(self, session: Session | None) -> None:
        if session:
            self.show_resumed(session, self.play_screen(session))
        else:
            self.show_menu()


def load_app(path: str) -> Callable[..., App]:
    """Import and return the class that a declaration names as `module:Class`."""
    module, _, name = path.partition(":")
    app: Callable[..., App] = getattr(import_module(module), name)
    return app


def open_program(context: Context, name: str) -> App:
    """Make a program from its declaration, without putting it on the stack."""
    declaration = context.catalog[name]
    return load_app(declaration.app)(context, declaration)


def open_game(context: Context, name: str) -> GameApp:
    app = open_program(context, name)
    assert isinstance(app, GameApp), f"{name} plays no games"
    return app


def launch(context: Context, name: str) -> None:
    """Run a program from the disk, over whatever is open."""
    context.stack.launch(open_program(context, name))
