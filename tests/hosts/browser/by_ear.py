"""A player who has only the words that a screen reader is given, and the keyboard.

An `ear` has `press(key)`, the `words` of the screen, its `rows` of squares, and the latest `news`.
"""

import re

from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.grid import Square
from apple2ui.engine.solver.odds import odds_of

_SYMBOLS = {"covered": "?", "flag": "?", "blank": "0"}


def cursor(ear):
    row, column = re.findall(r"Row (\d+), column (\d+):", ear.news)[-1]
    return Square(int(column) - 1, int(row) - 1)


def go_to(ear, square):
    """An arrow makes the cursor's place be spoken, unless it meets the edge."""
    ear.press("ArrowDown", "ArrowRight").press("ArrowUp", "ArrowLeft")
    across, down = (there - here for there, here in zip(square, cursor(ear), strict=True))
    ear.press(
        *["ArrowRight" if across > 0 else "ArrowLeft"] * abs(across),
        *["ArrowDown" if down > 0 else "ArrowUp"] * abs(down),
    )
    return ear


def safe_squares(ear, mine_count):
    rows = [[square.partition(" (")[0] for square in row] for row in ear.rows]
    drawing = "\n".join("".join(_SYMBOLS.get(face, face) for face in row) for row in rows)
    position = read_text(drawing).position._replace(mine_count=mine_count)
    return list(position.grid.members(odds_of(position).safe))


def win_beginner(ear):
    """From the classic title, on a field that needs no guess."""
    ear.press("F3").press("1").press(" ").press("n").press("1")
    assert "Row 1, column 1: covered" in ear.news
    assert "Opened" in go_to(ear, Square(4, 4)).press(" ").news
    while "Won in" not in ear.news:
        go_to(ear, safe_squares(ear, 10)[0]).press(" ")


def pass_the_first_chapter(ear):
    ear.press("F3").press("3")
    assert "Begin the chapter Numbers" in ear.news
    assert "A number counts the mines" in ear.press("Enter").news
    while "Chapter passed" not in ear.words:
        if "Right!" in ear.words:
            ear.rest().press(" ")
        elif "choose any" in ear.words:
            ear.press(" ")
        else:
            mine_count = int(re.search(r"(\d+) mines?\b", ear.words)[1])
            go_to(ear, safe_squares(ear, mine_count)[0]).press(" ")
