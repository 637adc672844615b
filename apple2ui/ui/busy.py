"""Shows a screen during a short wait, while a field is made or a large file is read."""

from collections.abc import Callable, Generator, Sequence

from apple2ui.machine.colors import Color
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import BACK, Commands
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.parts import Heading, Keys, Line, Meter
from apple2ui.ui.screen import ScreenStack
from apple2ui.ui.work import Result


class Busy(LaidOut):
    """Does some work a step at a time, then closes and passes on the result. ESC drops the work.

    If the work yields the share that is done, a meter shows that.
    """

    has_menu = False

    def __init__(
        self,
        stack: ScreenStack,
        heading: str,
        slices: Generator[float | None, None, Result],
        then: Callable[[Result], object] = lambda _: None,
    ) -> None:
        super().__init__(stack)
        self._heading = heading
        self._slices = slices

        def give_way(result: Result) -> None:
            self.close()
            then(result)

        self.background.begin(slices, give_way)

    def parts(self) -> Sequence[Part | None]:
        share = self.background.share
        meter = Meter(share, Color.GREEN) if share else None
        words = Line("One moment", align=Align.CENTRE)
        return [Heading(self._heading), Space(), words, meter, Space(), Keys(BACK)]

    def commands(self) -> Commands:
        return {BACK: self.close}

    def on_close(self) -> None:
        self._slices.close()
