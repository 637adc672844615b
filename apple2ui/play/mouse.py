"""The mouse on a field, in the games that chord."""

from apple2ui.engine.buttons import Side, TwoButtons
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.keys import Button
from apple2ui.play import controls
from apple2ui.play.session import Session

_SIDES = {Button.LEFT: Side.LEFT, Button.RIGHT: Side.RIGHT}


class FieldMouse:
    """Turns presses and releases into moves, and keeps the squares beneath them looking pressed."""

    def __init__(self, session: Session, *, middle: Action | None = None) -> None:
        self._session = session
        self._middle = middle
        """What a click of the middle button does to a covered square."""
        self.one_button = False
        """Whether the left or the middle button alone chords on a number."""
        self._buttons = TwoButtons(session.game)
        self._down: set[Button] = set()
        self._began_on_field = self._cancelled = False
        self._square: Square | None = None
        self._fresh_mark: tuple[Square, Action] | None = None
        """What the right button has just done, and the move that would take it back."""

    def point(self, square: Square | None) -> bool:
        """Say whether the pointer has come to another square."""
        moved, self._square = square != self._square, square
        if moved:
            controls.point_at(self._session, square)
            self._show_pressed()
        return moved

    def press(self, button: Button, square: Square | None) -> None:
        self.point(square)
        controls.point_at(self._session, square)
        # A button that goes down twice lost its release, as happens when focus moves away.
        if not self._down or button in self._down:
            self.let_go()
            self._began_on_field = square is not None
            self._cancelled = not self._began_on_field
        self._down.add(button)
        # Oberon's interclick: the middle button cancels another, and is cancelled by it.
        if Button.MIDDLE in self._down and len(self._down) > 1:
            self._cancelled = True
            self._take_back_mark()
        if button in _SIDES and self._buttons.press(_SIDES[button], square) and not self._cancelled:
            self._mark()
        self._show_pressed()

    def release(self, button: Button, square: Square | None) -> None:
        if button not in self._down:  # it went down on another screen
            return
        self.point(square)
        action = self._pending()
        self._down.discard(button)
        click = self._buttons.release(_SIDES[button], square) if button in _SIDES else None
        if action is Action.CHORD and self._fresh_mark and self._fresh_mark[0] == square:
            self._take_back_mark()
        elif action and square:
            controls.act(self._session, action, square)
        elif click and self._began_on_field:
            # It does nothing, but it counts.
            action = Action.MISS if self._cancelled else click.action
            controls.act(self._session, action, click.square)
        self._fresh_mark = None
        self._show_pressed()

    def let_go(self) -> None:
        self._buttons, self._down, self._fresh_mark = TwoButtons(self._session.game), set(), None
        self._session.pressed = 0

    def _pending(self) -> Action | None:
        """What a release here would do."""
        game = self._session.game
        if self._cancelled or not self._square:
            return None
        action = self._middle if Button.MIDDLE in self._down else self._buttons.pending
        on_number = game.grid.only(self._square) & game.state.opened
        alone = Button.MIDDLE in self._down or action is Action.REVEAL
        return Action.CHORD if self.one_button and on_number and alone else action

    def _mark(self) -> None:
        game, square = self._session.game, self._square
        if square:
            queried = game.grid.only(square) & game.state.queried
            self._fresh_mark = (square, Action.QUERY if queried else Action.MARK)
            controls.act(self._session, Action.MARK, square)

    def _take_back_mark(self) -> None:
        if self._fresh_mark and self._fresh_mark[0] == self._square:
            square, action = self._fresh_mark
            controls.act(self._session, action, square)
        self._fresh_mark = None

    def _show_pressed(self) -> None:
        game, action = self._session.game, self._pending()
        squares = game.grid.only(self._square) if self._square else 0
        reach = {Action.REVEAL: squares, Action.CHORD: game.grid.around(squares)}
        beneath = reach.get(action, 0) if action and not game.outcome else 0
        self._session.pressed = beneath & ~game.state.opened & ~game.state.marked
