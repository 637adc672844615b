"""Turns the settings into a field: one of the three standard levels, or the custom one."""

from typing import Any

from apple2ui.engine.field import Field
from apple2ui.engine.layout import mines_for_level
from apple2ui.games.mines import DIFFICULTY, HEIGHT, LEVEL, MINE_COUNT, WIDTH
from apple2ui.play.catalog import custom_mines
from apple2ui.settings import Setting, Settings

*_STANDARD, CUSTOM = LEVEL.values
_SIZE_FLAGS: tuple[Setting[Any], ...] = (WIDTH, HEIGHT, DIFFICULTY)
LEVELS = Field.presets(*_STANDARD)


def follow_flags(settings: Settings) -> None:
    """Choose the custom field if the command line gave a size or a difficulty."""
    if any(settings.is_overridden(setting) for setting in _SIZE_FLAGS):
        settings.override(LEVEL, CUSTOM)
    if difficulty := settings[DIFFICULTY]:
        area = settings[WIDTH] * settings[HEIGHT]
        settings.override(MINE_COUNT, mines_for_level(area, difficulty))


def allowed_mines(settings: Settings) -> range:
    return custom_mines(settings[WIDTH], settings[HEIGHT])


def custom_mine_count(settings: Settings) -> int:
    return min(settings[MINE_COUNT], allowed_mines(settings)[-1])


def chosen_field(settings: Settings) -> Field:
    if settings[LEVEL] == CUSTOM:
        return Field.sized(settings[WIDTH], settings[HEIGHT], custom_mine_count(settings))
    return LEVELS[settings[LEVEL]]
