"""What the machine does when it is switched on with a disk in the drive."""

from apple2ui.machine.page import Page
from apple2ui.machine.speaker import Sound
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.stack import ScreenStack

_DRIVE_STARTS, _DISK_ANSWERS, _READY = 0.25, 1.0, 1.5


class PowerOn(AnyKey):
    """The beep, the banner and the drive. It closes by itself, or at any key."""

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._began = self.machine.now
        self._stages = [_DRIVE_STARTS, _DISK_ANSWERS, _READY]
        self.machine.play(Sound.BELL)

    def draw(self, page: Page) -> None:
        page.centre(0, self.machine.hardware.banner)
        if _DISK_ANSWERS not in self._stages:
            page.centre(11, "MINEFIELD")
            page.centre(13, "LOADING...")

    def wake_at(self) -> float | None:
        return self._began + self._stages[0]

    def tick(self) -> None:
        while self._stages and self.machine.now >= self._began + self._stages[0]:
            if self._stages.pop(0) == _DRIVE_STARTS:
                self.machine.play(Sound.DRIVE)
        if not self._stages:
            self.close()
