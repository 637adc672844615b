"""How to play, for the control panel."""

GUIDE = """
Walk from START to FINISH without
stepping on a mine. The detector says
how many mines touch your square.

The number keys take one step:

        +---+---+---+
        | 7 | 8 | 9 |    9 goes up
        +---+---+---+    and right
        | 4 |YOU| 6 |
        +---+---+---+
        | 1 | 2 | 3 |
        +---+---+---+

The arrows work too.

Each new square adds points, and more
mines pay more. You keep the points
only if you get there.
"""
