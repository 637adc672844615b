"""This module keeps a program's games, so that one can wait while another is played.

A game is "in hand" while a running program holds its `Session`, whether it is in play or waiting. A
game that the program has left waits in the records instead, for a later launch. A field's `place`
tells a lesson's boards apart, and is empty for an ordinary game.
"""

from enum import Enum, auto
from functools import partial

from apple2ui.engine.field import Terms
from apple2ui.play.session import Session
from apple2ui.records.players import key_of


class Standing(Enum):
    """A game's standing says whether it is in play, and if not, why it is waiting."""

    IN_PLAY = auto()
    REPLACED = auto()
    """A new game has taken over. This one can be brought back until the new one's first reveal."""
    INTERRUPTED = auto()
    """Another game has taken over for a while. This one comes back when that one is over."""


class GamesInHand:
    """This holds a program's sessions, each with its standing.

    One game is in play at a time, except in a lesson, which has one for each of its boards.
    """

    def __init__(self) -> None:
        self._standings: dict[Session, Standing] = {}

    @property
    def in_play(self) -> list[Session]:
        return self._with(Standing.IN_PLAY)

    def of(self, player: str) -> list[Session]:
        return [session for session in self._standings if key_of(session.player) == key_of(player)]

    def replaced(self, place: str = "") -> Session | None:
        """Return the replaced game that can still be brought back at this place, if any."""
        games = self._with(Standing.REPLACED)
        return next((game for game in games if game.field.place == place), None)

    def interrupted(self, player: str) -> Session | None:
        """Return the latest of a player's games that are waiting for another to end."""
        games = reversed(self._with(Standing.INTERRUPTED))
        return next((game for game in games if key_of(game.player) == key_of(player)), None)

    def add(self, session: Session) -> Session:
        """Put a new game in play. Its first reveal will abandon the game that it replaced."""
        self._standings[session] = Standing.IN_PLAY
        session.when_started(partial(self._abandon_replaced, session.field.place))
        return session

    def make_wait(self, session: Session, standing: Standing) -> None:
        """Take a game out of play, to make way for another.

        A game that is under way stays in hand with this standing, except that a try at a day's
        field is left in the records. Any other game is left there too if it was interrupted, and is
        abandoned if it was replaced.
        """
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
        """Abandon every game, except that interrupted games and a day's try are saved for later."""
        for session in self._with(Standing.REPLACED) + self.in_play:
            self._drop(session)
        self.leave_all()

    def leave_all(self) -> None:
        """Save the games for a later launch, and let go of them all."""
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
        """Abandon a game, unless it is the one try at a day's field, which is saved for later."""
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
    """Say whether this game is the player's one try at a day's field, and is under way."""
    return session.field_in_force.terms is Terms.DAILY and session.game.is_under_way
