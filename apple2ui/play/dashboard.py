"""The counters and the smiley above a painted field."""

from apple2ui.engine.game import Outcome
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.sprites import sheet
from apple2ui.play.session import Session
from apple2ui.play.tileset import ART

HEIGHT = 14
SMILEY_CELLS = range(18, 22)
_SMILEY_X, _MINES_X, _CLOCK_X = 264, 128, 344
_MOST_DIGITS = 10
_SMILEYS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.ABANDONED: "lost"}


def paint_dashboard(bitmap: Bitmap, session: Session, mines: str, time: str) -> None:
    sprites = sheet(ART, "panel", in_color=bitmap.in_color)
    outcome = session.game.outcome
    smiley = _SMILEYS[outcome] if outcome else "tense" if session.pressed else "happy"
    bitmap.put_rows(_SMILEY_X, 0, sprites[smiley].rows)
    for x, icon, reading in ((_MINES_X, "mine", mines), (_CLOCK_X, "clock", time)):
        for name in (icon, *reading[-_MOST_DIGITS:]):
            sprite = sprites["point" if name == "." else name]
            bitmap.put_rows(x, 1, sprite.rows)
            x += sprite.width + (8 if name == icon else 0)
