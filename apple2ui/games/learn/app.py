"""The map of the course, and the way from it to each chapter and to the drills."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apple2ui.engine.field import Field, Guarantee
from apple2ui.engine.solver import generation
from apple2ui.games.learn.chapter import Chapter, course
from apple2ui.games.learn.drill import DrillScreen
from apple2ui.games.learn.lesson import Lesson
from apple2ui.games.learn.tutor import (
    RUN_TO_PASS,
    ChapterTutor,
    MistakeTutor,
    MixedTutor,
    find_mistakes,
)
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Button
from apple2ui.machine.speaker import Sound
from apple2ui.play.app import open_game
from apple2ui.play.catalog import Declaration
from apple2ui.play.context import Context
from apple2ui.records import learning, results
from apple2ui.ui.canvas import KEY_ROW, Canvas, CanvasScreen
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import BACK, CONFIRM, QUIT, STEPS, Command, Commands
from apple2ui.ui.screen import App

_GUIDE = """
This course teaches the game from
nothing, one idea at a time.

Each page asks for a move. A click, or
SPACE, opens a square. A right click,
or RETURN, puts down a flag. You
cannot lose: a wrong move is
explained, and taken back.

H gives a hint, and W shows why, a
step at a time. T repeats the task.

After each chapter come its drills.
Get three right in a row to pass it.
ESC goes back to the map, and your
place is kept.
"""
_KEYS = [Command(key) for key in "1234567890"]
_MISTAKES, _PRACTICE = Command("M"), Command("D")
_TOP, _TILE_WIDTH, _TILES_A_COLUMN = 7, 17, 6


class Learn(App):
    """The course. Its pages and drills are not games, so only its last chapter is recorded."""

    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.name = declaration.name

    def start(self) -> None:
        self.go(Map(self))


class Drills(Learn):
    """The course's mixed drills, by themselves."""

    def start(self) -> None:
        self.go(Practice(self.context, self.close))


class Stop(NamedTuple):
    """A place on the map."""

    key: Command
    title: str
    mark: str
    color: Color
    about: str
    go: Callable[[], None]
    is_passed: bool = False


