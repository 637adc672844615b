"""A game on the disk, while it runs."""

from abc import abstractmethod
from collections.abc import Callable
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
    brings_games_back = False
    """Whether its screens offer a game that was put aside."""

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.declaration = declaration
        self.name = declaration.name
        self.first_field: Field | None = None
        """A field to go straight to, in place of the title."""
        self._offers_waiting_game = True
        self._has_displaced_game = False
        self.put_aside: Session | None = None
        """A running game that a new one has replaced. It lasts until that one's first reveal."""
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
        return [session for session in self._autosaves if session is not self.put_aside]

    def start(self) -> None:
        if self.first_field:
            self.play(self.first_field)
        else:
            super().start()

    def leave_title(self) -> None:
        if session := self.claim():
            self.show_resumed(session, self.play_screen(session))
        else:
            self.show_menu()

    def show_resumed(self, session: Session, screen: Screen) -> None:
        self.go(screen, Pause(session, screen, resumed=True))

    def claim(self, place: str = "") -> Session | None:
        """A game that an earlier launch left unfinished."""
        if not self._offers_waiting_game:
            return None
        saved = self.context.games.claim(self.context.player, self.name, place)
        return self._keep(Session.resumed(self.context, saved), saved) if saved else None

    def play(self, field: Field) -> None:
        """Begin a game in place of any other, and show it."""
        self.set_all_aside()
        self.go(self.play_screen(self.begin(field)))

    def play_like(self, field: Field) -> None:
        """Begin a new game on the kind of field that an earlier one had."""
        self.play(field.afresh())

    def begin(self, field: Field) -> Session:
        field = field._replace(rules=self.rules, seed=self.context.seed)
        session = Session(self.context, self.name, field)
        start = field.layout.start if field.layout else None
        session.cursor = start or self.first_cursor(session.game)
        return self._keep(session, None)

    def set_aside(self, session: Session) -> None:
        """Make way for a new game. One that is under way can still be brought back."""
        if session.game.started and not session.game.outcome:
            self._drop_put_aside()
            self.put_aside = session
            session.set_paused(True)
        else:
            self.discard(session)

    def set_all_aside(self) -> None:
        for session in self.sessions:
            self.set_aside(session)

    def make_way(self) -> None:
        """For a field from elsewhere, without losing the game in progress."""
        if not self.brings_games_back:
            if any(session.game.started and not session.game.outcome for session in self.sessions):
                self._has_displaced_game = True
                self.machine.notices.append(
                    "Your other game is kept, and comes back after this one"
                )
            self.leave_games()

    def leave_ending(self) -> None:
        """Go back to a game that made way for the one just ended, or else to the menu."""
        displaced, self._has_displaced_game = self._has_displaced_game, False
        if displaced:
            self._offers_waiting_game = True
            self.leave_title()
        else:
            self.show_menu()

    def bring_back(self) -> Session:
        """The game that was put aside, in place of the new one."""
        session = self.put_aside
        assert session
        for newer in self.sessions:
            if newer.field.place == session.field.place:
                self.discard(newer)
        self.put_aside = None
        return session

    def show_put_aside(self) -> None:
        self.go(self.play_screen(self.bring_back()))

    def discard(self, session: Session) -> None:
        """Abandon a game, if it is still going on, without showing its end."""
        session.set_paused(True)
        session.abandon()
        del self._autosaves[session]

    def discard_all(self) -> None:
        self._drop_put_aside()
        for session in self.sessions:
            self.discard(session)

    def reset(self) -> None:
        """What follows the title is then the menu, whatever older game may be waiting."""
        self.discard_all()
        self._offers_waiting_game = False
        super().reset()

    def on_close(self) -> None:
        """A game that was put aside waits too, in place of the new one that was never begun."""
        if self.put_aside:
            self.bring_back()
        self.leave_games()

    def leave_games(self) -> None:
        """Keep the games in progress for a later launch."""
        self.put_aside = None
        for session, autosave in self._autosaves.items():
            session.clock.run(False)
            autosave.save(letting_go=True)
            session.on_change = lambda: None
        self._autosaves.clear()

    def _keep(self, session: Session, resumed: SavedGame | None) -> Session:
        autosave = self._autosaves[session] = Autosave(session, resumed)

        def changed(then: Callable[[], None]) -> None:
            aside = self.put_aside
            replaces = aside and aside is not session and aside.field.place == session.field.place
            if replaces and session.game.started:
                self._drop_put_aside()
            then()

        session.on_change = partial(changed, autosave.save)
        session.on_end = partial(changed, partial(ending.conclude, session, autosave))
        return session

    def _drop_put_aside(self) -> None:
        if session := self.put_aside:
            self.put_aside = None
            self.discard(session)
