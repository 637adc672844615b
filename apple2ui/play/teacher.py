"""Other programs use this to ask for drills, without importing the program that teaches."""

from abc import abstractmethod
from collections.abc import Sequence

from apple2ui.engine.layout import Layout
from apple2ui.play.app import open_program
from apple2ui.play.context import Context
from apple2ui.ui.screen import App


class Teacher(App):
    """A teacher is a program that offers drills."""

    @abstractmethod
    def practise(self, topic: str | None, own: Sequence[Layout]) -> None:
        """Drill a topic, or a mixture for None, starting with the player's `own` positions."""


def open_teacher(context: Context) -> Teacher:
    """Put the teaching program on the stack, with no screen yet, and return it."""
    teacher = open_program(context, context.teacher)
    assert isinstance(teacher, Teacher)
    context.stack.push(teacher)
    return teacher
