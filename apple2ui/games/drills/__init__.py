"""Endless small positions that ask for a safe square."""

from apple2ui.play.catalog import Declaration

GAME = Declaration("drills", "Find the safe square, and improve", f"{__name__}.app:Drills")
