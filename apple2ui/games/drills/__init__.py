"""Endless small positions that ask for a safe square."""

from pathlib import Path

from apple2ui.play.catalog import Declaration

GAME = Declaration(
    "drills",
    "Find the square that is safe",
    f"{__name__}.app:Drills",
    picture=Path(__file__).with_name("picture.txt"),
)
