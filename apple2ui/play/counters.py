"""Heiss's counters."""

from apple2ui.play.session import Session
from apple2ui.play.stopwatch import minutes_and_seconds

_ROLLS_AT = 1000


def mine_counter(mines: int) -> str:
    """Too many marks roll it over to 999."""
    return f"{mines % _ROLLS_AT:03}"


def counters_line(session: Session) -> str:
    game, time = session.game, minutes_and_seconds(session.clock.seconds)
    return f"MINES {mine_counter(game.mines_left)}  SQUARES {game.squares_left:03}  TIME {time}"
