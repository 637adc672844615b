"""What every game's page of How to play begins with."""

RULES = """
Mines hide under some of the squares.
Open all the others, and you win.

A number tells you how many mines
touch it, corners too:

    1 1 1     Each 1 touches one
    1 : 1     covered square, so
    1 1 1     that is the mine.
"""
