"""How to play, for the control panel."""

from apple2ui.play.guide import RULES

GUIDE = f"""{RULES}
Each square has a name: the letter of
its row, and the number of its column.

Type B3, and press RETURN, to open the
third square in row B.

Type S and RETURN to put flags on
squares instead, and again to go back
to opening them.
"""
