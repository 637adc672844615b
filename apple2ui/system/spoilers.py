"""This module asks before a screen shows a day's mines, so that no try is spent unawares.

A player has one try at each day's field, and seeing its mines ends that try.
"""

from collections.abc import Callable

from apple2ui.engine.played import PlayedGame
from apple2ui.play.context import Context
from apple2ui.records import sights
from apple2ui.system.programs import app_for, invite_winner
from apple2ui.ui.cards import Question
from apple2ui.ui.screen import Screen


def show_mines(
    context: Context,
    played: PlayedGame,
    screen: Callable[[], Screen],
    leave: Callable[[], None] | None = None,
) -> None:
    """Open a screen that shows a game's mines, and record that the player has seen them.

    If that would cost the player a day's try, ask them first.
    """
    layout, database, player = played.layout, context.database, context.player
    day = context.day_at_stake(layout) if layout else None

    def show() -> None:
        if layout and (day or not sights.has_seen(database, player, layout)):
            sights.note_sight(database, player, layout, day, context.calendar())
        context.stack.push(screen())

    def race() -> None:
        assert day
        invite_winner(context, played)
        app = app_for(context, context.home)
        app.play_day(day)
        if leave:  # the program that asked has nothing more to show
            context.stack.remove_below(app)

    if not day:
        show()
        return
    whose = "today's" if day == context.today else f"{day:%A}'s"
    words = f"This game is on {whose} field. To see it shows you the mines, and gives up your try."
    first = {"Play it": race} if day <= context.today else {"Keep my try": leave or (lambda: None)}
    question = Question(context.stack, "The day's field", words, {**first, "Watch": show}, leave)
    context.stack.push(question)
