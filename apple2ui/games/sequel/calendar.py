"""Shows the fields of the day, a month at a time."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from apple2ui.engine.judge import Circumstances, Worth, judge
from apple2ui.engine.solver.generation import daily
from apple2ui.machine.colors import Color
from apple2ui.play.app import GameApp
from apple2ui.records import days
from apple2ui.records.days import Fate
from apple2ui.text import counted
from apple2ui.ui.buttons import Tile
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import (
    BACK,
    CONFIRM,
    EARLIER,
    LATER,
    STEPS,
    Command,
    Commands,
)
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Columns, Part, Row, Space, Stack
from apple2ui.ui.parts import Heading, Keys, Line, Words

_FIRST_DAY = date(2001, 1, 1)
_NARROWEST_MONTH = 500
_PLAY = Command(*CONFIRM.keys, word="Play", button=CONFIRM.button)
_MARKS = {
    Fate.UNFINISHED: ("?", Color.WHITE, "You have begun it"),
    Fate.WON: ("*", Color.GREEN, "You won in {:.2f} s"),
    Fate.WON_LATE: ("+", Color.AQUA, "You won in {:.2f} s, on a later day"),
    Fate.HELPED: ("-", Color.GREY, "You won, with the coach's help"),
    Fate.LOST: ("x", Color.RED, "Your first try did not win"),
    Fate.SEEN: ("x", Color.GREY, Worth.SEEN.value),
}


class Calendar(LaidOut):
    """Shows what came of each day, and plays any up to today."""

    def __init__(self, app: GameApp) -> None:
        super().__init__(app.stack)
        self._app = app
        self._day = app.context.today
        self._tries: dict[date, days.FirstTry] = {}

    def set_visible(self, visible: bool) -> None:
        if visible:
            self._tries = days.first_tries(self._app.context.database, self._app.context.player)

    def parts(self) -> Sequence[Part]:
        day, today = self._day, self._app.context.today
        weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
        names = (Line(f"{name:%a}", align=Align.CENTRE, color=Color.GREY) for name in weeks[0])
        present, longest = days.streaks(self._tries, today)
        field, tried = daily.field_of(day), self._tries.get(day)
        size = f"{field.grid.width}x{field.grid.height}"
        worth = judge(Circumstances(field.terms, is_on_its_day=day == today))
        words = f"{day:%a} {day.day}: {size}, {field.mine_count} mines, {field.guarantee}\n" + (
            _MARKS[tried.fate][2].format(tried.seconds) if tried else worth.value
        )
        rows = (Row(*map(self._part_for, week), apart=4) for week in weeks)
        month = Stack(Row(*names, apart=4), *rows)
        streaks = Line(f"Streak: {counted(present, 'day')}", f"Longest: {longest}")
        return [
            Heading(f"{day:%B %Y}"),
            Columns(month, Stack(Words(words), Space(), streaks), least=_NARROWEST_MONTH),
            Keys(_PLAY, EARLIER, LATER, BACK),
        ]

    def commands(self) -> Commands:
        first = self._day.replace(day=1)
        return {
            **{
                key: partial(self._select, self._day + timedelta(across + 7 * down))
                for key, (across, down) in STEPS.items()
            },
            EARLIER: partial(self._select, first - timedelta(1)),
            LATER: partial(self._select, (first + timedelta(31)).replace(day=1)),
            _PLAY: partial(self._app.play_day, self._day),
            BACK: self.close,
        }

    def _part_for(self, day: date) -> Part:
        if day.month != self._day.month:
            return Line("")
        tried = self._tries.get(day)
        mark, color, _ = _MARKS[tried.fate] if tried else ("", Color.BLUE, "")
        if day > self._app.context.today:
            return Tile(None, str(day.day), lambda: None, color=Color.BLACK)
        tile = Tile(None, str(day.day), partial(self._click, day), color=color, mark=mark)
        tile.is_selected, tile.is_a_choice = day == self._day, True
        return tile

    def _select(self, day: date) -> None:
        self._day = min(max(day, _FIRST_DAY), self._app.context.today)

    def _click(self, day: date) -> None:
        """Select a day on the first click, and play it on the second."""
        if day == self._day:
            self.obey(_PLAY)
        self._day = day
