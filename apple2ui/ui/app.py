"""A running program of the disk."""

from abc import ABC, abstractmethod

from apple2ui.ui.screen import Screen


class App(Screen, ABC):
    """A program's place in the stack. Its screens lie above it, and RESET returns to its title.

    It keeps its own wakes, and whatever it draws goes over the screen on top.
    """

    paints: bool | None = False
    name: str
    guide = ""
    """How to play it: a page of at most 20 lines of 38 characters."""

    @abstractmethod
    def title(self) -> Screen: ...

    def start(self) -> None:
        self.go(self.title())

    def reset(self) -> None:
        self.go(self.title())

    def go(self, *screens: Screen) -> None:
        """Show these in place of the screens that it has now, with the last on top."""
        self.stack.replace_above(self, screens)
