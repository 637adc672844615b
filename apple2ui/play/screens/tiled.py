"""The playing screen of a game for the mouse, which is painted wherever its field fits."""

from abc import ABC, abstractmethod
from functools import partial

from apple2ui.engine.game import Outcome
from apple2ui.engine.moves import Action
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Mouse
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.rom import CELL_HEIGHT
from apple2ui.machine.sprites import sheet
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH, HEIGHT
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.mouse import ChordingMouse
from apple2ui.play.pane.picture import ART, PictureView, paint_remark
from apple2ui.play.pane.skins import BLUE_SKIN
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import HINT, NEW, UNDO
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import headline
from apple2ui.play.session import Playback, Session
from apple2ui.ui.clicks import Interclicks
from apple2ui.ui.commands import Caption, Command, Commands
from apple2ui.ui.key_line import paint_keys

_DASHBOARD_HEIGHT = 14
_SMILEY_CELLS = range(18, 22)
_SMILEY_X, _MINES_X, _CLOCK_X = 264, 128, 344
_MOST_DIGITS = 10
_SMILEYS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "lost"}
_KEY_LINE, _MESSAGE_LINE = HEIGHT - CELL_HEIGHT, HEIGHT - 2 * CELL_HEIGHT - 1
_ADVICE = "CLICK OR SPACE OPENS A SQUARE"


class TiledScreen(FieldScreen, ABC):
    """A field that chords, under counters and a smiley, with a line of keys below."""

    chords = True
    keys: dict[Command, str]
    """The commands that the picture's last line lists."""

    def __init__(self, app: GameApp, session: Session, text: TextView, *, middle: Action) -> None:
        self.mouse = ChordingMouse(session.scene, session.play, middle=middle)
        rooms = (range(_DASHBOARD_HEIGHT, last) for last in (_MESSAGE_LINE, _KEY_LINE))
        pane = Pane(
            app.machine,
            session.scene,
            BLUE_SKIN,
            text,
            picture=PictureView.fitted(text.grid, *rooms),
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
        self.hotspots.clear()  # the picture's buttons are not where the text's are
        self._paint_dashboard(bitmap)
        self.pane.paint(bitmap)
        if not isinstance(self.session, Playback):
            self._paint_foot(bitmap, crowded=self.pane.picture.bottom > _MESSAGE_LINE)
        return True

    def commands(self) -> Commands:
        return {**super().commands(), NEW: partial(self.app.play_like, self.session.field)}

    def on_mouse(self, mouse: Mouse) -> None:
        self.pane.on_mouse(mouse)
        click = self._clicks.follow(mouse)
        if click and len(click.buttons) == 1 and not self.pane.square_at(click.began):
            self.follow_click(click)

    def _paint_dashboard(self, bitmap: Bitmap) -> None:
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

    def _paint_foot(self, bitmap: Bitmap, *, crowded: bool) -> None:
        """Paint news and keys on two lines. Under the tallest fields, news takes the keys' line."""
        remark = self.scene.remark
        line = _KEY_LINE if crowded else _MESSAGE_LINE
        if remark and remark.more:
            paint_remark(bitmap, line, remark, crowded=crowded)
            return
        has_news = bool(self.game.outcome or remark or self.replaced or self.scene.shown_start)
        if self.game.outcome:
            self._paint_verdict(bitmap, line)
        elif has_news or not crowded:
            # Without news, the message is the coach's keys, which the key line may have already.
            message = self.message if has_news or HINT not in self.keys else Caption()
            bitmap.centre(line, message.text or ("" if self.game.started else _ADVICE))
            self.add_buttons(_row_of(line), message)
        if not (crowded and has_news):
            paint_keys(bitmap, self, self.keys)

    def _paint_verdict(self, bitmap: Bitmap, line: int) -> None:
        """Paint a win as a lit bar between green ones, and any other end dark between red ones."""
        session, won = self.session, self.game.outcome is Outcome.WON
        style = Style.INVERSE if won else Style.NORMAL
        bitmap.fill(0, line + 1, GRAPHICS_WIDTH, 5, Color.GREEN if won else Color.RED)
        # The remark is in half-width letters, over spaces that are kept for it.
        words, remark = (
            f" {headline(session)} ",
            self.scene.remark.text if self.scene.remark else "",
        )
        room = " " * (len(remark) // 2 + 1)
        left = bitmap.centre(line, words + room if remark else f" {words} ", style)
        bitmap.write(left + len(words) * 2 * DOTS_A_BYTE, line, remark, style, narrow=True)
        if session.can_undo_loss:
            self.add_button(0, _row_of(line), COLUMNS, UNDO)


def _row_of(line: int) -> int:
    """The row of text that most of a painted line lies in."""
    return (line + CELL_HEIGHT // 2) // CELL_HEIGHT