class Map(CanvasScreen):
    """Every chapter with how far the player has come, then their own mistakes, and mixed drills."""

    def __init__(self, app: Learn) -> None:
        super().__init__(app.stack)
        self._app = app
        self._context = app.context
        self._selected = 0

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        if visible:
            to_pass = (place for place, stop in enumerate(self._stops()) if not stop.is_passed)
            self._selected = next(to_pass)
            self.work_on(find_mistakes(self._context), comes_first=False)

    def lay_out(self, canvas: Canvas) -> None:
        stops = self._stops()
        passed = sum(stop.is_passed for stop in stops)
        canvas.heading("Learn to play")
        canvas.centre(3, f"{passed} of {len(course())} chapters passed")
        canvas.meter(range(8, 32), 4, passed / len(course()), Color.GREEN)
        for place, (key, title, mark, color, *_) in enumerate(stops):
            side, line = divmod(place, _TILES_A_COLUMN)
            column, row = side * (_TILE_WIDTH + 4), _TOP + 2 * line
            label = f"{key.key_name} {title}".ljust(_TILE_WIDTH - len(mark)) + mark
            canvas.tile(column, row, label, color, chosen=place == self._selected)
            self.clickable(column, row, _TILE_WIDTH + 2, partial(self._click, stops[place]))
        canvas.centre(20, stops[self._selected].about)
        canvas.keys([CONFIRM, QUIT])

    def commands(self) -> Commands:
        stops = self._stops()
        return {
            **{
                key: partial(
                    self._select, (self._selected + across * _TILES_A_COLUMN + down) % len(stops)
                )
                for key, (across, down) in STEPS.items()
            },
            **{stop.key: stop.go for stop in stops},
            CONFIRM: stops[self._selected].go,
            **dict.fromkeys((QUIT, BACK), self._app.close),
        }

    def _stops(self) -> list[Stop]:
        context = self._context
        done = learning.pages_done(context.database, context.player)
        left = learning.mistakes_left(context.database, context.player)
        own = self._drill_mistakes if left else partial(self._select, len(course()))
        about = (
            "Guesses that you need not have made" if left else "Mistakes from real games come here"
        )
        return [
            *(
                self._stop(key, c, done.get(c.name, 0))
                for key, c in zip(_KEYS, course(), strict=True)
            ),
            Stop(_MISTAKES, "Your mistakes", str(min(left, 99)), Color.PINK, about, own),
            Stop(
                _PRACTICE,
                "Mixed drills",
                "",
                Color.PURPLE,
                "Endless, and harder as you improve",
                self._practise,
            ),
        ]

    def _stop(self, key: Command, chapter: Chapter, done: int) -> Stop:
        context, pages = self._context, len(chapter.pages)
        begin = partial(self._read, chapter, done if done < pages else 0)
        if done > pages if chapter.drills else results.has_won(context.database, context.player):
            about = "Passed. You can read it again"
            return Stop(key, chapter.title, "*", Color.GREEN, about, begin, is_passed=True)
        if done == pages:
            begin = partial(self._follow, chapter)
            return Stop(
                key, chapter.title, "..", Color.ORANGE, "Its drills are still to pass", begin
            )
        if done:
            return Stop(
                key, chapter.title, "..", Color.ORANGE, f"Go on from page {done + 1}", begin
            )
        return Stop(key, chapter.title, "", Color.BLUE, f"RETURN begins {chapter.title}", begin)

    def _read(self, chapter: Chapter, place: int) -> None:
        self._app.go(self, Lesson(self._context, chapter, place, partial(self._follow, chapter)))

    def _follow(self, chapter: Chapter) -> None:
        """Go from a chapter's pages to its drills, or from the last chapter to a real game."""
        if chapter.drills:
            tutor = ChapterTutor(self._context, f"Drill: {chapter.title}", chapter.drills)
            self._app.go(self, DrillScreen(self._context, tutor, then=partial(self._pass, chapter)))
        else:
            self._app.go(self)
            _play_a_game(self._context)

    def _pass(self, chapter: Chapter) -> None:
        context = self._context
        learning.count_page(context.database, context.player, chapter.name, len(chapter.pages) + 1)
        self.machine.play(Sound.TUNE)
        self._app.go(self)

    def _drill_mistakes(self) -> None:
        self.stack.push(DrillScreen(self._context, MistakeTutor(self._context)))

    def _practise(self) -> None:
        self.stack.push(Practice(self._context))

    def _select(self, place: int) -> None:
        self._selected = place

    def _click(self, stop: Stop, _: Button) -> None:
        stop.go()


class Practice(AnyKey, CanvasScreen):
    """How the player stands in each skill, before the mixed drills."""

    def __init__(self, context: Context, leave: Callable[[], None] | None = None) -> None:
        super().__init__(context.stack, self._begin)
        self._context = context
        self._tutor = MixedTutor(context)
        self._leave = leave

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading("Mixed drills")
        canvas.note(3, "Three right in a row pass a skill")
        for number, (skill, (solved, missed, run)) in enumerate(self._tutor.progress().items()):
            row = 6 + 2 * number
            canvas.write(2, row, skill.capitalize())
            canvas.meter(range(16, 25), row, min(run / RUN_TO_PASS, 1), Color.GREEN)
            canvas.write(26, row, f"{f'{solved} of {solved + missed}':>12}")
        canvas.note(19, "Your own mistakes come back here too")
        canvas.centre(KEY_ROW - 1, " PRESS ANY KEY ", Style.INVERSE)

    def commands(self) -> Commands:
        return {**super().commands(), **dict.fromkeys((BACK, QUIT), self._leave or self.close)}

    def _begin(self) -> None:
        self.stack.replace(self, DrillScreen(self._context, self._tutor, leave=self._leave))


def _play_a_game(context: Context) -> None:
    """Play Minefield II on a field that needs no guess, with the coach."""
    field = Field.sized(9, 9, 10)._replace(name="beginner", guarantee=Guarantee.EASY)
    field = field._replace(layout=generation.lay_surely(field, context.dice(context.seed)))
    app = open_game(context, context.home)
    app.begin_with = partial(app.play_lesson, field)
    context.stack.launch(app)
