"""A position that was pasted or dropped, with the coach at hand."""

from collections.abc import Generator, Sequence
from math import ceil

from apple2ui.engine.field import Field
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.game import State
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import WrongTotalError, finding_odds
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import HINT, ODDS, WHY, Consultation
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, QUIT, Command, Commands
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Keys

_MORE, _FEWER = Command("+", "=", word="More mines"), Command("-", word="Fewer")
_SQUARES_A_MINE = 6


class PositionScreen(BoardScreen):
    """The position, shaded by its odds. If it came with no total of mines, the player sets one."""

    def __init__(self, context: Context, shaded: Scene, *, is_total_known: bool) -> None:
        self._is_total_known = is_total_known
        self._has_doubt = _has_doubt(shaded)
        super().__init__(context, shaded)

    def head(self) -> Sequence[Part]:
        mines = counted(self.scene.position.mine_count, "mine")
        return self.titled(
            "A position", "", f"{mines} in all" if self._is_total_known else f"If it has {mines}"
        )

    def keys(self) -> Keys:
        return Keys(HINT, WHY, _MORE, _FEWER, BACK)

    def on_square(self, action: Action, square: Square) -> None:
        self.obey(ODDS)

    def commands(self) -> Commands:
        return {
            **self.cursor_commands(),
            **(Consultation(self, self.scene).commands() if self._has_doubt else {}),
            _MORE: lambda: self.work_on(self._change_total(1)),
            _FEWER: lambda: self.work_on(self._change_total(-1)),
            BACK: self.close,
            QUIT: self.close,
        }

    def _change_total(self, step: int) -> Generator[None, None, None]:
        """Go to the next total that the numbers allow."""
        position = self.scene.position
        for total in range(position.mine_count + step, position.mine_count + 4 * step, step):
            try:
                scene = yield from _shaded(position._replace(mine_count=total))
            except WrongTotalError:
                continue
            self._has_doubt = _has_doubt(scene)
            self.show(scene)
            return
        self.scene.say(Remark(f"The numbers allow no {'more' if step > 0 else 'fewer'} mines."))


def position_screen(context: Context, seen: SeenPosition) -> Generator[None, None, PositionScreen]:
    position = seen.position if seen.has_total else (yield from _with_likely_total(seen.position))
    scene = yield from _shaded(position)
    return PositionScreen(context, scene, is_total_known=seen.has_total)


def _shaded(position: Position) -> Generator[None, None, Scene]:
    return Scene(position, State(position.opened), remark=(yield from coach.shading(position)))


def _has_doubt(shaded: Scene) -> bool:
    """Whether any square that is covered might be safe."""
    assert shaded.remark
    assert shaded.remark.odds
    return bool(shaded.position.covered & ~shaded.remark.odds.mined)


def _with_likely_total(position: Position) -> Generator[None, None, Position]:
    """A standard level's total, or else one with room to spare, which proves nothing by itself."""
    grid = position.grid
    try:
        yield from finding_odds(position._replace(mine_count=-1))  # to hear which totals fit
        fewest, most = 0, position.covered.bit_count()
    except WrongTotalError as error:
        fewest, most = error.fewest, error.most
    levels = Field.presets("beginner", "intermediate", "expert").values()
    standard = (level.mine_count for level in levels if level.grid.squares == grid.squares)
    spare = ceil((most - fewest) / _SQUARES_A_MINE)
    total = next((count for count in standard if fewest <= count <= most), fewest + spare)
    return position._replace(mine_count=total)
