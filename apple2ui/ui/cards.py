"""Screens that show something and wait for a key: titles, help, tables and questions."""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Mouse
from apple2ui.machine.page import Page
from apple2ui.text import to_ascii
from apple2ui.ui.canvas import KEY_ROW, Canvas, CanvasScreen
from apple2ui.ui.commands import ANY_KEY, BACK, CONFIRM, Commands
from apple2ui.ui.controls import Buttons
from apple2ui.ui.form import Form
from apple2ui.ui.screen import Screen, ScreenStack
from apple2ui.ui.text import BRIGHT, draw_banner, draw_lines


class AnyKey(Screen):
    """A screen that any key or click leaves. Unless told what comes next, it just closes."""

    def __init__(self, stack: ScreenStack, then: Callable[[], None] | None = None) -> None:
        super().__init__(stack)
        self.then = then or self.close

    def commands(self) -> Commands:
        return {ANY_KEY: self.then}

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed:
            self.then()


class Card(AnyKey, CanvasScreen):
    """A page of text under a heading."""

    def __init__(self, stack: ScreenStack, heading: str, text: str) -> None:
        super().__init__(stack)
        self._heading = heading
        self._text = text

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(self._heading)
        draw_lines(canvas, 3, self._text)
        canvas.note(KEY_ROW, "PRESS ANY KEY")


class Question(Form):
    """Some words, and a button for each answer. ESC gives none."""

    in_color = paints = True

    def __init__(
        self,
        stack: ScreenStack,
        heading: str,
        words: str,
        answers: dict[str, Callable[[], object]],
        leave: Callable[[], None] | None = None,
    ) -> None:
        self._leave = leave or self.close
        actions = {label: partial(self._answer, action) for label, action in answers.items()}
        super().__init__(stack, [16], Buttons({**actions, "Not now": self._leave}))
        self._heading, self._words = heading, words

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(self._heading)
        lines = canvas.wrapped(to_ascii(self._words), small=False)[:9]
        canvas.sentences(9 - len(lines) // 2, lines, small=False)
        super().lay_out(canvas)
        canvas.keys([CONFIRM, BACK])

    def commands(self) -> Commands:
        return {**super().commands(), BACK: self._leave}

    def _answer(self, action: Callable[[], object]) -> None:
        self.close()
        action()


class Title(AnyKey):
    """A program's title. Rows 7 to 15 are left for its picture."""

    banner: str
    stripes: Sequence[Color] = (Color.WHITE,)
    name: str
    credit: str
    disclaimer = "AN INDEPENDENT RECREATION"

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def draw(self, page: Page) -> None:
        draw_banner(page, 1, self.banner, self.stripes)
        page.centre(17, self.name, color=BRIGHT if len(self.stripes) > 1 else PLAIN)
        page.centre(19, self.credit)
        page.centre(20, self.disclaimer)
        page.centre(22, " PRESS ANY KEY ", Style.FLASH)
