"""Playing the game."""

from functools import cached_property, partial

from apple2ui.engine.field import Field, Guarantee, Terms
from apple2ui.engine.game import Outcome
from apple2ui.engine.moves import Action
from apple2ui.engine.played import Measures
from apple2ui.engine.race import cleared
from apple2ui.games.sequel import name_of
from apple2ui.games.sequel.result import WinCard
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Signal
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.video import DOTS_A_BYTE, GRAPHICS_WIDTH
from apple2ui.play.app import GameApp, launch
from apple2ui.play.pane.text import TextView
from apple2ui.play.pause import time_to_beat
from apple2ui.play.screens.controls import (
    COACH_KEYS,
    COPY,
    LEARN,
    MARK,
    NEW,
    PAUSE,
    REVEAL,
    lay_out_remark,
)
from apple2ui.play.screens.status import (
    ABOUT_3BV,
    mine_counter,
    minutes_and_seconds,
)
from apple2ui.play.screens.tiled import TiledScreen
from apple2ui.play.session import Session
from apple2ui.records import results
from apple2ui.records.learning import pages_done
from apple2ui.ui.canvas import KEY_ROW, Canvas, PaintedCanvas
from apple2ui.ui.commands import ANY_KEY, BACK, LAST_GAME, Caption, Commands
from apple2ui.ui.text import BRIGHT, QUIET, fitted

_FIELD_ROWS = range(2, 19)
_WIDEST_DOUBLED = 20
_NEWS_ROW = 20
_CORNER_WIDTH = 21
_TERMS = {
    Terms.DAILY: "Daily, no-guess",
    Terms.AGAIN: "Played again",
    Terms.GIVEN: "A given field",
}


