"""Runs the crossing game: shows its title, and leads from each screen to the next."""

from collections.abc import Callable

from apple2ui.engine import crossing
from apple2ui.engine.field import Field, Origin
from apple2ui.engine.game import Rules
from apple2ui.games.crossing import SCORE_RETRACED
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.play.app import GameApp
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.ui.cards import Title
from apple2ui.ui.screen import Screen
from apple2ui.ui.text import BRIGHT, draw_lines, fitted

_GUIDE = """
Walk from START to FINISH without
stepping on a mine. The detector says
how many mines touch your square.

[finger] Each of the eight arrows is one step that way.

[keys] A number key, or an arrow, is a step:

[keys]
        +---+---+---+
        | 7 | 8 | 9 |    9 goes up
        +---+---+---+    and right
        | 4 |YOU| 6 |
        +---+---+---+
        | 1 | 2 | 3 |
        +---+---+---+

Each new square adds points, and more
mines pay more. You keep the points
only if you get there.
"""

_TRAIL = """
::::::::::::*::::::::::::::::: FINISH
::::::*:::::::::. . . X :::*:::::::::
::::::::::. . . :::*:::::::::::::::::
START . . :::*::::::::::::*::::::::::
"""


class CrossingTitle(Title):
    """Draws a trail through the grass, and welcomes the player by name."""

    banner = "MINE FIELD"
    stripes = (Color.YELLOW, Color.YELLOW, Color.GREEN, Color.GREEN, Color.DARK_GREEN)
    name = "MINE FIELD BBS"
    credit = "AFTER THE 1990 DOOR BY JOHN PARLIN"

    def __init__(self, context: Context, then: Callable[[], None]) -> None:
        super().__init__(context.stack, then)
        self._context = context

    def draw(self, page: Page) -> None:
        super().draw(page)
        draw_lines(page, 8, _TRAIL, ink(Color.GREEN))
        page.write(23, 9, "X", Style.INVERSE)
        page.centre(14, f"WELCOME, {fitted(self._context.player, 30).upper()}", color=BRIGHT)


class CrossingApp(GameApp):
    """Runs the crossing at home, where there is no limit to the plays."""

    guide = _GUIDE
    why_paused = "THE WALK WILL WAIT FOR YOU"
    is_public = False
    """Whether its screens go to people on other machines."""

    @property
    def rules(self) -> Rules:
        return super().rules._replace(pays_retraced=bool(self.context.settings[SCORE_RETRACED]))

    def title(self, then: Callable[[], None]) -> Screen:
        return CrossingTitle(self.context, then)

    def show_menu(self) -> None:
        from apple2ui.games.crossing.lobby import Lobby  # imported late, for a quick title

        self.go(Lobby(self, self.plant, is_public=self.is_public))

    def play_screen(self, session: Session) -> Screen:
        from apple2ui.games.crossing.walk import Walk

        return Walk(self, session)

    def play_like(self, field: Field) -> None:
        self.plant(field.mine_count)

    def plant(self, mine_count: int) -> bool:
        """Start a game, and say whether that was allowed."""
        layout = crossing.plant(mine_count, self.context.dice(self.context.seed))
        self.play(Field(Origin.CROSSING, f"{mine_count} mines", layout.grid, mine_count, layout))
        return True
