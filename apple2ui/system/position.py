"""A position that was pasted or dropped, with the coach at hand."""

from functools import partial
from math import ceil

from apple2ui.engine.field import Field
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.game import State
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import WrongTotalError, odds_of
from apple2ui.play import coach
from apple2ui.play.catalog import Sizes
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.controls import HINT, ODDS, SHADE, WHY, Consultation, cursor_commands
from apple2ui.play.screens.study import StudyScreen
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, QUIT, Command, Commands

_MORE, _FEWER = Command("+", "="), Command("-")
_SIZES = Sizes(range(1, 41), range(1, 23))
_SQUARES_A_MINE = 6


class PositionScreen(StudyScreen):
    """The position, shaded by its odds. If it came with no total of mines, the player sets one."""

    paints = True
    keys = (
        {HINT: "HINT", WHY: "WHY", ODDS: "ODDS", SHADE: "VIEW"},
        {_MORE: "MORE MINES", _FEWER: "FEWER", BACK: "BACK"},
    )

    def __init__(self, context: Context, seen: SeenPosition) -> None:
        position = seen.position
        _SIZES.require_room_for(position.grid)
        self._is_total_known = seen.has_total
        super().__init__(
            context, _shaded(position if seen.has_total else _with_likely_total(position))
        )

    @property
    def heading(self) -> str:
        mines = counted(self.scene.position.mine_count, "MINE")
        if self._is_total_known:
            return f"A POSITION WITH {mines}"
        return f"IF THERE ARE {mines} IN ALL"

    def commands(self) -> Commands:
        position = self.scene.position
        has_doubt = position.covered & ~odds_of(position).mined
        return {
            **cursor_commands(self.scene),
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
        self.scene.say(Remark(f"THE NUMBERS ALLOW NO {'MORE' if step > 0 else 'FEWER'}"))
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
