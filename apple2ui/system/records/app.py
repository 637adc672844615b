"""The records' place on the disk."""

from apple2ui.play.context import Context
from apple2ui.ui.app import App
from apple2ui.ui.screen import Screen

_GUIDE = """
Every game that you finish is kept
here.

Each line is one kind of field, with
your wins and your best time. Choose a
line, and press RETURN to look inside.

There, left and right turn the pages:
your best times, a chart of the weeks,
and all the games. RETURN on a game
lets you watch it or play it again.

3BV is the fewest clicks that clear a
field. NF is a win with no flags.

ESC goes back.
"""


class Records(App):
    """The program that browses the records."""

    name = "records"
    blurb = "Best times, charts and replays"
    guide = _GUIDE
    in_color = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self._context = context

    def title(self) -> Screen:
        from apple2ui.system.records.overview import Overview

        return Overview(self._context, self.close)
