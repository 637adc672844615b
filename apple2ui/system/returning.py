"""These functions take a returning player back to the game that they left."""

from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.play.session import COURSE
from apple2ui.records.games import WaitingGame


def latest_waiting(context: Context) -> WaitingGame | None:
    """Return the unfinished game that the player most likely wants, leaving out the course's."""
    games = context.games.waiting(context.player)
    return next((g for g in games if g.program in context.catalog and g.place != COURSE), None)


def go_back_to(context: Context, game: WaitingGame) -> None:
    """Show a waiting game, paused, in the program in front or in one opened over it."""
    app = context.stack.app
    if not (isinstance(app, GameApp) and app.name == game.program):
        app = open_game(context, game.program)
        context.stack.push(app)
    app.go_on_with(game)
