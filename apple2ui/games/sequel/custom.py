"""The field of the player's own size, whose mines follow the difficulty until they are counted."""

from collections.abc import Callable
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.errors import InputError
from apple2ui.games.sequel import MINES, SLIDERS
from apple2ui.settings import Setting, Settings
from apple2ui.ui.choosers import Slider


def is_asked_for(settings: Settings) -> bool:
    """Whether a flag describes one. Too many mines for its size are refused."""
    area = settings[SLIDERS.width] * settings[SLIDERS.height]
    if settings.is_overridden(MINES) and (settings[MINES] or 0) >= area:
        size = f"{settings[SLIDERS.width]}x{settings[SLIDERS.height]}"
        raise InputError(f"--mines: {size} holds at most {area - 1} mines")
    return settings.is_overridden(MINES) or any(map(settings.is_overridden, SLIDERS))


def custom_field(settings: Settings) -> Field:
    field, mines = SLIDERS.field(settings), settings[MINES]
    level_comes_first = settings.is_overridden(SLIDERS.level) and not settings.is_overridden(MINES)
    if mines is None or level_comes_first:
        return field
    return Field.sized(field.grid.width, field.grid.height, min(mines, field.grid.area - 1))


def sliders(settings: Settings) -> list[Slider]:
    def slider(setting: Setting[int], put: Callable[[int], None]) -> Slider:
        allowed = setting.values
        assert isinstance(allowed, range)
        return Slider(setting.label.capitalize(), lambda: allowed, lambda: settings[setting], put)

    def put_level(level: int) -> None:
        settings.change(SLIDERS.level, level)
        if settings[MINES] is not None:
            settings.change(MINES, None)

    def put_mines(mines: int) -> None:
        settings.change(SLIDERS.level, settings[SLIDERS.level])  # so that its flag no longer rules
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
