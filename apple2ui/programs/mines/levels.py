"""The three standard levels, and the custom one."""

from apple2ui.programs import sizes
from apple2ui.programs.session import Field
from apple2ui.records.settings import Settings

CUSTOM = "custom"
LEVELS = Field.presets("beginner", "advanced", "expert")


def custom_size(settings: Settings) -> tuple[int, int, int]:
    width = settings.number("mines.width", sizes.CUSTOM.widths, 18)
    height = settings.number("mines.height", sizes.CUSTOM.heights, 12)
    most = sizes.custom_mines(width, height)[-1]
    return width, height, min(settings.number("mines.mines", range(1, 1000), 30), most)


def chosen_field(settings: Settings) -> Field:
    level = settings.text("mines.level", "")
    if level == CUSTOM:
        return Field.sized(*custom_size(settings))
    return LEVELS.get(level, LEVELS["beginner"])
