"""Plays the real game that ends the course, and offers where to go after it."""

from collections.abc import Callable, Sequence

from apple2ui.engine.field import STANDARD_LEVELS, Field, Guarantee
from apple2ui.engine.solver import generation
from apple2ui.machine.colors import Color
from apple2ui.play.app import CourseGame, GameApp, open_game
from apple2ui.play.context import Context
from apple2ui.ui.buttons import Tile
from apple2ui.ui.commands import BACK, CONFIRM, Command
from apple2ui.ui.control import About
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Row, Space
from apple2ui.ui.parts import Heading, Keys, prose

_TODAY, _BEGINNER = Command("D"), Command("B")
_WORDS = """
You have won a real game, and finished the course.

From now on, a win also shows its 3BV: the fewest clicks that could clear that field. A low 3BV is
an easy field.

3BV/s is that number divided by your time. It shows your speed, whatever the field. 1 is good.
"""


def play_the_last_game(context: Context, when_won: Callable[[], None]) -> None:
    """Start Minefield II, with the coach, on a field that needs no guess."""

    def new_field() -> Field:
        field = _beginner(Guarantee.EASY)
        return field._replace(layout=generation.lay_surely(field, context.dice(context.seed)))

    _in_the_sequel(context, lambda app: app.play_for_the_course(CourseGame(new_field, when_won)))


class Ending(Form):
    """Congratulates the player, explains 3BV, and offers two games to go on to."""

    closes_on_escape = True

    def __init__(self, context: Context) -> None:
        def play(begin: Callable[[GameApp], object]) -> None:
            self.close()
            _in_the_sequel(context, begin)

        beginner = _beginner(Guarantee.NO_GUESS)._replace(keeps_guarantee=True)
        super().__init__(
            context.stack,
            Tile(
                _BEGINNER,
                "Beginner",
                lambda: play(lambda app: app.play(beginner)),
                "A small field that needs no guess",
            ),
            Tile(
                _TODAY,
                "Today's field",
                lambda: play(lambda app: app.play_day(context.today)),
                "The same for everyone, with no guess",
            ),
            rows=[2],
        )

    def parts(self) -> Sequence[Part]:
        return [
            Heading("Well done!"),
            prose(_WORDS),
            Space(),
            Row(*self.controls),
            About(self.selected, color=Color.GREY),
            Keys(CONFIRM, BACK),
        ]


def _beginner(guarantee: Guarantee) -> Field:
    return STANDARD_LEVELS["beginner"]._replace(guarantee=guarantee)


def _in_the_sequel(context: Context, begin: Callable[[GameApp], object]) -> None:
    app = open_game(context, context.home)
    app.begin_with = lambda: begin(app)
    context.stack.launch(app)
