"""`minefield generate`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from apple2ui.cli.outputs import require_writable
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

_QUIET_SECONDS = 0.5
_BAR = "{percentage:3.0f}% {bar} {remaining} left"


def run(options: Namespace) -> None:
    grid, mines = _read_size(options)
    field = Field.sized(grid.width, grid.height, mines)._replace(
        first_move=FirstMove(options.first_move or FirstMove.SAFE),
        guarantee=guarantee_asked(with_flags(Settings(), options)),
    )
    count = options.count or 1
    for number in range(1, count + 1) if options.mbf else ():
        require_writable(_numbered(options.mbf, number, count), options)
    dice = Dice(fresh_seed() if options.seed is None else options.seed)
    # The bar shows on standard error if that is a terminal, unless the fields are filling it.
    is_hidden = count > 1 and sys.stdout.isatty() and not options.mbf
    with tqdm(
        total=count, bar_format=_BAR, delay=_QUIET_SECONDS, leave=False, disable=is_hidden or None
    ) as bar:
        for number in range(1, count + 1):
            layout = _lay(
                field, dice, lambda share: bar.update(int(bar.n) + min(share, 0.99) - bar.n)
            )
            bar.update(number - bar.n)
            if options.mbf:
                save(_numbered(options.mbf, number, count), write_mbf(layout))
            else:
                bar.clear()
                print("\n" * (number > 1) + write_layout(layout))


def _numbered(path: Path, number: int, count: int) -> Path:
    return path if count == 1 else path.parent / f"{path.stem}-{number}{path.suffix}"


def _read_size(options: Namespace) -> tuple[Grid, int]:
    if None in (options.width, options.height) or (options.mines is None) == (
        options.level is None
    ):
        raise InputError("give --width, --height, and one of --mines and --level")
    grid = Grid(options.width, options.height)
    mines = options.mines if options.level is None else mines_for_level(grid.area, options.level)
    if mines >= grid.area:
        raise InputError(f"--mines: {grid.width}x{grid.height} holds at most {grid.area - 1} mines")
    return grid, mines


def _lay(field: Field, dice: Dice, report: Callable[[float], object]) -> Layout:
    layout = finish(generation.lay(field, field.grid.centre, dice), report)
    if not layout:
        raise MinefieldError(
            f"found no {field.guarantee} field of {field.grid.width}x{field.grid.height} with "
            f"{counted(field.mine_count, 'mine')} that the first move does not win; "
            "try another number of mines, or another seed"
        )
    return layout
