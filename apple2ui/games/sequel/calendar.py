"""The fields of the day, a month at a time."""

from datetime import date, timedelta
from functools import partial

from apple2ui.engine.judge import Worth, judge
from apple2ui.engine.solver.generation import daily
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import Button
from apple2ui.play.app import GameApp
from apple2ui.play.context import Context
from apple2ui.records import days
from apple2ui.records.days import Fate
from apple2ui.text import counted
from apple2ui.ui.canvas import Canvas, CanvasScreen
from apple2ui.ui.commands import (
    BACK,
    CONFIRM,
    EARLIER,
    LATER,
    STEPS,
    Commands,
)

_FIRST_DAY = date(2001, 1, 1)
_LEFT, _TOP, _PITCH = 2, 7, 5
_MARKS = {
    Fate.UNFINISHED: ("?", Color.WHITE, "You have begun it"),
    Fate.WON: ("*", Color.GREEN, "You won in {:.2f} s"),
    Fate.WON_LATE: ("+", Color.AQUA, "You won in {:.2f} s, on a later day"),
    Fate.HELPED: ("-", Color.GREY, "You won, with the coach's help"),
    Fate.LOST: ("x", Color.RED, "Your first try did not win"),
    Fate.SEEN: ("x", Color.GREY, Worth.SEEN.value),
}


def news_of_today(context: Context) -> str:
    """How the player stands with today's field, in a line."""
    tries = days.first_tries(context.database, context.player)
    streak = days.streaks(tries, context.today).present
    match tries.get(context.today):
        case (Fate.WON, _):
            return f"Today's field is won. Streak: {streak}"
        case (Fate.UNFINISHED, _):
            return "Today's field waits for you to go on"
        case None if streak:
            return f"Win today's field for a streak of {streak + 1}"
        case None:
            return "Today's field is the same for everyone"
        case _:
            return "There is a new field tomorrow"


class Calendar(CanvasScreen):
    """Shows what came of each day, and plays any up to today."""

    def __init__(self, app: GameApp) -> None:
        super().__init__(app.stack)
        self._app = app
        self._day = app.context.today

    def lay_out(self, canvas: Canvas) -> None:
        context, day = self._app.context, self._day
        tries = days.first_tries(context.database, context.player)
        canvas.heading(f"{day:%B %Y}")
        present, longest = days.streaks(tries, context.today)
        canvas.centre(3, f"Streak: {counted(present, 'day')}   Longest: {longest}")
        first = day.replace(day=1)
        for weekday in range(7):
            left, name = _LEFT + weekday * _PITCH, first + timedelta(weekday - first.weekday())
            canvas.note(_TOP - 2, f"{name:%a}", range(left, left + _PITCH))
        for number in range(31):
            if (shown := first + timedelta(number)).month == day.month:
                self._lay_out_day(canvas, shown, tries.get(shown), number + first.weekday())
        field, tried = daily.field_of(day), tries.get(day)
        size = f"{field.grid.width}x{field.grid.height}"
        canvas.centre(
            19, f"{day:%a} {day.day}: {size}, {field.mine_count} mines, {field.guarantee}"
        )
        untried = judge(field, field.new_game(), 0, context.today).value
        canvas.centre(21, _MARKS[tried.fate][2].format(tried.seconds) if tried else untried)
        canvas.keys([CONFIRM, EARLIER, LATER, BACK])

    def commands(self) -> Commands:
        first = self._day.replace(day=1)
        return {
            **{
                key: partial(self._select, self._day + timedelta(across + 7 * down))
                for key, (across, down) in STEPS.items()
            },
            EARLIER: partial(self._select, first - timedelta(1)),
            LATER: partial(self._select, (first + timedelta(31)).replace(day=1)),
            CONFIRM: partial(self._app.play_day, self._day),
            BACK: self.close,
        }

    def _lay_out_day(
        self, canvas: Canvas, day: date, tried: days.FirstTry | None, place: int
    ) -> None:
        column, row = _LEFT + place % 7 * _PITCH, _TOP + place // 7 * 2
        if day > self._app.context.today:
            canvas.note(row, str(day.day), range(column, column + _PITCH))
            return
        mark, color, _ = _MARKS[tried.fate] if tried else (" ", Color.BLUE, "")
        canvas.tile(column, row, f"{day.day:2}{mark}", color, chosen=day == self._day)
        self.clickable(column, row, _PITCH, partial(self._click, day))

    def _select(self, day: date) -> None:
        self._day = min(max(day, _FIRST_DAY), self._app.context.today)

    def _click(self, day: date, _: Button) -> None:
        """A first click shows the day, and a second plays it."""
        if day == self._day:
            self.obey(CONFIRM)
        self._day = day
