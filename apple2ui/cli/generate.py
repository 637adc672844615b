"""`minefield generate` prints random or no-guess fields, or writes them as MBF files."""

import sys
from argparse import Namespace
from pathlib import Path

from apple2ui.cli.outputs import require_writable
from apple2ui.cli.progress_bar import Report, part_of, progress
from apple2ui.cli.wiring import fresh_seed, with_flags
from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.formats.mbf import write_mbf
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import FirstMove, Layout, mines_for_level
from apple2ui.engine.slices import finish
from apple2ui.engine.solver import generation
from apple2ui.errors import InputError, MinefieldError
from apple2ui.files import save
from apple2ui.play.settings import guarantee_asked
from apple2ui.settings import Settings
from apple2ui.text import counted


def run(options: Namespace) -> None:
    grid, mines = _read_size(options)
    field = Field.sized(grid.width, grid.height, mines)._replace(
        seed=options.seed,
        first_move=FirstMove(options.first_move or FirstMove.SAFE),
        guarantee=guarantee_asked(with_flags(Settings(), options)),
    )
    count = options.count or 1
    for number in range(1, count + 1) if options.mbf else ():
        require_writable(_numbered(options.mbf, number, count), options)
    dice = Dice(fresh_seed() if options.seed is None else options.seed)
    fills_the_terminal = count > 1 and sys.stdout.isatty() and not options.mbf
    with progress(hidden=fills_the_terminal) as report:
        for done in range(count):
            layout = _lay(field, dice, part_of(report, done, count))
            report((done + 1) / count)
            if options.mbf:
                save(_numbered(options.mbf, done + 1, count), write_mbf(layout))
            elif count > 1:
                print("\n" * bool(done) + write_layout(layout))
    if count == 1 and not options.mbf:  # printed only now that the progress bar has gone
        print(write_layout(layout))


def _numbered(path: Path, number: int, count: int) -> Path:
    """Return the path for one of `count` files, which is numbered only if there are several."""
    return path if count == 1 else path.parent / f"{path.stem}-{number}{path.suffix}"


def _read_size(options: Namespace) -> tuple[Grid, int]:
    """Return the grid and the number of mines that the options ask for."""
    has_size = options.width is not None and options.height is not None
    has_one_count_of_mines = (options.mines is None) != (options.level is None)
    if not (has_size and has_one_count_of_mines):
        raise InputError("give --width, --height, and one of --mines and --level")
    grid = Grid(options.width, options.height)
    mines = options.mines if options.level is None else mines_for_level(grid.area, options.level)
    if mines >= grid.area:
        raise InputError(f"--mines: {grid.width}x{grid.height} holds at most {grid.area - 1} mines")
    return grid, mines


def _lay(field: Field, dice: Dice, report: Report) -> Layout:
    """Lay the mines for a first move in the centre, and raise an error if no layout is found."""
    layout = finish(generation.lay(field, field.grid.centre, dice), report)
    if not layout:
        raise MinefieldError(
            f"found no {field.guarantee} field of {field.grid.width}x{field.grid.height} with "
            f"{counted(field.mine_count, 'mine')} that the first move does not win; "
            "try another number of mines, or another seed"
        )
    return layout
