"""A position that was pasted or dropped, with the coach at hand."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from apple2ui.engine.field import Field
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.game import State
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import WrongTotalError, odds_of
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import HINT, ODDS, SHADE, WHY, Consultation
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, QUIT, Command, Commands

_MORE, _FEWER = Command("+", "=", word="More mines"), Command("-", word="Fewer")
_SQUARES_A_MINE = 6


class PositionScreen(BoardScreen):
    """The position, shaded by its odds. If it came with no total of mines, the player sets one."""

    def __init__(self, context: Context, seen: SeenPosition) -> None:
        position = seen.position
        self._is_total_known = seen.has_total
        super().__init__(
            context, _shaded(position if seen.has_total else _with_likely_total(position))
        )

    @property
    def heading(self) -> str:
        mines = counted(self.scene.position.mine_count, "mine")
        return f"{mines} in all" if self._is_total_known else f"If it has {mines}"

    def listed_keys(self, *, painted: bool) -> Sequence[Command]:
        return (HINT, WHY, ODDS, SHADE, _MORE, _FEWER, BACK)

    def on_square(self, action: Action, square: Square) -> None:
        self.obey(ODDS)

    def commands(self) -> Commands:
        position = self.scene.position
        has_doubt = position.covered & ~odds_of(position).mined
        return {
            **self.cursor_commands(),
            **(Consultation(self, self.scene).commands() if has_doubt else {}),
            _MORE: partial(self._change_total, 1),
            _FEWER: partial(self._change_total, -1),
            BACK: self.close,
            QUIT: self.close,
        }

    def _change_total(self, step: int) -> None:
        """Go to the next total that the numbers allow."""
        position = self.scene.position
        for total in range(position.mine_count + step, position.mine_count + 4 * step, step):
            try:
                return self.show(_shaded(position._replace(mine_count=total)))
            except WrongTotalError:
                continue
        self.scene.say(Remark(f"The numbers allow no {'more' if step > 0 else 'fewer'} mines."))
        return None


def _shaded(position: Position) -> Scene:
    return Scene(position, State(position.opened), remark=coach.shading(position))


def _with_likely_total(position: Position) -> Position:
    """A standard level's total, or else one with room to spare, which proves nothing by itself."""
    grid = position.grid
    try:
        odds_of(position._replace(mine_count=-1))  # its complaint says which totals fit
        fewest, most = 0, position.covered.bit_count()
    except WrongTotalError as error:
        fewest, most = error.fewest, error.most
    levels = Field.presets("beginner", "intermediate", "expert").values()
    standard = (level.mine_count for level in levels if level.grid.squares == grid.squares)
    spare = ceil((most - fewest) / _SQUARES_A_MINE)
    total = next((count for count in standard if fewest <= count <= most), fewest + spare)
    return position._replace(mine_count=total)
