"""Zack Romasz and Genevieve Veres's terminal MineSweeper, where every move is typed."""

from pathlib import Path

from apple2ui.play.catalog import CUSTOM_SIZES, Declaration

GAME = Declaration(
    "typed",
    "Type each move, such as B8",
    f"{__name__}.app:Typed",
    title="MineSweeper",
    credit="Romasz and Veres",
    picture=Path(__file__).with_name("picture.txt"),
    board_sizes=CUSTOM_SIZES,
)
