"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
Only the small tiles hide mines. The
rest of the picture is scenery.

A click, or SPACE, opens a tile.
A right click, or RETURN, flags it.
The arrows, A and Z move.

Flag every mine and nothing else, and
you win that way too.
"""
