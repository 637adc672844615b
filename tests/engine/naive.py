"""Slow, plain versions of the engine's answers, on sets of (column, row), to check it against."""

from itertools import combinations, product

from hypothesis import strategies as st

from apple2ui.engine.formats.notation import layout_from


def neighbours(square, squares):
    x, y = square
    return {(x + dx, y + dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy} & squares


def members(grid, squares):
    return set(map(tuple, grid.members(squares)))


def flood(start, squares, mines):
    opened, waiting = set(), [start]
    while waiting:
        square = waiting.pop()
        if square not in opened:
            opened.add(square)
            if not neighbours(square, mines):
                waiting += neighbours(square, squares)
    return opened


def odds(numbers, covered, total):
    fitting = [
        mines
        for mines in map(set, combinations(covered, total))
        if all(len(neighbours(square, mines)) == number for square, number in numbers.items())
    ]
    return {square: sum(square in mines for mines in fitting) / len(fitting) for square in covered}


def solves(squares, total, start, probe):
    """A player who sees no mines: `probe` opens a square, and fails the test on a mine."""
    numbers, mines = {start: probe(start)}, set()
    while unknown := squares - numbers.keys() - mines:
        clues = [
            (touched, number - len(neighbours(square, mines)))
            for square, number in numbers.items()
            if (touched := neighbours(square, unknown))
        ]
        safe, found = set(), set()
        for touched, need in [*clues, (unknown, total - len(mines))]:
            safe |= touched if need == 0 else set()
            found |= touched if need == len(touched) else set()
        for (a, need_a), (b, need_b) in () if safe or found else product(clues, repeat=2):
            if need_a - len(a - b) == need_b:
                safe |= b - a
                found |= a - b
        if not safe and not found:
            return False
        mines |= found
        numbers |= {square: probe(square) for square in safe}
    return True


@st.composite
def layouts(draw, side=7, symbols="....* "):
    """Any shape, with at least one safe square."""
    width, height = draw(st.integers(1, side)), draw(st.integers(1, side))
    cells = draw(
        st.lists(st.sampled_from(symbols), min_size=width * height, max_size=width * height)
    )
    cells[draw(st.integers(0, len(cells) - 1))] = "S"
    return layout_from(["".join(cells[at : at + width]) for at in range(0, len(cells), width)])
