"""The Progress screen tells a player what their latest games say that they should practise.

A `Moment` is one move in one game. A `Rung` is the medal that the player holds on one level.
"""

from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from apple2ui.engine.field import STANDARD_LEVELS, Terms
from apple2ui.engine.grid import each
from apple2ui.engine.layout import Layout
from apple2ui.engine.solver.advice import FEWEST_GAMES, Moment, standings
from apple2ui.engine.solver.appraisal import Cause
from apple2ui.machine.colors import Color
from apple2ui.machine.speech import Description
from apple2ui.play.context import Context
from apple2ui.play.medals import Rung, rung_of
from apple2ui.play.progress import Progress, progress_of
from apple2ui.play.teacher import open_teacher
from apple2ui.records import results
from apple2ui.records.results import Win
from apple2ui.system.history.group import group_name, totals_of
from apple2ui.system.history.study import Study
from apple2ui.system.history.trend import FIGURES, chart_of, how_it_goes
from apple2ui.system.spoilers import show_mines
from apple2ui.text import counted
from apple2ui.ui.busy import Busy
from apple2ui.ui.buttons import Tabs
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, NEXT_TAB, RIGHT, Command, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Columns, Part, Row, Space, Stack
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Illustrated, Keys, Line, Section, Words

CAUSES = {
    Cause.NEEDLESS: "A guess, when a square was safe",
    Cause.WRONG_FLAG: "Trusting a wrong flag",
    Cause.WRONG_CHORD: "Opening all round a wrong flag",
    Cause.POOR_GUESS: "A guess that could have been safer",
    Cause.UNLUCKY: "Bad luck, on the best guess",
}
_ADVICE, _LOSSES, _PATTERNS, _CHARTS = "Advice", "Losses", "Patterns", "Charts"
_DRILL = Command("D", word="Practise")
_FIGURE, _LEVEL = Command("F", word="Next chart"), Command("L", word="Level")
_OWN_DRILLS = 5
_MOMENTS_TRIED = 4 * _OWN_DRILLS  # some make no drill, and some repeat another
_GUIDE = """
The advice rests on your latest 100 games. Practise starts drills for it.

Losses says why you lost. Patterns says how often each gave a safe square, how often you guessed
instead, and how long it took you. Choose a line to see those moments.

A chart has a bar for each ranked win. A green one was a new best, and the yellow line is the
average of five. 3BV/s is the fewest clicks that clear the field, over your time.
"""

_WinsByField = list[tuple[str, list[Win]]]
"""This pairs each field's name with its ranked wins. The field played last comes first."""


def show_progress(context: Context, player: str) -> None:
    """Review the player's latest games behind a busy screen, and then show the result."""

    def gather() -> Generator[float | None, None, ProgressScreen]:
        found = yield from progress_of(context.games, player)
        fields = []
        for totals in (yield from totals_of(context, player)):
            if totals.best_seconds is not None:
                wins = results.ranked_wins(context.database, totals.group)
                fields.append((group_name(context, totals), wins))
                yield None
        # A weekday's field is played too seldom to be the first thing said.
        fields.sort(key=lambda field: field[0].endswith(Terms.DAILY))
        return ProgressScreen(context, player, found, fields)

    context.stack.push(Busy(context.stack, "Progress", gather(), context.stack.push))


def advice_in_words(found: Progress) -> list[str]:
    """Name the habit to mend, say whether it is fading, and give the rule that cures it."""
    if not (advice := found.advice):
        count = len(found.games)
        return [f"Advice needs {FEWEST_GAMES} games that are won or lost. You have {count}."]
    return [*filter(None, (advice.words, advice.trend, advice.rule))]


def waste_in_words(found: Progress) -> str:
    clicks, seconds = found.wasted
    return f"{counted(clicks, 'click')} did nothing, and cost {seconds:.0f} s" if clicks else ""


