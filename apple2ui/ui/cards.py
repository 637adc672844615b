"""Screens that show something and wait for any key: titles, help and tables."""

from collections.abc import Callable, Sequence

from apple2ui.machine.charset import Style
from apple2ui.machine.colors import PLAIN, Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Mouse
from apple2ui.machine.page import Page
from apple2ui.ui.commands import ANY_KEY, Commands
from apple2ui.ui.screen import Screen, ScreenStack
from apple2ui.ui.text import BRIGHT, QUIET, draw_banner, draw_bar, draw_lines


class AnyKey(Screen):
    """A screen that any key or click leaves. Unless told what comes next, it just closes."""

    def __init__(self, stack: ScreenStack, then: Callable[[], None] | None = None) -> None:
        super().__init__(stack)
        self._then = then or self.close

    def commands(self) -> Commands:
        return {ANY_KEY: self._then}

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed:
            self._then()


class Card(AnyKey):
    """A page of text under a heading."""

    def __init__(self, stack: ScreenStack, heading: str, text: str) -> None:
        super().__init__(stack)
        self._heading = heading
        self._text = text

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, self._heading, BRIGHT)
        draw_lines(page, 2, self._text)
        page.centre(23, "PRESS ANY KEY", color=QUIET)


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
