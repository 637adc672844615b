"""The programs on the disk. Each is imported only when it is run."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apple2ui.programs.app import GameApp

PROGRAMS = {
    "classic": "Heiss's Minefield, as in 2001",
    "shapes": "Hardy's fields, shaped like things",
    "mines": "Degner's fast game for the mouse",
    "lessons": "Learn to play, on live boards",
    "typed": "Romasz and Veres's typed moves",
    "crossing": "Parlin's walk, for a monthly score",
}
REPLAY_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


def load(name: str) -> "type[GameApp]":
    app: type[GameApp] = getattr(import_module(f"apple2ui.programs.{name}.app"), name.title())
    return app
