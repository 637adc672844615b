"""Declares the course, which teaches the game from nothing, and the drills that it leads into."""

from pathlib import Path

from apple2ui.play.catalog import Declaration

GAME = Declaration(
    "learn",
    "Learn to play, by doing",
    f"{__name__}.app:Learn",
    picture=Path(__file__).with_name("picture.txt"),
    is_teacher=True,
)
DRILLS = Declaration(
    "drills", "Find the square that is safe", f"{__name__}.app:Drills", is_on_disk=False
)
