"""Games and fields from outside. An imported game never enters the records."""

from contextlib import suppress

from apple2ui.engine.field import Field
from apple2ui.engine.formats.clicks import FOREIGN_RULES, Played
from apple2ui.engine.formats.reading import Contents, layouts_in
from apple2ui.engine.grid import Grid
from apple2ui.errors import InputError
from apple2ui.play.context import Context
from apple2ui.play.sizes import Sizes
from apple2ui.records.games import SavedGame

# The programs that show a stranger's game, by preference; the last has the most room.
_SHOWN_IN = ("mines", "classic")


def imported(played: Played) -> SavedGame:
    layout, moves, seconds, outcome = played
    field = Field.given(layout)._replace(rules=FOREIGN_RULES)
    return SavedGame(0, "", "", field, layout, moves, seconds, "", outcome)


def on_screen(context: Context, saved: SavedGame) -> SavedGame:
    """The game, with a program that has room to show it."""
    if saved.program:
        return saved
    try:
        return saved._replace(program=program_for(context, saved.field.grid, *_SHOWN_IN))
    except InputError as error:
        raise InputError(f"{error}; minefield review prints it as text") from None


def program_for(context: Context, grid: Grid, *preferred: str) -> str:
    """The first that can be given such a field. The last one's limit is the complaint."""
    room: dict[str, Sizes] = {
        name: sizes
        for name in preferred
        if name in context.catalog and (sizes := context.catalog[name].board_sizes)
    }
    name = next((name for name in room if room[name].has_room_for(grid)), preferred[-1])
    room[name].require_room_for(grid)
    return name


def first_field(context: Context, contents: Contents) -> Field:
    layouts = layouts_in(contents)
    field = Field.given(next(layouts))
    with suppress(InputError):  # a fault in a later field is no reason to refuse this one
        if next(layouts, None):
            context.machine.notices.append("This is the first of several fields")
    return field
