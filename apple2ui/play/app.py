"""A game on the disk while it runs, and the opening of a program from its declaration."""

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
"""What every game's guide begins with."""


class CourseGame(NamedTuple):
    """The real game that the course asks for."""

    new_field: Callable[[], Field]
    when_won: Callable[[], None]


class GameApp(App):
    """A title, a menu, and games that RESET abandons and the next launch resumes."""

    in_color: bool | None = True
    displaced_standing = Standing.INTERRUPTED
    """The standing that a game under way takes when another begins."""
    why_paused = "THE CLOCK IS HALTED"

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.declaration = declaration
        self.name = declaration.name
        self.in_hand = GamesInHand()
        self.begin_with: Callable[[], object] | None = None
        """What to do at its start, in place of showing the title."""
        self.course: CourseGame | None = None
        if self.name in context.own_files:
            self.read_file(*context.own_files[self.name])

    @abstractmethod
    def title(self, then: Callable[[], None]) -> Screen:
        """The first screen, which leads to `then`."""

    @abstractmethod
    def show_menu(self) -> None:
        """Go to where a game is chosen."""

    @abstractmethod
    def play_screen(self, session: Session) -> Screen: ...

    def read_file(self, text: str, name: str) -> None:
        """Make use of the player's own file, if the declaration takes one."""

    def first_cursor(self, game: Game) -> Square:
        return game.grid.nearest(game.position.covered, game.grid.centre)

    @property
    def rules(self) -> Rules:
        """The rules of the next game."""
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
        """Leave for the program beneath, or else for the title. Either way the game is kept."""
        at_the_title = isinstance(self.stack.top, Title)
        return super().way_back() or (None if at_the_title else self._leave_for_the_title)

    def on_close(self) -> None:
        self.in_hand.leave_all()

    def leave_title(self) -> None:
        self._resume_or_choose(self.claim())

    def leave_ending(self) -> None:
        """Go back to a game that the one just ended had interrupted, or else to the menu."""
        interrupted = self.in_hand.interrupted(self.context.player)
        self._resume_or_choose(interrupted and self.in_hand.bring_back(interrupted))

    def claim(self, place: str = "", day: date | None = None) -> Session | None:
        """Take in hand a game that an earlier launch left unfinished.

        The try at a day's field is found in whichever program it was begun.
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
        """Take a new game in hand."""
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
        """Play mines from outside. If they are a day's, that is the player's try at it."""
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
            from apple2ui.engine.solver.generation import daily  # no title needs the solver

            self.stack.push(Busy(self.stack, f"{day:%A}'s field", daily.lay(day), self.play))

    def play_like(self, field: Field) -> None:
        """Begin a new game on the kind of field that an earlier one had."""
        if self.course and field.place == COURSE:
            self.play(self.course.new_field()._replace(place=COURSE))
        else:
            self.play(field.afresh())

    def make_games_wait(self) -> None:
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
        reason = "YOUR SAVED GAME, AS YOU LEFT IT" if resumed else self.why_paused
        return VintagePause(
            session, screen, reason, "RESUME", {"ABORT": partial(self.abort, session)}
        )

    def _take_up(self, candidates: Iterable[WaitingGame]) -> Session | None:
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
    """The class that a declaration names."""
    module, _, name = path.partition(":")
    app: Callable[..., App] = getattr(import_module(module), name)
    return app


def open_program(context: Context, name: str) -> App:
    declaration = context.catalog[name]
    return load_app(declaration.app)(context, declaration)


def open_game(context: Context, name: str) -> GameApp:
    app = open_program(context, name)
    assert isinstance(app, GameApp), f"{name} plays no games"
    return app


def launch(context: Context, name: str) -> None:
    """Run a program from the disk, over whatever is open."""
    context.stack.launch(open_program(context, name))
