"""The playing screen of a game for the mouse, which is painted wherever its field fits."""

from abc import ABC, abstractmethod

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Mouse, Point
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.program import earliest
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT
from apple2ui.play import dashboard
from apple2ui.play.app import GameApp
from apple2ui.play.controls import HINT, MESSAGE_BUTTONS, UNDO
from apple2ui.play.ending import headline
from apple2ui.play.mouse import FieldMouse
from apple2ui.play.picture import FieldPicture, paint_remark, ripple_ends_at
from apple2ui.play.screen import ColorPlayScreen
from apple2ui.play.session import Session
from apple2ui.play.view import FieldView
from apple2ui.ui.clicks import Interclicks
from apple2ui.ui.commands import Command
from apple2ui.ui.key_line import paint_keys

NEW = Command("N", restarts=True)
_KEY_LINE, _MESSAGE_LINE = HEIGHT - CELL_HEIGHT, HEIGHT - 2 * CELL_HEIGHT - 1
_ADVICE = "CLICK OR SPACE OPENS A SQUARE"
_RIPPLE_FRAME_SECONDS = 1 / 40


class TiledScreen(ColorPlayScreen, ABC):
    """A field that chords, under counters and a smiley, with a line of keys below."""

    keys: dict[Command, str]
    """For the picture's last line."""

    def __init__(self, app: GameApp, session: Session, view: FieldView, mouse: FieldMouse) -> None:
        super().__init__(app, session)
        self.view = view
        self.mouse = mouse
        rooms = (range(dashboard.HEIGHT, last) for last in (_MESSAGE_LINE, _KEY_LINE))
        self._picture = FieldPicture.fitted(self.game.grid, *rooms)
        self._clicks = Interclicks()
        self._ticked_at = 0.0

    @abstractmethod
    def readings(self) -> tuple[str, str]:
        """The mines left and the time, as the counters show them."""

    def paint(self, bitmap: Bitmap) -> bool:
        if not self._picture:
            return False
        self.hotspots.clear()  # the picture's buttons are not where the text's are
        dashboard.paint_dashboard(bitmap, self.session, *self.readings())
        for row in (0, 1):
            cells = dashboard.SMILEY_CELLS
            self.clickable(cells.start, row, len(cells), self.obeys(NEW))
        self._picture.paint(bitmap, self.session, self.finale.progress)
        if not self.session.is_replay:
            self._paint_foot(bitmap, crowded=self._picture.bottom > _MESSAGE_LINE)
        return True

    def on_mouse(self, mouse: Mouse) -> None:
        super().on_mouse(mouse)
        follow = self.mouse.press if mouse.pressed else self.mouse.release
        follow(mouse.button, self._square_at(mouse.point))
        click = self._clicks.follow(mouse)
        if click and len(click.buttons) == 1 and not self._square_at(click.began):
            self.follow_click(click)

    def on_point(self, point: Point | None) -> bool:
        return self.mouse.point(self._square_at(point))

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        self.mouse.let_go()

    def wake_at(self) -> float | None:
        end = ripple_ends_at(self.session) if self._is_painted else None
        if not end or not self.session.opening or self._ticked_at >= end:
            return super().wake_at()
        next_frame = max(self._ticked_at, self.session.opening.at) + _RIPPLE_FRAME_SECONDS
        return earliest(super().wake_at(), next_frame)

    def tick(self) -> None:
        super().tick()
        self._ticked_at = self.machine.now

    @property
    def _is_painted(self) -> bool:
        return bool(self._picture and self.machine.in_graphics)

    def _square_at(self, point: Point | None) -> Square | None:
        return (self._picture if self._picture and self._is_painted else self.view).square_at(point)

    def _paint_foot(self, bitmap: Bitmap, *, crowded: bool) -> None:
        """Two lines, or under the tallest fields one, in which news takes the place of the keys."""
        remark = self.session.remark
        line = _KEY_LINE if crowded else _MESSAGE_LINE
        if remark and remark.more:
            paint_remark(bitmap, line, remark, crowded=crowded)
            return
        has_news = bool(
            self.game.outcome or remark or self.app.put_aside or self.session.marked_start
        )
        if self.game.outcome:
            self._paint_verdict(bitmap, line)
        elif has_news or not crowded:
            # Without news, the message is the coach's keys, which the key line may have already.
            message = self.message if has_news or HINT not in self.keys else ""
            bitmap.centre(line, message or ("" if self.game.started else _ADVICE))
            self.make_clickable(_row_of(line), message, MESSAGE_BUTTONS)
        if not (crowded and has_news):
            paint_keys(bitmap, self, self.keys)

    def _paint_verdict(self, bitmap: Bitmap, line: int) -> None:
        """A win is a lit bar between green ones, and anything else is dark between red ones."""
        session, won = self.session, self.game.outcome is Outcome.WON
        style = Style.INVERSE if won else Style.NORMAL
        bitmap.fill(0, line + 1, GRAPHICS_WIDTH, 5, Color.GREEN if won else Color.RED)
        # The remark is in half-width letters, over spaces that are kept for it.
        words, remark = f" {headline(session)} ", session.remark.text if session.remark else ""
        room = " " * (len(remark) // 2 + 1)
        left = bitmap.centre(line, words + room if remark else f" {words} ", style)
        bitmap.write(left + len(words) * 2 * DOTS_A_BYTE, line, remark, style, narrow=True)
        if session.can_undo_loss:
            self.clickable(0, _row_of(line), COLUMNS, self.obeys(UNDO))


def _row_of(line: int) -> int:
    """The row of text that most of a painted line lies in."""
    return (line + CELL_HEIGHT // 2) // CELL_HEIGHT
