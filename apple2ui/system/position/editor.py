"""These screens let a player set up any position, and see its odds as they edit it."""

from collections.abc import Callable, Generator, Sequence
from functools import partial

from apple2ui.engine.formats.notation import LARGEST_SIDE
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.game import State
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.frontier import ImpossiblePositionError
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import WrongTotalError
from apple2ui.engine.solver.what_if import clashing_numbers, number_chances
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Box, Key, PadButton
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.pane.board import Board
from apple2ui.play.scene import Remark, Scene, Sign, Thinking
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import COPY, HINT, UNDO, WHY, Consultation, remark_in
from apple2ui.system.position.draft import COVERED, FACES, FLAG, Draft, draft_of
from apple2ui.text import counted, percent
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.choosers import Slider
from apple2ui.ui.commands import BACK, DONE, QUIT, Command, Commands
from apple2ui.ui.finger_canvas import FingerCanvas
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Heading, Keys, Words
from apple2ui.ui.screen import App, ScreenStack

_TYPING = {face: Command(face) for face in FACES} | {
    FLAG: Command(FLAG, Key.RETURN, word="Flag", needs_cursor=True),
    COVERED: Command(COVERED, Key.SPACE, Key.DELETE, word="Cover", needs_cursor=True),
}
_NEXT_FACE = Command("N", word="Next face", button=PadButton.FIRST, needs_cursor=True)
_MORE, _FEWER = Command("+", "=", word="More mines"), Command("-", word="Fewer mines")
_SIZE = Command("S", word="Size")
_CLEAR = Command("X", word="Clear")
_LIKELIEST = 3  # how many of the numbers that a square may show are named
_WORTH_SAYING = 0.005  # a smaller chance would be shown as 0%
_GUIDE = """
[keys] Choose a square, and type a number, F for a flag, or ? to cover it. With the mouse, click a
square and then one of those at the top.

[finger] Tap a square, and then one of those at the top: a number, F for a flag, or ? to cover it.

The odds follow each change. A tick is safe, and a lit ? is the best guess. Flags are only notes.

Under the field are the chances of what the chosen square hides. Give it one of those numbers to see
what would follow. Undo takes that back.
"""


class PositionApp(App):
    """This runs the editor as a program by itself."""

    name = "position"
    blurb = "Try any position, and see its odds"

    def __init__(self, context: Context, seen: SeenPosition | None = None) -> None:
        super().__init__(context.stack)
        self._context, self._seen = context, seen

    def start(self) -> None:
        seen = self._seen or self._context.last_position
        draft = finish(draft_of(seen)) if seen else Draft.blank()
        self.go(Editor(self._context, draft, self.close))


