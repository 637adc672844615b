"""Zack Romasz and Genevieve Veres's terminal MineSweeper, where every move is typed."""

from apple2ui.play.catalog import CUSTOM_SIZES, Declaration

GAME = Declaration(
    "typed", "Romasz and Veres's typed moves", f"{__name__}.app:Typed", board_sizes=CUSTOM_SIZES
)
