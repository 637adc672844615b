"""These screens show something and wait for a key: titles, pages of text and questions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Key, Mouse, Signal
from apple2ui.machine.page import ROWS, Page
from apple2ui.machine.touch import ThumbKey
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import ANY_KEY, BACK, CONFIRM, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Heading, Keys, Words
from apple2ui.ui.screen import Screen, ScreenStack
from apple2ui.ui.text import BRIGHT, QUIET, draw_banner, draw_bar, draw_lines


class AnyKey(Screen):
    """Waits for any key or click, and then calls `then`, which by default closes the screen."""

    def __init__(self, stack: ScreenStack, then: Callable[[], None] | None = None) -> None:
        super().__init__(stack)
        self.then = then or self.close

    def commands(self) -> Commands:
        return {ANY_KEY: self.then}

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed:
            self.then()


class Card(AnyKey):
    """Shows an old game's page of text, under a heading."""

    def __init__(self, stack: ScreenStack, heading: str, text: str) -> None:
        super().__init__(stack)
        self._heading = heading
        self._text = text

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        draw_bar(page, 0, self._heading, BRIGHT)
        draw_lines(page, 3, self._text)
        page.centre(ROWS - 1, "PRESS ANY KEY", color=QUIET)


class Question(Form):
    """Asks a question, with a button for each answer. ESC leaves it unanswered."""

    in_color = paints = True

    def __init__(
        self,
        stack: ScreenStack,
        heading: str,
        words: str,
        answers: Mapping[str, Callable[[], object]],
        leave: Callable[[], None] | None = None,
    ) -> None:
        self._leave = leave or self.close
        actions = {label: partial(self._answer, action) for label, action in answers.items()}
        super().__init__(stack, Buttons({**actions, "Not now": self._leave}))
        self._heading, self._words = heading, words

    def parts(self) -> Sequence[Part]:
        words = Words(self._words, align=Align.CENTRE)
        return [
            Heading(self._heading), Space(), words, Space(), *self.controls, Space(),
            Keys(CONFIRM, BACK, buttons=()),
        ]  # fmt: skip

    def commands(self) -> Commands:
        return {**super().commands(), BACK: self._leave}

    def _answer(self, action: Callable[[], object]) -> None:
        self.close()
        action()


class Title(AnyKey):
    """Shows a program's title screen. Rows 7 to 15 are left for a subclass's picture."""

    banner: str
    stripes: Sequence[Color] = (Color.WHITE,)
    name: str
    credit: str
    disclaimer = "AN INDEPENDENT RECREATION"

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def thumb_buttons(self) -> Sequence[ThumbKey]:
        machine = self.machine
        return [
            ThumbKey("Play", partial(machine.press, Key.SPACE), "ANY KEY"),
            ThumbKey("More games", partial(machine.signal, Signal.DISK)),
        ]

    def draw(self, page: Page) -> None:
        draw_banner(page, 1, self.banner, self.stripes)
        page.centre(17, self.name, color=BRIGHT if len(self.stripes) > 1 else PLAIN)
        page.centre(19, self.credit)
        page.centre(20, self.disclaimer)
        page.centre(22, " PRESS ANY KEY ", Style.FLASH)
