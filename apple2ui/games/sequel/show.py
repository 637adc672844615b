"""Shows a game that the coach plays when the title screen is left alone."""

from collections.abc import Callable, Iterator, Sequence

from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.solver import generation
from apple2ui.engine.solver.odds import odds_of
from apple2ui.machine.keys import SHORTCUTS_LINE
from apple2ui.machine.program import earliest
from apple2ui.play.context import Context
from apple2ui.play.pane import Pane
from apple2ui.play.pane.board import Board
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.scene import Scene, Uncovering
from apple2ui.ui.canvas import Align
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Heading, Keys, Words
from apple2ui.ui.wording import either

_FIELD = Field.sized(16, 11, 28)._replace(guarantee=Guarantee.NO_GUESS)
_MOVE_SECONDS, _SECONDS_AT_THE_END = 0.3, 3.0


class Show(AnyKey, LaidOut):
    """Plays a game that is silent and not recorded. A key does what it would do on the title."""

    def __init__(self, context: Context, then: Callable[[], None]) -> None:
        super().__init__(context.stack, then)
        self._game, self._dice = _FIELD.new_game(), context.dice(context.seed)
        self.scene = Scene(self._game.position, self._game.state)
        self._pane = Pane(self.machine, self.scene, BLUE_SKIN, animated=True)
        self._waits = self._play()
        self._next_at = self.machine.now

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def parts(self) -> Sequence[Part]:
        words = Words(
            either(self.machine, keys="Press any key to play", finger="Tap to play"),
            align=Align.CENTRE,
        )
        return [Heading("The coach plays"), Board(self._pane, words, Keys(), lines=1)]

    def wake_at(self) -> float | None:
        return earliest(self._next_at, self._pane.wake_at())

    def tick(self) -> None:
        self._pane.tick()
        if self.machine.now < self._next_at:
            return
        wait = next(self._waits, None)
        if wait is None or not self.machine.can_flash:
            self.close()
        else:
            self._next_at = self.machine.now + wait

    def _play(self) -> Iterator[float]:
        """Lay a field, and play the nearest certain square each time. Yield the seconds to wait."""
        game, grid = self._game, _FIELD.grid
        yield 0
        game.lay(generation.lay_surely(_FIELD, self._dice))
        move = Move(Action.REVEAL, grid.centre)
        while self._make(move):
            yield _MOVE_SECONDS
            odds = odds_of(game.position)
            square = grid.nearest(odds.safe | (odds.mined & ~game.state.marked), move.square)
            move = Move(Action.REVEAL if grid.only(square) & odds.safe else Action.MARK, square)
        yield _SECONDS_AT_THE_END

    def _make(self, move: Move) -> bool:
        """Make a move, and say whether the game goes on."""
        game, before = self._game, self._game.state.opened
        game.play(move)
        self.scene.show(game)
        self.scene.move_cursor(move.square)
        self.scene.uncovering = Uncovering(
            game.state.opened & ~before, move.square, self.machine.now
        )
        return not game.outcome
