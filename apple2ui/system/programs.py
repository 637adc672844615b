"""Finds the program that suits a field or a game, whether from the records or from outside."""

from apple2ui.engine.grid import Grid
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.race import Rival
from apple2ui.errors import MinefieldError
from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.records.saved import SavedGame


def app_for(context: Context, program: str) -> GameApp:
    """The running program that plays such a field by itself, which is opened if need be."""
    name = context.catalog[program].part_of or program
    for running in reversed(context.stack.apps):
        if isinstance(running, GameApp) and running.name == name:
            return running
    app = open_game(context, name)
    context.stack.push(app)
    return app


def program_with_room(context: Context, grid: Grid, preferred: str) -> str:
    """The preferred program if it can be given such a field, and otherwise the roomiest."""
    rooms = {name: game.board_sizes for name, game in context.catalog.items() if game.board_sizes}
    if preferred in rooms and rooms[preferred].has_room_for(grid):
        return preferred
    roomiest = max(rooms, key=lambda name: rooms[name].widths[-1] * rooms[name].heights[-1])
    rooms[roomiest].require_room_for(grid)
    return roomiest


def app_playing(context: Context, played: PlayedGame) -> GameApp | None:
    """The program that a game was played in, or for a replay one with room; or else a notice."""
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
    """Let whoever plays a replay's field race it, if it was won. A stored win needs no inviting."""
    if played.is_a_challenge and played.layout and not isinstance(played, SavedGame):
        context.invite(Rival.of(played, played.player.strip() or "The replay"), played.layout)
