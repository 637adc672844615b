"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
A click, SPACE or button 0 opens a
square. A right click, RETURN or
button 1 puts a flag on it.

When a number has all its flags, open
the number to open the rest around it.

The arrows, A, Z or the stick move.
ESC or Start pauses.
"""
