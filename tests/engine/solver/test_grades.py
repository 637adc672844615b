from itertools import combinations, product
from statistics import median

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Grade
from apple2ui.engine.formats.notation import layout_from, write_layout
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, Layout, mines_for_level, scatter
from apple2ui.engine.solver.generation.graded import search
from apple2ui.engine.solver.generation.solvable import grade_of, play_through
from apple2ui.engine.solver.odds import PLAY_BUDGET
from apple2ui.games.shapes.shape import built_in
from tests.engine import naive

every_grade = pytest.mark.parametrize("grade", Grade)


def graded_as(layout, steps):
    return grade_of(layout, play_through(layout, steps))


def generate(grid, mine_count, start, seed, grade):
    running = search(grid, mine_count, start, Dice(seed), grade)
    while True:
        try:
            assert 0 <= next(running) <= 1
        except StopIteration as stop:
            return stop.value


def arrangements(clues):
    """Every set of mines that meets these clues, each a set of squares and the mines it needs."""
    fitting, decided = [frozenset()], set()
    for touched, need in clues:
        fitting = [
            mines.union(more)
            for mines in fitting
            if (missing := need - len(mines & touched)) >= 0
            for more in combinations(touched - decided, missing)
        ]
        decided |= touched
    return fitting


def certain(squares, fitting):
    """The safe squares and the mines on which all the arrangements agree."""
    return squares.difference(*fitting), squares.intersection(*fitting)


def by_one_number(clues):
    return (
        {square for touched, need in clues if need == 0 for square in touched},
        {square for touched, need in clues if need == len(touched) for square in touched},
    )


def by_two_numbers(clues):
    safe, mines = set(), set()
    for one, other in combinations(clues, 2):
        if one[0] & other[0]:
            cleared, found = certain(one[0] | other[0], arrangements([one, other]))
            safe, mines = safe | cleared, mines | found
    return safe, mines


def by_everything(clues, unknown, total):
    """The safe squares, from all the numbers and the total."""
    groups, waiting = [], list(clues)
    while waiting:
        group, squares = [], set(waiting[0][0])
        while joined := [clue for clue in waiting if clue[0] & squares]:
            group.append(min(joined, key=lambda clue: len(clue[0] - squares)))
            waiting.remove(group[-1])
            squares |= group[-1][0]
        groups.append((squares, arrangements(group)))
    inside = unknown.difference(*(squares for squares, _ in groups))
    counts = [{len(mines) for mines in fitting} for _, fitting in groups]
    feasible = [c for c in product(*counts) if 0 <= total - sum(c) <= len(inside)]
    safe = inside if all(sum(c) == total for c in feasible) else set()
    for place, (squares, fitting) in enumerate(groups):
        allowed = {c[place] for c in feasible}
        safe |= squares.difference(*(mines for mines in fitting if len(mines) in allowed))
    return safe


def plays(squares, total, start, probe):
    """The grade of each step of a player who sees no mines, or None if that player must guess."""
    numbers, mines, steps = {start: probe(start)}, set(), []
    live = {start}
    while len(numbers) + total < len(squares):
        unknown = squares - numbers.keys() - mines
        live = {square for square in live if naive.neighbours(square, unknown)}
        clues = [
            (naive.neighbours(s, unknown), numbers[s] - len(naive.neighbours(s, mines)))
            for s in sorted(live)
        ]
        if any(settled := by_one_number(clues)):
            steps.append(Grade.EASY)
        elif any(settled := by_two_numbers(clues)):
            steps.append(Grade.MEDIUM)
        elif any(settled := (by_everything(clues, unknown, total - len(mines)), set())):
            steps.append(Grade.HARD)
        else:
            return None
        safe, found = settled
        mines |= found
        numbers |= {square: probe(square) for square in safe}
        live |= safe
    return steps


def steps_of(layout):
    squares, mines = (naive.members(layout.grid, s) for s in (layout.grid.squares, layout.mines))

    def probe(square):
        assert square not in mines
        return len(naive.neighbours(square, mines))

    return plays(squares, len(mines), tuple(layout.start), probe)


def plain_grade(layout):
    steps = steps_of(layout)
    return None if steps is None else max(steps, key=list(Grade).index, default=Grade.EASY)


