"""What a player's latest games say that they should practise."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from apple2ui.engine.layout import Layout
from apple2ui.engine.solver.advice import FEWEST_GAMES, Moment, standings
from apple2ui.engine.solver.appraisal import Cause
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.play.progress import Progress, progress_of
from apple2ui.play.teacher import open_teacher
from apple2ui.system.history.study import Study
from apple2ui.system.history.trend import FIGURES, trend_of
from apple2ui.system.spoilers import show_mines
from apple2ui.text import counted
from apple2ui.ui.busy import Busy
from apple2ui.ui.buttons import Tabs
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import BACK, CONFIRM, LEFT, NEXT_TAB, RIGHT, Command, Commands
from apple2ui.ui.control import Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part, Space
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, Section, Words

CAUSES = {
    Cause.NEEDLESS: "A guess, when a square was safe",
    Cause.WRONG_CHORD: "A chord on a wrong flag",
    Cause.POOR_GUESS: "A poor guess",
    Cause.UNLUCKY: "Bad luck, on the best guess",
}
_LOSSES, _PATTERNS = "Losses", "Patterns"
_DRILL, _LEVEL = Command("D", word="Practise"), Command("L", word="Level")
_OWN_DRILLS = 5
_GUIDE = """
This adds up your latest 100 games. Practise starts drills for what it advises.

Losses says why you lost. Patterns says how often each was the only way on, how often you guessed
instead, and how long it took you. Choose a line to see those moments.

The charts have a bar for each win on one level. A green one was a new best, and the line is the
average of five.
"""


def show_progress(context: Context, player: str) -> None:
    def show(found: Progress) -> None:
        context.stack.push(ProgressScreen(context, found))

    context.stack.push(Busy(context.stack, "Progress", progress_of(context.games, player), show))


def advice_in_words(found: Progress) -> str:
    if found.advice:
        return found.advice.words
    return f"Advice needs {FEWEST_GAMES} games that are won or lost. You have {len(found.games)}."


def waste_in_words(found: Progress) -> str:
    clicks, seconds = found.wasted
    return f"{counted(clicks, 'click')} did nothing, and cost {seconds:.0f} s"


class ProgressScreen(Form):
    """The advice, above a page of losses, of patterns, or of one figure's chart."""

    guide = _GUIDE
    closes_on_escape = True

    def __init__(self, context: Context, found: Progress) -> None:
        self._context, self._found = context, found
        self._levels = list(found.wins_by_level().items())
        self._tabs = Tabs([_LOSSES, _PATTERNS, *FIGURES], lambda _: self._turn())
        super().__init__(context.stack, self._tabs)
        self._turn()

    def parts(self) -> Sequence[Part]:
        found, page = self._found, self._tabs.name
        top = [Heading("Progress"), Words(advice_in_words(found), color=Color.YELLOW), self._tabs]
        keys = Keys(_DRILL, NEXT_TAB, _LEVEL, CONFIRM if page not in FIGURES else None, BACK)
        if page not in FIGURES:
            early = f"Given up early, and not counted: {found.given_up_early}"
            note = early if page == _LOSSES else waste_in_words(found)
            return [*top, self.selected, Line(note, color=Color.GREY), keys]
        if not self._levels:
            return [*top, Space(), Line("No win yet", align=Align.CENTRE), Space(), keys]
        level, wins = self._levels[0]
        name = Line(level.capitalize(), counted(len(wins), "win"))
        return [*top, name, trend_of(wins, FIGURES[page]), keys]

    def commands(self) -> Commands:
        has_levels = self._tabs.name in FIGURES and len(self._levels) > 1
        return {
            **super().commands(),
            NEXT_TAB: self._tabs.press,
            LEFT: partial(self._tabs.adjust, -1),
            RIGHT: self._tabs.press,
            **({_DRILL: self._drill} if self._found.advice else {}),
            **({_LEVEL: lambda: self._levels.append(self._levels.pop(0))} if has_levels else {}),
        }

    def _turn(self) -> None:
        found, page = self._found, self._tabs.name
        if page == _LOSSES:
            titles = ["Lost by", "Games"]
            moments = [[Moment(game, None) for game in found.lost_by(cause)] for cause in CAUSES]
            lines = [[why, str(len(m))] for why, m in zip(CAUSES.values(), moments, strict=True)]
        elif page == _PATTERNS:
            titles, skills = ["Pattern", "Met", "Missed", "Took"], standings(found.appraisals)
            moments = [standing.moments for standing in skills.values()]
            lines = [
                [skill.capitalize(), str(it.met), str(len(it.missed)), _seconds(it.seconds)]
                for skill, it in skills.items()
            ]
        else:
            self.offer(Control())
            return

        def show(place: int) -> None:
            if moments[place]:
                self.stack.push(_Moments(self._context, found, lines[place][0], moments[place]))

        self.offer(Listing.of([*map(Entry, lines)], show, titles=titles))

    def _drill(self) -> None:
        assert self._found.advice
        _, topic, moments = self._found.advice
        own = [layout for moment in moments[:_OWN_DRILLS] if (layout := self._position(moment))]
        open_teacher(self._context).practise(topic, own)

    def _position(self, moment: Moment) -> Layout | None:
        saved = self._context.games.load(moment.game)
        if not (saved and saved.layout) or self._context.day_at_stake(saved.layout):
            return None
        before = replace(saved, moves=saved.moves[: moment.place]).at_end()
        return replace(saved.layout, opened=before.state.opened)


class _Moments(Form):
    """Moves of one kind, each of which opens in the study screen."""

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
