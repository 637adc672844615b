"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
Read on with SPACE or the wheel.

Click a board, or press RETURN, to
play it. Then a click or SPACE opens a
square, and a right click or RETURN
flags it.

N starts the board again.
ESC goes back to reading.
"""
