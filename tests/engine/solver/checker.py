"""Checks a proof by plain search on sets of (column, row). It shares no code with the solver."""

from tests.engine.naive import members, neighbours


def mine_counts(clues):
    """Every number of mines with which all the (squares, mines) clues can be met."""
    totals = {0}
    for group in _groups(clues):
        counts = _group_counts(group)
        totals = {total + count for total in totals for count in counts}
    return totals


def _groups(clues):
    clues = list(clues)
    while clues:
        group = [clues.pop()]
        for squares, _ in group:
            group += [clue for clue in clues if clue[0] & squares]
            clues = [clue for clue in clues if not clue[0] & squares]
        yield group


def _group_counts(clues):
    """A square at a time, merging the ways that leave each clue needing the same."""
    order = list(dict.fromkeys(square for squares, _ in clues for square in sorted(squares)))
    ways, left = {tuple(need for _, need in clues): {0}}, [len(squares) for squares, _ in clues]
    for square in order:
        touching = [index for index, (squares, _) in enumerate(clues) if square in squares]
        for index in touching:
            left[index] -= 1
        following = {}
        for needs, counts in ways.items():
            for mine in (0, 1):
                after = list(needs)
                for index in touching:
                    after[index] -= mine
                if all(0 <= after[index] <= left[index] for index in touching):
                    following.setdefault(tuple(after), set()).update(c + mine for c in counts)
        ways = following
    return ways.get((0,) * len(clues), set())


def can_be(shown, covered, mines, safe, total):
    """Whether the shown numbers, and the total if it is not None, allow those mines and safe."""
    unknown = covered - mines - safe
    clues = [
        (neighbours(square, unknown), number - len(neighbours(square, mines)))
        for square, number in shown.items()
    ]
    counts = mine_counts(clues)
    if total is None:
        return bool(counts)
    elsewhere = len(unknown.difference(*(squares for squares, _ in clues)))
    return any(0 <= total - len(mines) - count <= elsewhere for count in counts)


def check(position, steps, given, target, *, is_mine=False):
    grid = position.grid
    covered, rows = members(grid, position.covered), grid.picture([], position.numbers)
    proven_mines, proven_safe = members(grid, given) - {tuple(target)}, set()
    proven = proven_mines if is_mine else proven_safe
    for step in steps:
        assert tuple(target) not in proven, "the proof goes on after its end"
        assert not set(step.numbers) & covered
        shown = {(x, y): int(rows[y][x]) for x, y in step.numbers}
        mines, safe = members(grid, step.known_mines), members(grid, step.known_safe)
        assert mines <= proven_mines
        assert safe <= proven_safe
        total = position.mine_count if step.reason.name == "MINE_TOTAL" else None
        assert can_be(shown, covered, mines, safe, total)
        assert step.mines | step.safe
        for square in members(grid, step.mines):
            assert not can_be(shown, covered, mines, safe | {square}, total)
        for square in members(grid, step.safe):
            assert not can_be(shown, covered, mines | {square}, safe, total)
        proven_mines |= members(grid, step.mines)
        proven_safe |= members(grid, step.safe)
    assert tuple(target) in proven