class Editor(BoardScreen):
    """The editor shows a position with its odds and its best move, which follow each edit."""

    guide = _GUIDE
    reads_digits = True

    def __init__(
        self, context: Context, draft: Draft, leave: Callable[[], None] | None = None
    ) -> None:
        super().__init__(context, Scene(draft.position, State()))
        self._leave = leave or self.close
        self._drafts = [draft]
        self._verdict: Remark | None = None
        """This gives the latest draft's odds, or why it has none. It is None until worked out."""
        self._about_the_square = ""
        self._show_draft()

    def head(self) -> Sequence[Part]:
        return [_Palette(counted(self.scene.position.mine_count, "mine"))]

    def keys(self) -> Keys:
        return Keys(_SIZE, UNDO, _CLEAR, COPY, BACK)

    def parts(self) -> Sequence[Part]:
        words = remark_in(self, self.pane)
        if self._verdict and self.scene.remark is self._verdict:
            words = Words(f"{self._verdict.text} {self._about_the_square}", color=Color.YELLOW)
        if self.machine.is_touched and self._drafts == [Draft.blank()]:
            words = Words("Set up any position: choose a square, and then what it shows, above.")
        return [*self.head(), Board(self.pane, words, self.keys())]

    def commands(self) -> Commands:
        mines, odds = self.scene.position.mine_count, self._verdict and self._verdict.odds
        has_doubt = odds and self.scene.position.covered & ~odds.mined
        asking = Consultation(self, self.scene).commands() if has_doubt else {}
        return {
            **{key: partial(self._move, move) for key, move in self.cursor_commands().items()},
            **{key: partial(self._type, face) for face, key in _TYPING.items()},
            **{key: action for key, action in asking.items() if key in (HINT, WHY)},
            _NEXT_FACE: self._type_the_next,
            _MORE: lambda: self._edit(self._draft.with_mines(mines + 1)),
            _FEWER: lambda: self._edit(self._draft.with_mines(mines - 1)),
            _SIZE: lambda: self.stack.push(_Size(self.stack, self._draft, self._edit)),
            **({UNDO: self._undo} if len(self._drafts) > 1 else {}),
            _CLEAR: lambda: self._edit(self._draft.cleared()),
            COPY: self._copy,
            **self.finger_commands(),
            **dict.fromkeys((BACK, QUIT), self._leave),
        }

    def on_square(self, action: Action, square: Square) -> None:
        self._move(partial(self.scene.move_cursor, square))
        if action is Action.MARK:
            is_flagged = self.scene.grid.only(square) & self._draft.marked
            self._type(COVERED if is_flagged else FLAG)

    def on_point(self, point: object) -> bool:
        """Ignore the pointer, so that the square stays chosen on the way to the palette."""
        return False

    @property
    def _draft(self) -> Draft:
        return self._drafts[-1]

    def _move(self, move: Callable[[], object]) -> None:
        move()
        self.pane.show_cursor()
        self._think_again()

    def _type(self, face: str) -> None:
        self._edit(self._draft.showing(self.scene.grid.only(self.scene.cursor), face))

    def _type_the_next(self) -> None:
        face = self._draft.face_at(self.scene.grid.only(self.scene.cursor))
        self._type(FACES[(FACES.index(face) + 1) % len(FACES)])

    def _edit(self, draft: Draft) -> None:
        if draft != self._draft:
            self._drafts.append(draft)
            self._show_draft()

    def _undo(self) -> None:
        self._drafts.pop()
        self._show_draft()

    def _show_draft(self) -> None:
        """Show the latest draft, remember it for the editor's next opening, and find its odds."""
        position, marked = self._draft
        self.context.last_position = SeenPosition(position, has_total=True, marked=marked)
        cursor = position.grid.nearest(position.grid.squares, self.scene.cursor)
        self.show(Scene(position, State(position.opened, marked), cursor))
        self.pane.show_cursor()
        self._verdict = None
        self._think_again()

    def _think_again(self) -> None:
        self._about_the_square = ""
        self.background.begin_at_once(self._think())

    def _think(self) -> Generator[None, None, None]:
        """Work out the position's odds if need be, and then what the chosen square may hide."""
        scene = self.scene
        self._verdict = self._verdict or (yield from _verdict_on(scene.position))
        scene.say(self._verdict)
        if (odds := self._verdict.odds) and scene.is_covered(scene.cursor):
            square = scene.grid.only(scene.cursor)
            chances = yield from number_chances(scene.position, square)
            likely = (number for number in chances if chances[number] > _WORTH_SAYING)
            likeliest = sorted(sorted(likely, key=chances.__getitem__)[-_LIKELIEST:])
            numbers = ", ".join(f"{n} ({chances[n]:.0%})" for n in likeliest)
            self._about_the_square = (
                f"Your square: {percent(odds.at(square), odds.exact)} risk."
                + f" It may show {numbers}." * bool(numbers)
            )

    def _copy(self) -> None:
        machine = self.machine
        if machine.copy_text:
            machine.copy_text(self._draft.as_text())
        machine.notices.append("Copied as text" if machine.copy_text else "There is no clipboard")


