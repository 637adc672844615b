"""A game on the disk, while it runs."""

from abc import abstractmethod
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, Rules
from apple2ui.engine.grid import Square
from apple2ui.play import ending
from apple2ui.play.autosave import Autosave
from apple2ui.play.context import Context
from apple2ui.play.declaration import Declaration
from apple2ui.play.pause import Pause
from apple2ui.play.session import Session
from apple2ui.records.games import SavedGame
from apple2ui.ui.app import App
from apple2ui.ui.screen import Screen


class GameApp(App):
    """A title, a menu, and games that RESET abandons and the next launch resumes."""

    in_color: bool | None = True

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.declaration = declaration
        self.first_field: Field | None = None
        """A field to go straight to, in place of the title."""
        self._autosaves: dict[Session, Autosave] = {}

    @abstractmethod
    def show_menu(self) -> None:
        """Go to where a game is chosen."""

    @abstractmethod
    def play_screen(self, session: Session) -> Screen: ...

    def open_file(self, text: str, name: str) -> None:
        """Take the file that the declaration's `own_file` gave, before the start."""

    def first_cursor(self, game: Game) -> Square:
        return game.grid.nearest(game.position.covered, game.grid.centre)

    @property
    def rules(self) -> Rules:
        """For the next game."""
        return self.declaration.rules

    @property
    def sessions(self) -> list[Session]:
        return list(self._autosaves)

    def start(self) -> None:
        if self.first_field:
            self.play(self.first_field)
        else:
            super().start()

    def leave_title(self) -> None:
        if session := self.claim():
            self.show_paused(session, self.play_screen(session))
        else:
            self.show_menu()

    def show_paused(self, session: Session, screen: Screen) -> None:
        self.go(screen, Pause(session, screen))

    def claim(self, place: str = "") -> Session | None:
        """A game that an earlier launch left unfinished."""
        saved = self.context.games.claim(self.context.player, self.declaration.name, place)
        return self._keep(Session.resumed(self.context, saved), saved) if saved else None

    def play(self, field: Field) -> None:
        """Begin a game in place of any other, and show it."""
        self.discard_all()
        self.go(self.play_screen(self.begin(field)))

    def begin(self, field: Field) -> Session:
        field = field._replace(rules=self.rules, seed=self.context.seed)
        session = Session(self.context, self.declaration.name, field)
        start = field.layout.start if field.layout else None
        session.cursor = start or self.first_cursor(session.game)
        return self._keep(session, None)

    def discard(self, session: Session) -> None:
        """Abandon a game, if it is still going on, without showing its end."""
        session.set_paused(True)
        session.abandon()
        del self._autosaves[session]

    def discard_all(self) -> None:
        for session in self.sessions:
            self.discard(session)

    def reset(self) -> None:
        self.discard_all()
        super().reset()

    def on_close(self) -> None:
        """Leave the games for a later launch."""
        for session, autosave in self._autosaves.items():
            session.clock.run(False)
            autosave.save(letting_go=True)
        self._autosaves.clear()

    def _keep(self, session: Session, resumed: SavedGame | None) -> Session:
        autosave = self._autosaves[session] = Autosave(session, resumed)
        session.on_change = autosave.save
        session.on_end = partial(ending.conclude, session, autosave)
        return session
