"""Finds the program that suits a field or a game, whether from the records or from outside."""

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Grid
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError, MinefieldError
from apple2ui.play.app import GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.records.games import SavedGame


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


def program_showing(context: Context, played: PlayedGame) -> str:
    """The program that a game was played in, or for an imported one a program with room."""
    if not isinstance(played, SavedGame):
        invite_winner(context, played)
        try:
            return program_with_room(context, played.field.grid, context.home)
        except InputError as error:
            raise InputError(f"{error}; minefield review prints it as text") from None
    if played.program not in context.catalog:
        raise MinefieldError(
            f"game {played.id} was played in {played.program!r}, which this version lacks; "
            "choose another from minefield replay --list"
        )
    return played.program


def invite_winner(context: Context, imported: PlayedGame) -> None:
    """Let whoever plays an imported game's field race it, if it was won."""
    if imported.outcome is Outcome.WON and imported.layout:
        context.invite(Rival.of(imported, "The replay"), imported.layout)
