"""A position that was pasted or dropped, with the coach at hand."""

from functools import partial
from math import ceil

from apple2ui.engine.field import Field
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.game import Face, Game, Rules
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import WrongTotalError, odds_of
from apple2ui.machine.keys import Mouse
from apple2ui.play import controls
from apple2ui.play.chances import shading
from apple2ui.play.context import Context
from apple2ui.play.controls import HINT, ODDS, SHADE, WHY, coach_commands
from apple2ui.play.remark import Remark
from apple2ui.play.session import Session
from apple2ui.play.sizes import Sizes
from apple2ui.play.study import StudyScreen
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, QUIT, STEPS, Command, Commands

_MORE, _FEWER = Command("+", "="), Command("-")
_SIZES = Sizes(range(1, 41), range(1, 23))
_SQUARES_A_MINE = 6


class _Seen(Game):
    """A game of which only the position is known."""

    def __init__(self, position: Position) -> None:
        super().__init__(position.grid, position.mine_count, Rules())
        self._position = position
        self.lay(Layout(position.grid, 0, opened=position.opened))

    @property
    def position(self) -> Position:
        return self._position

    def faces(self) -> list[str]:
        return self.grid.picture([(self._position.covered, Face.COVERED)], self._position.numbers)


class PositionScreen(StudyScreen):
    """The position, shaded by its odds. If it came with no total of mines, the player sets one."""

    paints = True
    keys = (
        {HINT: "HINT", WHY: "WHY", ODDS: "ODDS", SHADE: "VIEW"},
        {_MORE: "MORE MINES", _FEWER: "FEWER", BACK: "BACK"},
    )

    def __init__(self, context: Context, seen: SeenPosition) -> None:
        super().__init__(context)
        position = seen.position
        _SIZES.require_room_for(position.grid)
        self._is_total_known = seen.has_total
        self._show(position if seen.has_total else _with_likely_total(position))

    @property
    def heading(self) -> str:
        mines = counted(self.session.game.mine_count, "MINE")
        if self._is_total_known:
            return f"A POSITION WITH {mines}"
        return f"IF THERE ARE {mines} IN ALL"

    def commands(self) -> Commands:
        session = self.session
        has_covered = session.game.position.covered & ~odds_of(session.game.position).mined
        return {
            **{
                way: partial(controls.move_cursor, session, session.cursor.moved(*step))
                for way, step in STEPS.items()
            },
            **(coach_commands(session) if has_covered else {}),
            _MORE: partial(self._change_total, 1),
            _FEWER: partial(self._change_total, -1),
            BACK: self.close,
            QUIT: self.close,
        }

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and (square := self.square_at(mouse.point)):
            self.session.cursor = square
            self.obey(ODDS)
        else:
            super().on_mouse(mouse)

    def _show(self, position: Position) -> None:
        remark = shading(position)
        session = Session(self.context, "", Field.given(Layout(position.grid, 0)))
        session.game, session.remark = _Seen(position), remark
        self.session = session

    def _change_total(self, step: int) -> None:
        """To the next total that the numbers allow."""
        position = self.session.game.position
        for total in range(position.mine_count + step, position.mine_count + 4 * step, step):
            try:
                return self._show(position._replace(mine_count=total))
            except WrongTotalError:
                continue
        self.session.remark = Remark(f"THE NUMBERS ALLOW NO {'MORE' if step > 0 else 'FEWER'}")
        return None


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
