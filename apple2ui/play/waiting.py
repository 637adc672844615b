"""The games that a program has in hand, and how one waits while another is played."""

from enum import Enum, auto
from functools import partial

from apple2ui.engine.field import Terms
from apple2ui.play.session import Session
from apple2ui.records.players import key_of


class Standing(Enum):
    """Where a game stands with the program that holds it."""

    IN_PLAY = auto()
    REPLACED = auto()
    """A new game has its place. It can be brought back until that one's first reveal."""
    INTERRUPTED = auto()
    """A field from elsewhere has its place. It comes back when that game is over."""


class GamesInHand:
    """A program's sessions, each with its standing.

    One game at a time is in play, or in a lesson one for each board, which is its field's `place`.
    """

    def __init__(self) -> None:
        self._standings: dict[Session, Standing] = {}

    @property
    def in_play(self) -> list[Session]:
        return self._with(Standing.IN_PLAY)

    def of(self, player: str) -> list[Session]:
        return [session for session in self._standings if key_of(session.player) == key_of(player)]

    def replaced(self, place: str = "") -> Session | None:
        games = self._with(Standing.REPLACED)
        return next((game for game in games if game.field.place == place), None)

    def interrupted(self, player: str) -> Session | None:
        """The latest of a player's games that wait for another to end."""
        games = reversed(self._with(Standing.INTERRUPTED))
        return next((game for game in games if key_of(game.player) == key_of(player)), None)

    def add(self, session: Session) -> Session:
        self._standings[session] = Standing.IN_PLAY
        session.when_started(partial(self._abandon_replaced, session.field.place))
        return session

    def make_wait(self, session: Session, standing: Standing) -> None:
        """Take a game out of play. Only one that is under way waits in hand."""
        if _is_first_try(session):
            self._drop(session)
        elif session.game.is_under_way:
            self._abandon_replaced(session.field.place)
            self._standings[session] = standing
            session.set_paused(True)
        elif standing is Standing.INTERRUPTED:
            session.leave()  # it may have marks, which the next launch offers
            del self._standings[session]
        else:
            self._abandon(session)

    def bring_back(self, session: Session) -> Session:
        """Put a waiting game in play again, in place of the newer one."""
        for newer in self.in_play:
            if newer.field.place == session.field.place:
                self._drop(newer)
        self._standings[session] = Standing.IN_PLAY
        return session

    def reset(self) -> None:
        """End every game but an interrupted one and a day's try, which are kept for later."""
        for session in self._with(Standing.REPLACED) + self.in_play:
            self._drop(session)
        self.leave_all()

    def leave_all(self) -> None:
        """Save the games for a later launch."""
        # A replaced game is worth more than its successor, in which nothing has been revealed.
        for session in self._with(Standing.REPLACED):
            self.bring_back(session)
        for session in self._standings:
            session.leave()
        self._standings.clear()

    def _with(self, standing: Standing) -> list[Session]:
        return [session for session, its in self._standings.items() if its is standing]

    def _abandon_replaced(self, place: str) -> None:
        if replaced := self.replaced(place):
            self._abandon(replaced)

    def _drop(self, session: Session) -> None:
        """Abandon a game. The one try at a day's field is too dear, so it waits in the records."""
        if _is_first_try(session):
            session.leave()
            del self._standings[session]
            session.context.machine.notices.append("The day's field is kept, for you to go on with")
        else:
            self._abandon(session)

    def _abandon(self, session: Session) -> None:
        session.set_paused(True)  # so that its end is not announced
        session.abandon()
        del self._standings[session]


def _is_first_try(session: Session) -> bool:
    return session.field_in_force.terms is Terms.DAILY and session.game.is_under_way
