"""The longest that a key or a click waits, on the hardest inputs within the limits.

A host answers between the machine's turns, so the wait is the longest turn and its drawing.
"""

import gc
import tempfile
from pathlib import Path
from statistics import median

from apple2ui.cli import main
from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.clicks import MOST_MOVES
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.rawvf import write_rawvf
from apple2ui.engine.formats.replay import Event, Kind, Label, Mode, Replay
from apple2ui.engine.grid import TOP_LEFT, Grid
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.files import LARGEST_BOARD_FILE, LARGEST_TEXT_FILE
from apple2ui.hosts import script
from tests.benchmarks.measure import compare, heading, milliseconds
from tests.benchmarks.records import store_of
from tests.rig import START, Rig

MANY_MOVES = 10_000
MOST_TURNS = 150
"""After each input. Then the next one comes, as it would from an impatient player."""


def longest_wait(rig, *inputs):
    """Each input is some words of a script, or a file to drop."""
    machine, waits = rig.machine, []

    def turn(action):
        waits.append(milliseconds(lambda: (action(machine), machine.dots())))

    for given in inputs:
        if isinstance(given, Path):
            events = [lambda machine, path=given: machine.bring(path)]
        else:
            events = [e for step in script.parse(given) for e in step.events * step.times]
        for event in events:
            turn(event)
            for _ in range(MOST_TURNS):
                if machine.busy:
                    turn(lambda machine: machine.advance(machine.now))
    assert not any("Cannot" in notice for notice in machine.notices), machine.notices
    return max(waits)


def tangle(width, height):
    """A field, and every other number on it: far more than can be counted."""
    grid = Grid(width, height)
    layout = scatter(grid, grid.area // 5, TOP_LEFT, FirstMove.SAFE, Dice(1))
    numbers = layout.safe & grid.around(layout.mines)
    return layout, [
        square for square in grid.members(numbers) if not square.column % 2 | square.row % 2
    ]


def replay_of(layout, reveals, flags=0):
    clicks = [(Kind.LEFT_DOWN, Kind.LEFT_UP, square) for square in reveals]
    clicks += [(Kind.RIGHT_DOWN, Kind.RIGHT_UP, layout.grid.square(layout.mines))] * flags
    events = [
        Event(kind, square, 10 * number)
        for number, (*kinds, square) in enumerate(clicks)
        for kind in kinds
    ]
    return write_rawvf(Replay(layout, events, 0, None), Label("", "", 0, Mode.STANDARD))


def position_of(layout, reveals):
    grid = layout.grid
    covered = grid.squares & ~sum(map(grid.only, reveals))
    return "\n".join(grid.picture([(covered, "?")], layout.numbers)).encode()


def cases(folder):
    folder.mkdir()

    def file(name, data):
        (path := Path(folder, name)).write_bytes(data)
        return path

    def home(options="", **others):
        return Rig(f"sequel --graphics on --coach {options}", **others).keys("SPACE")

    layout, reveals = tangle(40, 22)
    board = file("board.txt", write_layout(layout).encode())
    tangled = Rig("--coach --board", board)
    for square in reveals:
        tangled.scene.move_cursor(square)
        tangled.keys("SPACE")
    coached = "H W W P V"
    yield "a game of Expert with the coach", home("--seed 1"), f"3 SPACE {'H SPACE ' * 40} F4"
    yield "the coach on a tangled 40x22 field", tangled, coached
    yield "the review of that game", tangled.lose(), f"WAIT:1 F4 R {coached} Z LEFT ESC"
    hardest = "--width 38 --height 20 --level 9 --grade hard --seed 1"
    yield "laying a hard 38x20 field at level 9", Rig(hardest), f"{START} SPACE WAIT:0*20"
    yield "the field of the day, and the drills", home(), "D F1 L D SPACE W N N ESC 0 SPACE"
    huge, many = tangle(100, 100)
    yield "a tangled 100x100 position", home(), file("seen.txt", position_of(huge, many)), coached
    lucky = file("lucky.rawvf", replay_of(huge, many))
    yield "a tangled 100x100 replay", home(), lucky, f"SPACE WAIT:20 SPACE {coached} ESC"
    endless = file("long.rawvf", replay_of(layout, reveals[:1], MOST_MOVES - 1))
    yield f"a replay of {MOST_MOVES:,} moves", home(), endless, "WAIT:0*3 LEFT RETURN"
    waiting = Rig("sequel --board", board, folder=folder / "long")
    waiting.keys(f"SPACE RIGHT*9 RETURN*{MANY_MOVES}").close()
    resumed = Rig("sequel --graphics on", folder=folder / "long")
    yield f"going on with a game of {MANY_MOVES:,} moves", resumed, "SPACE RETURN RETURN ESC"
    resumed.keys("RIGHT RETURN WAIT:1")
    assert len(resumed.context.last_game().moves) > MANY_MOVES
    keys = "F4 R SPACE ESC W SPACE ESC ESC F3 0 RETURN RETURN RETURN ESC ESC P"
    yield "that game, from the records", resumed, keys
    moved = b"0.000 mv 1 1 (8 8)\n" * (LARGEST_BOARD_FILE // 20)
    restless = replay_of(layout, reveals[:9]).replace(b"Events:\n", b"Events:\n" + moved)
    yield "an 8 MB replay of the pointer's path", home(), file("path.rawvf", restless), "SPACE"
    rows = b"S..*\n....\n\n"
    yield "an 8 MB file of fields", home(), file("many.txt", rows * (LARGEST_BOARD_FILE // 11))
    page = b"Some words. " * 110 + b"\n\n@board 30x16 99\n\n"
    lesson = file("lesson.txt", page * (LARGEST_TEXT_FILE // len(page)))
    yield "a 256 KB lesson", home(), lesson, "SPACE RETURN SPACE"
    stored = home(folder=store_of(100_000, folder))
    yield "100,000 stored games", stored, "3 SPACE F3 0 RETURN SPACE SPACE SPACE ESC Q F4 F1 L"


def run():
    gc.set_threshold(main._OBJECTS_BETWEEN_COLLECTIONS)  # as in the real program
    heading("Expert")
    with tempfile.TemporaryDirectory() as folder:
        rounds = [
            {name: longest_wait(rig, *inputs) for name, rig, *inputs in cases(Path(folder, round_))}
            for round_ in "abc"
        ]
    waits = {name: median(taken[name] for taken in rounds) for name in rounds[0]}
    for name, wait in waits.items():
        compare(name, wait, next(iter(waits.values())), "ms")
