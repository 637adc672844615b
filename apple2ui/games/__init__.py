"""The games. Each is a folder, with its declaration in its `__init__.py`, and a line here."""

from apple2ui.games import classic, crossing, drills, lessons, mines, sequel, shapes, typed

GAMES = [
    classic.GAME,
    shapes.GAME,
    mines.GAME,
    lessons.GAME,
    typed.GAME,
    crossing.GAME,
    sequel.GAME,
    drills.GAME,
]
"""In the disk's order. Scripts count along it, so a new game goes at the end."""