def assert_graded(grid, mine_count, start, seed, grade):
    layout = generate(grid, mine_count, start, seed, grade)
    assert (layout.mines.bit_count(), layout.start) == (mine_count, start)
    assert plain_grade(layout) is grade
    assert graded_as(layout, PLAY_BUDGET) is grade
    assert layout.opening(grid.only(start)) != layout.safe, "the first move won outright"


def test_random_fields_get_the_grade_that_a_plain_player_finds():
    grid, found = Grid(6, 6), set()
    for seed in range(150):
        layout = scatter(grid, 5 + seed % 5, Square(seed % 3, 2), FirstMove.OPEN, Dice(seed))
        found.add(grade := graded_as(layout, PLAY_BUDGET))
        assert grade is plain_grade(layout)
    assert found == {*Grade, None}


@pytest.mark.parametrize(("corner", "grade"), [("*", Grade.EASY), (".", Grade.HARD)])
def test_a_walled_in_square_needs_the_total_only_if_it_is_safe(corner, grade):
    layout = layout_from(["S....", ".....", ".....", "...**", f"...*{corner}"])
    assert graded_as(layout, PLAY_BUDGET) is grade


def test_a_field_with_no_start_or_too_hard_to_tell_has_no_grade():
    layout = generate(Grid(30, 16), 99, Square(15, 8), 1, Grade.HARD)
    assert graded_as(layout, steps=1) is None
    assert graded_as(Layout(layout.grid, layout.mines), PLAY_BUDGET) is None
    opened = layout.opening(layout.grid.only(layout.start))
    assert graded_as(Layout(layout.grid, layout.mines, opened=opened), PLAY_BUDGET) is Grade.HARD


@every_grade
@pytest.mark.parametrize("level", range(1, 10))
def test_every_level_has_every_grade_from_a_corner_and_the_centre(level, grade):
    for grid, start in ((Grid(5, 5), Square(0, 0)), (Grid(9, 7), Square(4, 3))):
        assert_graded(grid, mines_for_level(grid.area, level), start, level, grade)


@every_grade
def test_the_largest_field_and_a_shape_have_every_grade(grade):
    assert_graded(Grid(40, 22), mines_for_level(880, 5), Square(0, 0), 1, grade)
    shape = built_in()[0]
    assert_graded(shape.grid, shape.mine_count, shape.grid.square(shape.grid.squares), 1, grade)


def test_a_hard_expert_field_has_several_hard_points():
    layout = generate(Grid(30, 16), 99, Square(15, 8), 1, Grade.HARD)
    assert steps_of(layout).count(Grade.HARD) >= 3


def test_a_dense_field_buries_few_mines():
    """The other grades are slower, and are left to the benchmark."""
    grid = Grid(20, 15)
    fields = [generate(grid, 150, grid.centre, seed, Grade.EASY) for seed in range(3)]
    assert median((f.mines & ~grid.around(f.safe)).bit_count() for f in fields) <= 12


def test_an_island_with_a_safe_square_can_only_be_hard():
    grid = Grid.drawn(["######  ##"] * 5, "#")
    assert generate(grid, 6, Square(1, 1), 1, Grade.MEDIUM) is None
    assert_graded(grid, 6, Square(1, 1), 1, Grade.HARD)


@every_grade
def test_a_request_that_cannot_be_met_gives_no_field(grade):
    assert generate(Grid(2, 2), 1, Square(0, 0), 1, grade) is None


@pytest.mark.parametrize(
    ("grade", "rows"),
    [
        (Grade.EASY, "S..*...... ...*.*.... **...*.... .....****. ....*.*... .....**..."),
        (Grade.MEDIUM, "S..*...... ...*.*.... **.....*.. .....***.. ....*...** .*...*...."),
        (Grade.HARD, "S....*.... ..*....... ..**...*.. *.**...... **.*.*..*. .*........"),
    ],
)
def test_a_seed_gives_the_same_graded_field_for_ever(grade, rows):
    layout = generate(Grid(10, 6), 14, Square(0, 0), 2001, grade)
    assert write_layout(layout).split() == rows.split()


def test_a_point_at_which_only_the_total_helps_is_counted_once():
    assert play_through(layout_from(["O*.", "..."]), PLAY_BUDGET).hard_points == 1
