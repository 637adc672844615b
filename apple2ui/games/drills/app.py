"""The title, which shows the player's progress."""

from collections.abc import Callable

from apple2ui.games.drills.screen import DrillScreen
from apple2ui.games.drills.tutor import RUN_TO_PASS, Tutor
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.play.catalog import Declaration
from apple2ui.play.context import Context
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import App
from apple2ui.ui.text import QUIET

_GUIDE = """
Each drill has at least one square
that the numbers prove to be safe.
Find one, and open it with SPACE or a
click. A lucky guess does not count.

RETURN, or a right click, puts a flag
down to help you think.

W shows the answer, a step at a time.

Get three right in a row, and the
drills get harder. Miss one, and its
kind comes back.

So do the places in your own games
where you guessed and need not have.
"""


class DrillsTitle(Title):
    """The skills, with those that are passed."""

    banner = "DRILLS"
    stripes = (Color.WHITE, Color.YELLOW, Color.YELLOW, Color.ORANGE, Color.ORANGE)
    name = "FIND THE SAFE SQUARE"
    credit = "FROM ONE NUMBER UP TO COUNTING,"
    disclaimer = "WITH THE MISTAKES OF YOUR OWN GAMES"

    def __init__(self, context: Context, then: Callable[[], None]) -> None:
        super().__init__(context.stack, then)
        self._progress = Tutor(context).progress()

    def draw(self, page: Page) -> None:
        super().draw(page)
        for row, (skill, (solved, missed, run)) in enumerate(self._progress.items(), 9):
            passed = run >= RUN_TO_PASS
            stars = f"{'*' * min(run, RUN_TO_PASS):.<{RUN_TO_PASS}}"
            line = f"{stars} {skill.upper():14}{f'{solved} OF {solved + missed}':>12}"
            page.centre(row, line, color=ink(Color.GREEN) if passed else QUIET)


class Drills(App):
    """The drills. They are not games, so none enters the records."""

    guide = _GUIDE
    in_color = True
    paints = True

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self._context = context
        self.name = declaration.name

    def start(self) -> None:
        self.go(DrillsTitle(self._context, lambda: self.go(DrillScreen(self._context, self.close))))
