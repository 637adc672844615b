"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
Move with the arrows, or A and Z.
SPACE opens a square.
RETURN puts a # where you think a
mine is, or takes it off.
ESC pauses.

Start anywhere, and look for a 1 with
one covered square beside it.
"""
