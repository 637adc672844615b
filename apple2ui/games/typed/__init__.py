"""Declares Zack Romasz and Genevieve Veres's terminal MineSweeper, where every move is typed."""

from pathlib import Path

from apple2ui.play.catalog import CUSTOM_SIZES, Declaration

_STORY = """
Zack Romasz and Genevieve Veres wrote MineSweeper for a text terminal. Their manual gives no date.

We had only that manual. The typed commands, the colours of the tiles and each player's statistics
are theirs. The layout and the boards' sizes are ours.
"""

GAME = Declaration(
    "typed",
    "Type each move, such as B8",
    f"{__name__}.app:Typed",
    title="MineSweeper",
    credit="Romasz and Veres",
    story=_STORY,
    picture=Path(__file__).with_name("picture.txt"),
    board_sizes=CUSTOM_SIZES,
)
