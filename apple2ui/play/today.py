"""This module tells a player how they stand with the field of the day."""

from apple2ui.play.context import Context
from apple2ui.records import days
from apple2ui.records.days import Fate


def news_of_today(context: Context) -> str:
    """Say in one line how the player stands with today's field."""
    tries = days.first_tries(context.database, context.player)
    streak = days.streaks(tries, context.today).present
    match tries.get(context.today):
        case (Fate.WON, _):
            return f"Today's field is won. Streak: {streak}"
        case (Fate.UNFINISHED, _):
            return "Today's field waits" + (
                f". Streak: {streak}" if streak else " for you to go on"
            )
        case None if streak:
            return f"Win today's field for a streak of {streak + 1}"
        case None:
            return "Today's field is still to play"
        case _:
            return "Tried today. A new field tomorrow"