def _verdict_on(position: Position) -> Thinking:
    """Give a position's odds and best move, or say why no mines can fit it."""
    try:
        shading = yield from coach.shading(position)
    except WrongTotalError as error:
        need = f"{error.fewest} to {error.most}" if error.most > error.fewest else error.most
        return Remark(f"These numbers need a total of {need}. Change it under Size.")
    except ImpossiblePositionError:
        signs = [(Sign.NUMBER, (yield from clashing_numbers(position)))]
        return Remark("No mines can fit what is lit. Change a number, or undo.", signs=signs)
    assert shading.odds
    if shading.odds.safe:
        return shading._replace(text="Some squares are safe.")
    if not position.covered & ~shading.odds.mined:
        return shading._replace(text="Nothing is left to open.")
    guess = yield from best_guess(position, shading.odds)
    signs = [*shading.signs, (Sign.BEST_GUESS, guess.square)]
    text = f"Best guess: the lit ?, {percent(guess.chance, shading.odds.exact)} risk."
    return shading._replace(text=text, signs=signs, risks=[(guess.square, guess.chance)])


class _Palette(Part):
    """The palette has a button for each face that a square can show, and the total of mines."""

    def __init__(self, mines: str) -> None:
        self._mines = mines

    def height(self, canvas: Canvas, width: int) -> int:
        if isinstance(canvas, FingerCanvas):
            return len(self._rows(canvas, width)) * (canvas.fingertip.y + canvas.padding)
        return canvas.key_height

    def draw(self, canvas: Canvas, box: Box) -> None:
        if isinstance(canvas, FingerCanvas):
            self._draw_buttons(canvas, box)
            return
        canvas.screen.add_button(canvas.write(box, self._mines, Align.RIGHT), _SIZE)
        pitch = canvas.key_width(FLAG, "")
        for place, face in enumerate(FACES):
            canvas.shortcut(box.cut(place * pitch, pitch), face)
            canvas.screen.add_button(box.cut(place * pitch, pitch), _TYPING[face])

    def _rows(self, canvas: FingerCanvas, width: int) -> list[list[str]]:
        """Split a finger's buttons into as few equal rows as they fit in."""
        words = [*FACES, self._mines]
        # The last row is the widest, since it has the total of mines.
        abreast = next((n for n in (12, 6) if canvas.fit_in_a_row(width, words[-n:])), 4)
        return [words[first : first + abreast] for first in range(0, len(words), abreast)]

    def _draw_buttons(self, canvas: FingerCanvas, box: Box) -> None:
        line = box._replace(height=canvas.fingertip.y)
        for words in self._rows(canvas, box.width):
            for word, place in zip(words, canvas.in_a_row(line, words), strict=True):
                canvas.button(place, word, canvas.screen.button_for(_TYPING.get(word, _SIZE)))
            line = line._replace(y=line.bottom + canvas.padding)


class _Size(Form):
    """This form sets the width, the height and the total of mines, which all change on Done."""

    def __init__(self, stack: ScreenStack, draft: Draft, then: Callable[[Draft], None]) -> None:
        grid, self._draft, self._then = draft.position.grid, draft, then
        values = {"Width": grid.width, "Height": grid.height, "Mines": draft.position.mine_count}
        self._values = values

        def allowed(name: str) -> range:
            area = values["Width"] * values["Height"]
            return range(area + 1) if name == "Mines" else range(1, LARGEST_SIDE + 1)

        def get(name: str) -> int:
            return min(values[name], allowed(name)[-1])

        sliders = (
            Slider(
                name, partial(allowed, name), partial(get, name), partial(values.__setitem__, name)
            )
            for name in values
        )
        super().__init__(stack, *sliders)

    def parts(self) -> Sequence[Part]:
        return [Heading("Size"), Space(), *self.controls, Space(), Keys(DONE, BACK)]

    def commands(self) -> Commands:
        return {DONE: self._finish, **super().commands(), BACK: self.close}

    def _finish(self) -> None:
        width, height, mines = self._values.values()
        grid, draft = self._draft.position.grid, self._draft
        self.close()
        is_same = (width, height) == (grid.width, grid.height)
        self._then((draft if is_same else draft.resized(width, height)).with_mines(mines))
