"""This module turns the mouse's buttons into moves on a field.

To "chord" is to open all the unflagged neighbours of a number at once.
"""

from collections.abc import Callable

from apple2ui.engine.buttons import Side, TwoButtons
from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Button
from apple2ui.play.scene import Scene

_SIDES = {Button.LEFT: Side.LEFT, Button.RIGHT: Side.RIGHT}
_ACTIONS = {Button.LEFT: Action.REVEAL, Button.RIGHT: Action.MARK}

Play = Callable[[Action, Square], None]


class FieldMouse:
    """The left button reveals and the right marks, each as it goes down."""

    on_a_number = Action.REVEAL
    """A finger makes this move when it touches an open square."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.down: set[Button] = set()
        """These buttons went down here, and have not come up yet."""
        self.square: Square | None = None
        """The square under the pointer."""

    @property
    def pressed(self) -> Squares:
        """Return the squares to draw as held down by a button."""
        return 0

    def press(self, button: Button) -> None:
        if self.square and button in _ACTIONS:
            self.play(_ACTIONS[button], self.square)

    def release(self, button: Button) -> None:
        self.down.discard(button)

    def let_go(self) -> None:
        """Forget the buttons that are down, without making a move."""
        self.down.clear()


class ChordingMouse(FieldMouse):
    """The left button reveals as it comes up, so that both together can chord."""

    on_a_number = Action.CHORD

    def __init__(self, scene: Scene, play: Play, *, middle: Action | None = None) -> None:
        super().__init__(play)
        self._scene = scene
        self._middle = middle
        """A click of the middle button makes this move on a covered square."""
        self.one_button = False
        """Whether the left or the middle button alone chords on a number."""
        self.takes_marks_back = True
        """Whether a second button undoes the mark that the right has just made, as in Oberon."""
        self._buttons = TwoButtons(scene.is_covered)
        self._began_on_field = self._cancelled = False
        self._fresh_mark: tuple[Square, Action] | None = None
        """This holds the square just marked by the right button, and the move to undo that."""

    @property
    def pressed(self) -> Squares:
        scene, action = self._scene, self._pending()
        if not self.square or scene.outcome or action not in (Action.REVEAL, Action.CHORD):
            return 0
        square = scene.grid.only(self.square)
        beneath = scene.grid.around(square) if action is Action.CHORD else square
        return beneath & scene.position.covered & ~scene.state.marked

    def press(self, button: Button) -> None:
        # A button that goes down twice lost its release, as happens when focus moves away.
        if not self.down or button in self.down:
            self.let_go()
            self._began_on_field = self.square is not None
            self._cancelled = not self._began_on_field
        self.down.add(button)
        # Oberon's interclick: the middle button cancels another, and is cancelled by it.
        if Button.MIDDLE in self.down and len(self.down) > 1:
            self._cancelled = True
            self._take_back_mark()
        marks = button in _SIDES and self._buttons.press(_SIDES[button], self.square)
        if marks and not self._cancelled:
            self._mark()

    def release(self, button: Button) -> None:
        action, square = self._pending(), self.square
        super().release(button)
        click = self._buttons.release(_SIDES[button], square) if button in _SIDES else None
        if action is Action.CHORD and self._fresh_mark and self._fresh_mark[0] == square:
            self._take_back_mark()
        elif action and square:
            self.play(action, square)
        elif click and self._began_on_field:
            # The click changes nothing, but it is recorded so that it counts as a click.
            self.play(Action.MISS if self._cancelled else click.action, click.square)
        self._fresh_mark = None

    def let_go(self) -> None:
        super().let_go()
        self._buttons, self._fresh_mark = TwoButtons(self._scene.is_covered), None

    def _pending(self) -> Action | None:
        """Return the move that releasing the button here would make, if any."""
        if self._cancelled or not self.square:
            return None
        action = self._middle if Button.MIDDLE in self.down else self._buttons.pending
        on_number = not self._scene.is_covered(self.square)
        alone = Button.MIDDLE in self.down or action is Action.REVEAL
        return Action.CHORD if self.one_button and on_number and alone else action

    def _mark(self) -> None:
        if square := self.square:
            queried = self._scene.grid.only(square) & self._scene.state.queried
            if self.takes_marks_back:
                self._fresh_mark = (square, Action.QUERY if queried else Action.MARK)
            self.play(Action.MARK, square)

    def _take_back_mark(self) -> None:
        if self._fresh_mark and self._fresh_mark[0] == self.square:
            square, action = self._fresh_mark
            self.play(action, square)
        self._fresh_mark = None
