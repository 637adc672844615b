"""Makes the field of the player's own size.

Its number of mines follows the difficulty level, until the player sets that number directly.
"""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.errors import InputError
from apple2ui.games.sequel import MINES, SLIDERS
from apple2ui.settings import Setting, Settings
from apple2ui.ui.choosers import Slider


def is_asked_for(settings: Settings) -> bool:
    """Tell whether the command line asks for a custom field. Raise if it has too many mines."""
    area = settings[SLIDERS.width] * settings[SLIDERS.height]
    if settings.is_overridden(MINES) and (settings[MINES] or 0) >= area:
        size = f"{settings[SLIDERS.width]}x{settings[SLIDERS.height]}"
        raise InputError(f"--mines: {size} holds at most {area - 1} mines")
    return settings.is_overridden(MINES) or any(map(settings.is_overridden, SLIDERS))


def custom_field(settings: Settings) -> Field:
    """Make the field that the settings describe. A level on the command line beats saved mines."""
    field, mines = SLIDERS.field(settings), settings[MINES]
    level_comes_first = settings.is_overridden(SLIDERS.level) and not settings.is_overridden(MINES)
    if mines is None or level_comes_first:
        return field
    return Field.sized(field.grid.width, field.grid.height, min(mines, field.grid.area - 1))


def sliders(settings: Settings) -> list[Slider]:
    """Make the sliders for the width, the height, the level and the mines."""

    def slider(setting: Setting[int], put: Callable[[int], None]) -> Slider:
        allowed = setting.values
        assert isinstance(allowed, range)
        return Slider(setting.label.capitalize(), lambda: allowed, lambda: settings[setting], put)

    def put_level(level: int) -> None:
        settings.change(SLIDERS.level, level)
        if settings[MINES] is not None:
            settings.change(MINES, None)

    def put_mines(mines: int) -> None:
        # Setting the level to itself stops a level on the command line from overriding the mines.
        settings.change(SLIDERS.level, settings[SLIDERS.level])
        settings.change(MINES, mines)

    sides = (SLIDERS.width, SLIDERS.height)
    return [
        *(slider(side, partial(settings.change, side)) for side in sides),
        slider(SLIDERS.level, put_level),
        Slider(
            MINES.label,
            lambda: range(custom_field(settings).grid.area),
            lambda: custom_field(settings).mine_count,
            put_mines,
        ),
    ]
