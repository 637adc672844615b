"""The title, which shows the player's progress."""

from apple2ui.games.drills.screen import DrillScreen
from apple2ui.games.drills.tutor import RUN_TO_PASS, Tutor
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.play.app import GameApp
from apple2ui.play.session import Session
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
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

    def __init__(self, app: GameApp) -> None:
        super().__init__(app.stack, app.show_menu)
        self._progress = Tutor(app.context).progress()

    def draw(self, page: Page) -> None:
        super().draw(page)
        for row, (skill, (solved, missed, run)) in enumerate(self._progress.items(), 9):
            passed = run >= RUN_TO_PASS
            stars = f"{'*' * min(run, RUN_TO_PASS):.<{RUN_TO_PASS}}"
            line = f"{stars} {skill.upper():14}{f'{solved} OF {solved + missed}':>12}"
            page.centre(row, line, color=ink(Color.GREEN) if passed else QUIET)


class Drills(GameApp):
    """The drills. They are not games, so none enters the records."""

    guide = _GUIDE
    paints = True

    def title(self) -> Screen:
        return DrillsTitle(self)

    def show_menu(self) -> None:
        self.go(DrillScreen(self))

    def play_screen(self, session: Session) -> Screen:
        return DrillScreen(self)
