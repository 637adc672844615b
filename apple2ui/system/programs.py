"""These functions find the program that suits a field or a game, from the records or outside."""

from apple2ui.engine.grid import Grid
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.race import Rival
from apple2ui.errors import MinefieldError
from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.records.saved import SavedGame


def app_for(context: Context, program: str) -> GameApp:
    """Return the running app that plays this program's fields, pushing a new one if need be."""
    name = context.catalog[program].part_of or program
    for running in reversed(context.stack.apps):
        if isinstance(running, GameApp) and running.name == name:
            return running
    app = open_game(context, name)
    context.stack.push(app)
    return app


def program_with_room(context: Context, grid: Grid, preferred: str) -> str:
    """Name the preferred program if the field fits it, and otherwise the roomiest.

    Raise `InputError` if the field is too large even for that.
    """
    rooms = {name: game.board_sizes for name, game in context.catalog.items() if game.board_sizes}
    if preferred in rooms and rooms[preferred].has_room_for(grid):
        return preferred
    roomiest = max(rooms, key=lambda name: rooms[name].widths[-1] * rooms[name].heights[-1])
    rooms[roomiest].require_room_for(grid)
    return roomiest


def app_playing(context: Context, played: PlayedGame) -> GameApp | None:
    """Return the app in which to play a game's field again, opening it if need be.

    That is the program that the game was played in, or for an imported game one with room. If there
    is none, post a notice and return None.
    """
    try:
        if not isinstance(played, SavedGame) or played.imported:
            return app_for(context, program_with_room(context, played.field.grid, context.home))
        if played.program not in context.catalog:
            raise MinefieldError(f"it was played in {played.program!r}, which this version lacks")
        return app_for(context, played.program)
    except MinefieldError as error:
        context.machine.notices.append(f"It cannot be played here: {error}")
        return None


def invite_winner(context: Context, played: PlayedGame) -> None:
    """Record a replay's winner as the rival to race on its field.

    A saved game is passed over, because `Context.rival_on` finds the records' wins by itself.
    """
    if played.is_a_challenge and played.layout and not isinstance(played, SavedGame):
        context.invite(Rival.of(played, played.player.strip() or "The replay"), played.layout)
