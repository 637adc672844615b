"""`BoardScreen` is the base of the screens that show a position with the coach's words under it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial

from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Mouse, Point
from apple2ui.play.context import Context
from apple2ui.play.pane import Pane
from apple2ui.play.pane.board import Board
from apple2ui.play.pane.fitting import Fit
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.scene import Scene, Thinking
from apple2ui.play.screens.controls import remark_in
from apple2ui.play.screens.pointing import PaneScreen
from apple2ui.ui.commands import STEPS, Command, Commands
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Heading, Keys, Line

_TALLEST_UNDER_A_HEADING = 10


class BoardScreen(PaneScreen, LaidOut, ABC):
    """This lays out a heading, a field with the coach's signs, the coach's words and the keys."""

    in_color = paints = True
    fit = Fit(is_lesson=True)
    opens_squares = False
    """Whether a click is a move, and not only a way to point."""

    def __init__(self, context: Context, scene: Scene) -> None:
        super().__init__(context.stack)
        self.context = context
        self._place(scene)

    @property
    def scene(self) -> Scene:
        return self.pane.scene

    @abstractmethod
    def head(self) -> Sequence[Part]:
        """Return the parts that stand above the field."""

    @abstractmethod
    def keys(self) -> Keys: ...

    @abstractmethod
    def on_square(self, action: Action, square: Square) -> None:
        """Answer a click on a square. The left button asks to reveal it, the right to mark it."""

    @property
    def is_small(self) -> bool:
        """Whether the field leaves room for a heading, and for more words."""
        return self.scene.grid.height <= _TALLEST_UNDER_A_HEADING

    def titled(self, heading: str, left: str, right: str) -> Sequence[Part]:
        """Make a heading above a line of two notes, or only one line if the field is large."""
        return [Heading(heading), Line(left, right)] if self.is_small else [Line(heading, right)]

    def parts(self) -> Sequence[Part]:
        lines = 4 if self.is_small else 2
        words = remark_in(self, self.pane)
        return [*self.head(), Board(self.pane, words, self.keys(), lines, self.fit)]

    def show(self, scene: Scene) -> None:
        """Show another scene. The pane is kept if the grid is the same one."""
        if scene.grid is self.scene.grid:
            self.pane.scene = scene
        else:
            self._place(scene)

    def think(self, thinking: Thinking) -> None:
        """Say a remark as soon as it is worked out."""
        self.work.begin_at_once(thinking, self.scene.say)

    def cursor_commands(self, steps: Mapping[Command, tuple[int, int]] = STEPS) -> Commands:
        return {key: partial(self.pane.step_cursor, *step) for key, step in steps.items()}

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        self.pane.on_mouse(mouse)

    def on_point(self, point: Point | None) -> bool:
        return self.pane.on_point(point)

    def rest_finger(self, point: Point | None) -> None:
        if self.opens_squares:
            super().rest_finger(point)

    def _place(self, scene: Scene) -> None:
        self.pane = Pane(self.machine, scene, BLUE_SKIN, mouse=FieldMouse(self.on_square))