class SequelPlay(TiledScreen):
    """The field and Heiss's counters. When the game is over, any key returns to the set-up."""

    keys = (REVEAL, MARK, PAUSE, NEW, *COACH_KEYS, COPY, LEARN, LAST_GAME, BACK)

    def __init__(self, app: GameApp, session: Session) -> None:
        text = TextView.centred(session.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)
        super().__init__(app, session, text, middle=Action.CHORD)
        self.mouse.one_button, self.mouse.takes_marks_back = True, False
        self.scene.reveals_only_mines = True

    @property
    def border(self) -> str:
        if self.game.outcome is not Outcome.LOST:
            return super().border
        return "New to this game? Press L to learn it, step by step" if self._is_new else ABOUT_3BV

    @property
    def message(self) -> Caption:
        """Before the first move: what there is to beat, or what the game will count for."""
        session, rival = self.session, self.session.rival
        if self.game.started or self.scene.remark or not session.field.layout or self.replaced:
            return super().message
        if rival:
            return Caption(time_to_beat(rival))
        return Caption(session.worth.value) if session.field.day else super().message

    def readings(self) -> tuple[str, str]:
        seconds = self.session.clock.seconds
        time = f"{seconds:.2f}" if self.game.outcome else minutes_and_seconds(seconds)
        return mine_counter(self.game.mines_to_find), time

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        canvas = Canvas(self, page)
        self.pane.draw(page)
        self.draw_status(page)
        if self.game.outcome not in (None, Outcome.WON):
            self.draw_verdict(page, _FIELD_ROWS.stop)
        if self.has_news:
            self.draw_caption(page, _NEWS_ROW, self.message, BRIGHT)
        else:
            self._lay_out_race(canvas, _NEWS_ROW)
        canvas.keys(self.keys)
        if not self._lay_out_win(canvas):
            last = KEY_ROW if self.game.outcome else ROWS
            lay_out_remark(
                canvas, self.pane, range(min(self.pane.text.bottom, _FIELD_ROWS.stop), last)
            )

    def draw_status(self, page: Page) -> None:
        left, right = self._corners()
        page.write(0, 0, left, color=QUIET)
        page.write(COLUMNS - len(right), 0, right, color=QUIET)
        mines, time = self.readings()
        page.centre(1, f"MINES {mines}  SQUARES {self.game.squares_left:03}  TIME {time}")

    def paint_status(self, bitmap: Bitmap) -> None:
        super().paint_status(bitmap)
        left, right = self._corners()
        bitmap.write(0, 3, left, narrow=True)
        bitmap.write(GRAPHICS_WIDTH - len(right) * DOTS_A_BYTE, 3, right, narrow=True)

    def paint_foot(self, canvas: PaintedCanvas, *, crowded: bool) -> None:
        if self._lay_out_win(canvas):
            canvas.keys(self.keys)
        elif self.session.rival and not self.has_news:
            self._lay_out_race(canvas, KEY_ROW if crowded else KEY_ROW - 1)
            canvas.keys(() if crowded else self.keys)
        else:
            super().paint_foot(canvas, crowded=crowded)

    def remark_rows(self, news_row: int) -> range:
        """Why a game was lost is its verdict."""
        return range(news_row, KEY_ROW if self.game.outcome else ROWS)

    def commands(self) -> Commands:
        if not self.game.outcome:
            return super().commands()
        leave = self.app.close if self.session.is_lesson else self.app.show_menu
        return {
            **super().commands(),
            **({COPY: self._copy} if self.game.outcome is Outcome.WON else {}),
            **(
                {LEARN: partial(launch, self.context, self.context.teacher)} if self._is_new else {}
            ),
            LAST_GAME: lambda: self.machine.signal(Signal.LAST_GAME),
            **dict.fromkeys((BACK, ANY_KEY), leave),
        }

    @cached_property
    def _is_new(self) -> bool:
        """Whether this is the loss of a player who has never won, nor begun the course."""
        database, player = self.context.database, self.session.player
        is_lost = self.game.outcome is Outcome.LOST
        return (
            is_lost and not results.has_won(database, player) and not pages_done(database, player)
        )

    @cached_property
    def _win_card(self) -> WinCard:
        return WinCard(self.session)

    def _lay_out_win(self, canvas: Canvas) -> bool:
        if is_won := self.game.outcome is Outcome.WON:
            self._win_card.lay_out(canvas)
        return is_won

    def _corners(self) -> tuple[str, str]:
        """Who is playing what, and by which rules; or after a loss, how far the game came."""
        session, field = self.session, self.session.field_in_force
        if self.game.outcome is Outcome.LOST:
            measures = Measures.of(self.game, session.clock.seconds)
            rate = f", {measures.rate:.2f}/s" if measures.rate else ""
            solved = f"3BV {measures.solved}/{measures.bbbv}{rate}"
            return solved[:_CORNER_WIDTH], f"Efficiency {measures.efficiency:.0%}"
        player = session.player if self.game.started else self.context.player
        name = f"{field.day:%a} {field.day.day} {field.day:%b}" if field.day else name_of(field)
        return f"{fitted(player, _CORNER_WIDTH - len(name) - 2)}: {name}", _rules(field)

    def _lay_out_race(self, canvas: Canvas, row: int) -> None:
        """Two bars: how much the player has cleared, and how much the rival had by now."""
        rival, layout = self.session.rival, self.game.layout
        if rival and layout:
            name = fitted(rival.name, 9)
            split = (COLUMNS - len(name) + len("You")) // 2
            canvas.write(0, row, "You")
            canvas.meter(
                range(4, split - 1), row, cleared(layout, self.scene.state.opened), Color.GREEN
            )
            canvas.write(split, row, name)
            share = rival.progress(layout, self.session.clock.seconds)
            left = split + len(name) + 1
            canvas.meter(range(left, left + split - 5), row, share, Color.ORANGE)

    def _copy(self) -> None:
        from apple2ui.play.export import copy_game  # the file formats would slow every launch

        copy_game(self.context, self.session.saved)


def _rules(field: Field) -> str:
    if field.terms in _TERMS:
        return _TERMS[field.terms]
    if field.guarantee is Guarantee.NO_GUESS:
        return "No-guess"
    return f"No-guess, {field.guarantee}" if field.guarantee else f"First move {field.first_move}"
