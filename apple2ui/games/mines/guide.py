"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
A click, or SPACE, opens a square.
A right click, or RETURN, flags it.

When a number has all its flags, click
it with both buttons, or press SPACE,
to open everything else around it.

The smiley starts a new game.
1 is the easiest, and 3 the hardest.
"""
