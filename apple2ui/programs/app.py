"""A program on the disk: a title, a menu, and games that RESET abandons and a launch resumes."""

from abc import abstractmethod

from apple2ui.engine.game import Game, Rules
from apple2ui.engine.grid import Square
from apple2ui.machine.keys import Mouse, Signal
from apple2ui.machine.program import Program
from apple2ui.programs.context import Context
from apple2ui.programs.pause import Pause
from apple2ui.programs.screen import Relay, Screen
from apple2ui.programs.session import Field, Session


class App(Relay):
    """Shows one screen at a time, unless it has launched another app."""

    colorful = True
    uses_mouse = True

    def __init__(self, context: Context) -> None:
        self.context = context
        self.screen = Screen(context)
        self.on_quit = context.machine.power_off
        self._launched: App | None = None

    @abstractmethod
    def title(self) -> Screen: ...

    @property
    def front(self) -> Program:
        return self._launched or self.screen

    @property
    def in_color(self) -> bool:
        return self._launched.in_color if self._launched else self.colorful

    def start(self) -> None:
        self.go(self.title())

    def go(self, screen: Screen) -> None:
        self.screen.set_visible(False)
        self.screen = screen
        self.context.machine.repeater.let_go()
        screen.set_visible(True)

    def set_visible(self, visible: bool) -> None:
        (self._launched or self.screen).set_visible(visible)

    def launch(self, app: "App") -> None:
        """Run another app until it quits."""

        def come_back() -> None:
            self._launched = None
            self.go(self.screen)

        self.set_visible(False)
        self._launched = app
        app.on_quit = come_back
        app.start()

    def quit(self) -> None:
        self.shut_down()
        self.on_quit()

    def reset(self) -> None:
        self.go(self.title())

    def shut_down(self) -> None:
        """The program is about to end."""

    def on_mouse(self, mouse: Mouse) -> None:
        if self.uses_mouse:
            super().on_mouse(mouse)

    def on_signal(self, signal: Signal) -> None:
        if signal is Signal.RESET and not self._launched:
            self.reset()
            return
        super().on_signal(signal)
        if signal is Signal.POWER_OFF:
            self.shut_down()


class GameApp(App):
    name: str
    """What the records call it."""
    rules = Rules()

    def __init__(self, context: Context, first_field: Field | None = None) -> None:
        super().__init__(context)
        self.sessions: list[Session] = []
        self._first_field = first_field

    @abstractmethod
    def show_menu(self) -> None:
        """Go to where a game is chosen."""

    @abstractmethod
    def play_screen(self, session: Session) -> Screen: ...

    def start(self) -> None:
        if self._first_field:
            self.play(self._first_field)
        else:
            super().start()

    def leave_title(self) -> None:
        if session := self.claim():
            self.pause(session, self.play_screen(session))
        else:
            self.show_menu()

    def claim(self, scene: str | None = None) -> Session | None:
        """A game that an earlier launch left unfinished."""
        saved = self.context.games.claim(self.context.player, self.name, scene)
        if not saved:
            return None
        self.sessions.append(Session.resume(self.context, saved, self.rules))
        return self.sessions[-1]

    def play(self, field: Field) -> None:
        self.abandon()
        self.go(self.play_screen(self.begin(field)))

    def begin(self, field: Field) -> Session:
        session = Session.begin(self.context, self.name, field, self.rules)
        start = field.layout.start if field.layout else None
        session.cursor = start or self.first_cursor(session.game)
        self.sessions.append(session)
        return session

    def first_cursor(self, game: Game) -> Square:
        return game.grid.nearest(game.position.covered, game.grid.centre)

    def pause(self, session: Session, screen: Screen) -> None:
        session.set_paused(True)
        self.go(Pause(session, screen, lambda: self.go(screen)))

    def abandon(self) -> None:
        for session in self.sessions:
            session.abandon()
        self.sessions.clear()

    def reset(self) -> None:
        self.abandon()
        super().reset()

    def shut_down(self) -> None:
        for session in self.sessions:
            session.suspend()
        self.sessions.clear()
