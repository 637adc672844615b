"""Lists the games. Each is a folder, with a declaration in its `__init__.py` and a line here."""

from apple2ui.games import classic, crossing, learn, lessons, mines, sequel, shapes, typed

FRONT_DOOR = classic.GAME
"""What `minefield` plays when it is given no command."""

GAMES = [
    sequel.GAME,
    learn.GAME,
    classic.GAME,
    shapes.GAME,
    mines.GAME,
    lessons.GAME,
    typed.GAME,
    crossing.GAME,
    learn.DRILLS,
]
"""The games are listed in the order in which the disk's menu shows them."""
