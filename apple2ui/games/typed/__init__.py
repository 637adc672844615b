"""Zack Romasz and Genevieve Veres's terminal MineSweeper, where every move is typed."""

from apple2ui.play.declaration import Declaration
from apple2ui.play.sizes import CUSTOM

GAME = Declaration(
    "typed", "Romasz and Veres's typed moves", f"{__name__}.app:Typed", board_sizes=CUSTOM
)