class ProgressScreen(Form):
    """This gives advice and medals, with further pages of losses, patterns and charts."""

    guide = _GUIDE
    closes_on_escape = in_color = paints = True

    def __init__(
        self, context: Context, player: str, found: Progress, fields: _WinsByField
    ) -> None:
        self._context, self._found = context, found
        self._fields, self._figures = deque(fields), deque(FIGURES)
        self._news = f"{fields[0][0]}: {how_it_goes(fields[0][1])}" if fields else ""
        self._rungs = [rung_of(context, player, level) for level in STANDARD_LEVELS]
        self._lines = {_LOSSES: _losses(found), _PATTERNS: _patterns(found)}
        pages = [_ADVICE, *filter(self._lines.get, self._lines), *[_CHARTS] * bool(fields)]
        self._tabs = Tabs(pages, lambda _: self._turn())
        self._has_pages = len(pages) > 1
        self._chart: Part = Space()
        super().__init__(context.stack, Control())

    def parts(self) -> Sequence[Part | None]:
        found, page = self._found, self._tabs.name
        top = [Heading("Progress"), self._tabs if self._has_pages else None]
        keys = Keys(
            _DRILL, _FIGURE, _LEVEL, NEXT_TAB, CONFIRM if page in self._lines else None, BACK
        )
        if page == _ADVICE:
            is_narrow = self.machine.glass.is_upright
            news = Words(self._news, color=Color.GREEN)
            advice = (Words(words, color=Color.YELLOW) for words in advice_in_words(found))
            medals = (
                Columns(*map(_medal_card, self._rungs))
                if is_narrow
                else Row(*map(_medal_card, self._rungs), apart=14)
            )
            return [
                *top,
                news,
                *advice,
                Section("Medals") if is_narrow else Space(),
                medals,
                Space() if is_narrow else None,
                keys,
            ]
        if page == _CHARTS:
            (name, wins), figure = self._fields[0], self._figures[0]
            return [
                *top,
                Line(f"{name}: {figure.name}", counted(len(wins), "win")),
                self._chart,
                keys,
            ]
        early = found.given_up_early and f"Given up early, and not counted: {found.given_up_early}"
        note = (early or "") if page == _LOSSES else waste_in_words(found)
        return [*top, self.selected, Line(note, color=Color.GREY), keys]

    def commands(self) -> Commands:
        commands, page = super().commands(), self._tabs.name
        if self._has_pages:
            commands |= dict.fromkeys((NEXT_TAB, RIGHT), self._tabs.press)
            commands[LEFT] = partial(self._tabs.adjust, -1)
        if page == _CHARTS:
            commands[_FIGURE] = partial(self._show_next, self._figures)
            if len(self._fields) > 1:
                commands[_LEVEL] = partial(self._show_next, self._fields)
        elif self._found.advice:
            commands[_DRILL] = self._drill
        return commands

    def describe(self, page: Sequence[str] | None) -> Description:
        screen = super().describe(page)
        return screen._replace(buttons=[*self._tabs.spoken_buttons(), *screen.buttons])

    def _show_next(self, choices: deque[Any]) -> None:
        choices.rotate(-1)
        self._turn()

    def _turn(self) -> None:
        """Rebuild the chart or the list for the page that is now chosen."""
        page = self._tabs.name
        if page == _CHARTS:
            self._chart = chart_of(self._fields[0][1], self._figures[0])
        if not (lines := self._lines.get(page)):
            self.offer(Control())
            return

        def show(place: int) -> None:
            cells, moments = lines[place]
            if moments:
                self.stack.push(_Moments(self._context, self._found, cells[0], moments))

        titles = ["Lost by", "Games"] if page == _LOSSES else ["Pattern", "Seen", "Missed", "Time"]
        self.offer(Listing.of([Entry(cells) for cells, _ in lines], show, titles=titles))

    def _drill(self) -> None:
        """Open drills on the advised topic, with some positions from the player's own games."""
        assert self._found.advice
        topic, moments = self._found.advice.topic, self._found.advice.moments
        # Two positions that show the same numbers are the same drill, wherever they lie.
        own: dict[tuple[int, ...], Layout] = {}
        for moment in moments[:_MOMENTS_TRIED]:
            if layout := self._position(moment):
                shown = sorted(map(layout.numbers.at, each(layout.opened)))
                own.setdefault(tuple(shown) if len(shown) > 1 else (), layout)
        open_teacher(self._context).practise(topic, [*own.values()][:_OWN_DRILLS])

    def _position(self, moment: Moment) -> Layout | None:
        """Return the field as it was before a move, unless it is missing or would spoil a day."""
        saved = self._context.games.load(moment.game) if moment.place is not None else None
        if not (saved and saved.layout) or self._context.day_at_stake(saved.layout):
            return None
        before = replace(saved, moves=saved.moves[: moment.place]).at_end()
        return replace(saved.layout, opened=before.state.opened)


def _losses(found: Progress) -> list[tuple[list[str], list[Moment]]]:
    """Return a line's cells and its moments, for each cause that has lost a game."""
    return [
        ([words, str(len(games))], [Moment(game, None) for game in games])
        for cause, words in CAUSES.items()
        if (games := found.lost_by(cause))
    ]


def _patterns(found: Progress) -> list[tuple[list[str], list[Moment]]]:
    """Return a line's cells and its moments, for each pattern that the player has met."""
    return [
        ([skill.capitalize(), str(it.met), str(len(it.missed)), _seconds(it.seconds)], it.moments)
        for skill, it in standings(found.appraisals).items()
        if it.met
    ]


def _medal_card(rung: Rung) -> Part:
    held = "No medal yet" if rung.medal is None else f"{rung.medal.word} won"
    lines = Stack(*map(Line, (rung.level.capitalize(), held, rung.aim)), may_touch=True)
    return Illustrated(rung.picture, lines)


class _Moments(Form):
    """This lists moves of one kind, each of which opens in the study screen."""

    closes_on_escape = True

    def __init__(self, context: Context, found: Progress, name: str, moments: list[Moment]) -> None:
        self._context, self._name, self._moments = context, name, moments
        games = (found.games[moment.game] for moment in moments)
        entries = [Entry([g.level.capitalize(), g.started[:16].replace("T", " ")]) for g in games]
        super().__init__(context.stack, Listing.of(entries, self._study))

    def parts(self) -> Sequence[Part]:
        return [Heading("Moments"), Section(self._name), self.selected, Keys(CONFIRM, BACK)]

    def _study(self, line: int) -> None:
        game, place = self._moments[line]
        if saved := self._context.games.load(game):
            study = partial(Study, self._context, saved, reviews=True, place=place)
            show_mines(self._context, saved, study)


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.1f} s"
