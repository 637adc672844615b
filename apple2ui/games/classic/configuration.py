"""Shows Heiss's configuration screen, where the field is chosen."""

from apple2ui.engine.field import Field
from apple2ui.games.classic import SLIDERS
from apple2ui.machine.page import Page
from apple2ui.play.app import GameApp
from apple2ui.text import counted
from apple2ui.ui.buttons import Buttons
from apple2ui.ui.choosers import WideSlider, control_for
from apple2ui.ui.form import Form
from apple2ui.ui.text import draw_bar, up_and_down


class Configuration(Form):
    """Lets the player set the width, height and level, and then play or quit."""

    uses_mouse = False

    def __init__(self, app: GameApp) -> None:
        self._settings = app.context.settings
        super().__init__(
            app.stack,
            *(control_for(self._settings, slider, WideSlider) for slider in SLIDERS),
            Buttons({"PLAY": lambda: app.play(self.field), "QUIT": app.close}),
        )

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, "MINEFIELD CONFIGURATION")
        self.draw_controls(page, (3, 7, 11, 18))
        field = self.field
        page.centre(15, f"{counted(field.mine_count, 'MINE')} IN {field.grid.area} SQUARES")
        page.centre(21, f"{up_and_down(self.machine)} MOVE")
        page.centre(22, "LEFT/RIGHT ADJUST   RETURN PRESSES")

    @property
    def field(self) -> Field:
        return SLIDERS.field(self._settings)
