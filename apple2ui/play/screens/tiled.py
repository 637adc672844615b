"""The playing screen of a game for the mouse, which is painted wherever its field fits."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.engine.moves import Action
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Mouse
from apple2ui.machine.page import COLUMNS, ROWS
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import sheet
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import ChordingMouse
from apple2ui.play.pane.picture import ART, PictureView
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import HINT, NEW, UNDO, lay_out_remark
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import headline
from apple2ui.play.session import Session
from apple2ui.ui.canvas import PaintedCanvas
from apple2ui.ui.clicks import Interclicks
from apple2ui.ui.commands import Caption, Command, Commands

_DASHBOARD_HEIGHT = 14
_SMILEY_CELLS = range(18, 22)
_SMILEY_X, _MINES_X, _CLOCK_X = 264, 160, 316
_MOST_DIGITS = 10
_SMILEYS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "lost"}
_KEY_LINE, _MESSAGE_LINE = HEIGHT - CELL_HEIGHT, HEIGHT - 2 * CELL_HEIGHT - 1
_REMARK_LINE = HEIGHT - 3 * CELL_HEIGHT - 1
_BAR_STEP = 28  # dots after which a colour pixel and a byte begin together again
_ADVICE = Caption("CLICK OR SPACE OPENS A SQUARE")


class TiledScreen(FieldScreen, ABC):
    """A field that chords, under counters and a smiley, with a line of keys below."""

    chords = True
    keys: Sequence[Command]
    """The commands that the picture's last line lists."""

    def __init__(self, app: GameApp, session: Session, text: TextView, *, middle: Action) -> None:
        self.mouse = ChordingMouse(session.scene, session.play, middle=middle)
        rooms = (range(_DASHBOARD_HEIGHT, last) for last in (_MESSAGE_LINE, _KEY_LINE))
        picture = PictureView.fitted(text.grid, *rooms)
        if picture and picture.bottom > _REMARK_LINE:  # rise clear of a remark, if there is room
            spare = min(picture.bottom - _REMARK_LINE, picture.top - _DASHBOARD_HEIGHT)
            picture = picture._replace(top=picture.top - spare)
        pane = Pane(
            app.machine,
            session.scene,
            BLUE_SKIN,
            text,
            picture=picture,
            mouse=self.mouse,
            animated=True,
        )
        super().__init__(app, session, pane)
        self._clicks = Interclicks()

    @abstractmethod
    def readings(self) -> tuple[str, str]:
        """The mines left and the time, as the counters show them."""

    def paint(self, bitmap: Bitmap) -> bool:
        if not self.pane.picture:
            return False
        canvas = PaintedCanvas(self, bitmap)
        self.paint_status(bitmap)
        self.pane.paint(bitmap)
        self.paint_foot(canvas, crowded=self.pane.picture.bottom > _MESSAGE_LINE)
        return True

    def commands(self) -> Commands:
        return {**super().commands(), NEW: partial(self.app.play_like, self.session.field)}

    def on_mouse(self, mouse: Mouse) -> None:
        self.pane.on_mouse(mouse)
        click = self._clicks.follow(mouse)
        if click and len(click.buttons) == 1 and not self.pane.square_at(click.began):
            self.follow_click(click)

    def paint_status(self, bitmap: Bitmap) -> None:
        sprites, outcome = sheet(ART, "panel", in_color=bitmap.in_color), self.game.outcome
        smiley = _SMILEYS[outcome] if outcome else "tense" if self.pane.pressed else "happy"
        bitmap.put_rows(_SMILEY_X, 0, sprites[smiley].rows)
        for row in (0, 1):
            self.add_button(_SMILEY_CELLS.start, row, len(_SMILEY_CELLS), NEW)
        mines, time = self.readings()
        for x, icon, reading in ((_MINES_X, "mine", mines), (_CLOCK_X, "clock", time)):
            for name in (icon, *reading[-_MOST_DIGITS:]):
                sprite = sprites["point" if name == "." else name]
                bitmap.put_rows(x, 1, sprite.rows)
                x += sprite.width + (8 if name == icon else 0)

    @property
    def has_news(self) -> bool:
        return bool(
            self.game.outcome or self.scene.remark or self.replaced or self.scene.shown_start
        )

    def paint_foot(self, canvas: PaintedCanvas, *, crowded: bool) -> None:
        """Paint news and keys on two lines. Under the tallest fields, news takes the keys' line."""
        bitmap, line = canvas.bitmap, _KEY_LINE if crowded else _MESSAGE_LINE
        if self.game.outcome:
            self._paint_verdict(bitmap, line)
        elif self.has_news or (not crowded and self.session.has_coach and HINT not in self.keys):
            self._paint_caption(bitmap, line, self.message)
        elif not crowded and not self.game.started:
            self._paint_caption(bitmap, line, _ADVICE)
        if not (crowded and self.has_news):
            canvas.keys(self.keys)
        lay_out_remark(canvas, self.pane, self.remark_rows(_row_of(line)))

    def remark_rows(self, news_row: int) -> range:
        """The rows that the coach may take. At the end of a game the verdict and the keys stay."""
        return range(news_row, news_row if self.game.outcome else ROWS)

    def _paint_caption(self, bitmap: Bitmap, line: int, caption: Caption) -> None:
        bitmap.centre(line, caption.text)
        self.add_buttons(_row_of(line), caption)

    def _paint_verdict(self, bitmap: Bitmap, line: int) -> None:
        """Paint the words between green bars for a win, and red ones for any other end."""
        bar = (bitmap.centre(line, headline(self.session)) - DOTS_A_BYTE) // _BAR_STEP
        color = Color.GREEN if self.game.outcome is Outcome.WON else Color.RED
        for left in (0, GRAPHICS_WIDTH - bar * _BAR_STEP):
            bitmap.fill(left, line + 1, bar * _BAR_STEP, 5, color)
        if self.session.can_undo_loss:
            self.add_button(0, _row_of(line), COLUMNS, UNDO)


def _row_of(line: int) -> int:
    """The row of text that most of a painted line lies in."""
    return (line + CELL_HEIGHT // 2) // CELL_HEIGHT
