"""Shows the map of the course, and leads from it to each chapter and to the drills."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, repeat

from apple2ui.engine.layout import Layout
from apple2ui.games.learn.chapter import Chapter, course
from apple2ui.games.learn.drill import DrillScreen
from apple2ui.games.learn.ending import Ending, play_the_last_game
from apple2ui.games.learn.lesson import Lesson
from apple2ui.games.learn.tutor import (
    RUN_TO_PASS,
    ChapterTutor,
    MistakeTutor,
    MixedTutor,
    TopicTutor,
    find_mistakes,
)
from apple2ui.machine.colors import Color
from apple2ui.machine.keys import SHORTCUTS_LINE, Mouse
from apple2ui.machine.speaker import Sound
from apple2ui.play.catalog import Declaration
from apple2ui.play.context import Context
from apple2ui.play.teacher import Teacher
from apple2ui.records import learning
from apple2ui.ui.buttons import Tile
from apple2ui.ui.canvas import Align
from apple2ui.ui.cards import AnyKey
from apple2ui.ui.commands import BACK, CONFIRM, QUIT, Command, Commands
from apple2ui.ui.control import About
from apple2ui.ui.form import Form
from apple2ui.ui.laid_out import LaidOut
from apple2ui.ui.layout import Abreast, Part, Row, Space
from apple2ui.ui.parts import Heading, Keys, Line, Meter, Words

_GUIDE = """
This course teaches the game from nothing, one idea at a time.

[keys] Each page asks for a move. A click, or SPACE, opens a square. A right click, or RETURN, puts
down a flag. You cannot lose: a wrong move is explained, and taken back.

[finger] Each page asks for a move. Tap a square to open it, and hold it to put down a flag. You
cannot lose: a wrong move is explained, and taken back.

After each chapter come its drills. Get three right in a row to pass it. If you go back to the map,
your place is kept.
"""
_KEYS = [Command(key) for key in "1234567890"]
_MISTAKES, _PRACTICE = Command("M"), Command("D")
_BEGIN = Command(*CONFIRM.keys, word="Begin")


class Learn(Teacher):
    """Runs the course. Its pages and drills are not games; only its last chapter plays one."""

    guide = _GUIDE
    in_color = paints = True

    def __init__(self, context: Context, declaration: Declaration) -> None:
        super().__init__(context.stack)
        self.context = context
        self.name = declaration.name

    def start(self) -> None:
        self.go(Map(self))

    def practise(self, topic: str | None, own: Sequence[Layout]) -> None:
        context = self.context
        tutor = TopicTutor(context, f"Drill: {topic}", topic, own) if topic else MixedTutor(context)
        self.go(DrillScreen(context, tutor, leave=self.close))


class Drills(Learn):
    """Runs the course's mixed drills by themselves."""

    def start(self) -> None:
        self.go(Practice(self.context, self.close))


class Map(Form):
    """Lists each chapter with the player's progress, then their mistakes and the mixed drills."""

    wraps = True

    def __init__(self, app: Learn) -> None:
        self._app = app
        self._context = app.context
        self._passed = 0
        self._is_finished = False
        """Whether the last game has just been won, so that the ending comes next."""
        super().__init__(app.stack, *self._rebuild_tiles())

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        super().set_visible(visible)
        if visible and self._is_finished:
            self._is_finished = False
            self.stack.push(Ending(self._context))
        elif visible:
            self._refresh()
            to_pass = (n for n, stop in enumerate(self._tiles) if stop.color is not Color.GREEN)
            self.select(next(to_pass))
            self.background.begin(find_mistakes(self._context), lambda _: self._refresh())

    def parts(self) -> Sequence[Part]:
        stops, chapters = self._tiles, len(course())
        return [
            Heading("Learn to play"),
            Meter(self._passed / chapters, Color.GREEN, f"{self._passed} of {chapters} passed"),
            Space(),
            Abreast(stops),
            Space(),
            About(self.selected),
            Keys(CONFIRM, QUIT, buttons=[BACK]),
        ]

    def commands(self) -> Commands:
        return {**super().commands(), **dict.fromkeys((QUIT, BACK), self._app.close)}

    def _refresh(self) -> None:
        selected = self.controls.index(self.selected)
        self.offer(*self._rebuild_tiles(), rows=[2] * (len(self._tiles) // 2))
        self.select(selected)

    def _rebuild_tiles(self) -> list[Tile]:
        """Rebuild the map's tiles from the records, and count the chapters that are passed."""
        database, player = self._context.database, self._context.player
        done, left = learning.pages_done(database, player), learning.mistakes_left(database, player)
        chapters = [
            self._chapter_tile(key, chapter, done.get(chapter.name, 0))
            for chapter, key in zip(course(), chain(_KEYS, repeat(None)), strict=False)
        ]
        self._passed = sum(stop.color is Color.GREEN for stop in chapters)
        own = self._drill_mistakes if left else lambda: None
        about = (
            "Guesses that you need not have made" if left else "Mistakes from real games come here"
        )
        harder = "Endless, and harder as you improve"
        self._tiles = [
            *chapters,
            Tile(_MISTAKES, f"Your mistakes: {min(left, 99)}", own, about, color=Color.PINK),
            Tile(_PRACTICE, "Mixed drills", self._practise, harder, color=Color.PURPLE),
        ]
        for tile in self._tiles:
            tile.align = Align.LEFT
        return self._tiles

    def _chapter_tile(self, key: Command | None, chapter: Chapter, done: int) -> Tile:
        """Make a chapter's tile. `done` counts its pages read, plus one once it is passed."""
        pages = len(chapter.pages)
        begin = partial(self._read, chapter, done if done < pages else 0)
        if done > pages:
            about = "Passed. You can read it again"
            return Tile(key, chapter.title, begin, about, color=Color.GREEN, mark="*")
        if not done:
            return Tile(key, chapter.title, begin, f"Begin the chapter {chapter.title}")
        about = f"Go on from page {done + 1}"
        if done == pages:
            begin, about = partial(self._follow, chapter), "Its test is still to pass"
        return Tile(key, chapter.title, begin, about, color=Color.ORANGE, mark="..")

    def _read(self, chapter: Chapter, place: int) -> None:
        self._app.go(self, Lesson(self._context, chapter, place, partial(self._follow, chapter)))

    def _follow(self, chapter: Chapter) -> None:
        """Go from a chapter's pages to its drills, or from the last chapter to a real game."""
        if chapter.drills:
            tutor = ChapterTutor(self._context, chapter)
            self._app.go(self, DrillScreen(self._context, tutor, then=partial(self._pass, chapter)))
        else:
            self._app.go(self)
            play_the_last_game(self._context, partial(self._finish, chapter))

    def _pass(self, chapter: Chapter) -> None:
        self._count_as_passed(chapter)
        self.machine.play(Sound.TUNE)
        self._app.go(self)

    def _finish(self, chapter: Chapter) -> None:
        self._count_as_passed(chapter)
        self._is_finished = True

    def _count_as_passed(self, chapter: Chapter) -> None:
        context = self._context
        learning.count_page(context.database, context.player, chapter.name, len(chapter.pages) + 1)

    def _drill_mistakes(self) -> None:
        self.stack.push(DrillScreen(self._context, MistakeTutor(self._context)))

    def _practise(self) -> None:
        self.stack.push(Practice(self._context))


class Practice(AnyKey, LaidOut):
    """Shows how the player stands in each skill, before the mixed drills begin."""

    def __init__(self, context: Context, leave: Callable[[], None] | None = None) -> None:
        super().__init__(context.stack, self._begin)
        self._context = context
        self._tutor = MixedTutor(context)
        self._leave = leave
        self._skills: list[Part] = []

    @property
    def border(self) -> str:
        return SHORTCUTS_LINE

    def set_visible(self, visible: bool) -> None:
        if visible:
            self._skills = [
                Row(
                    Line(skill.capitalize()),
                    Meter(min(run / RUN_TO_PASS, 1), Color.GREEN),
                    Line(
                        f"{solved} of {solved + missed}" if solved + missed else "",
                        align=Align.RIGHT,
                    ),
                )
                for skill, (solved, missed, run) in self._tutor.progress().items()
            ]

    def parts(self) -> Sequence[Part]:
        words = Words("Three right in a row pass a skill. Your own mistakes come back here too.")
        return [Heading("Mixed drills"), words, Space(), *self._skills, Space(), Keys(_BEGIN, BACK)]

    def commands(self) -> Commands:
        leaving = dict.fromkeys((BACK, QUIT), self._leave or self.close)
        return {**super().commands(), _BEGIN: self._begin, **leaving}

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed:
            self.obey(self.command_at(mouse.point) or _BEGIN)

    def _begin(self) -> None:
        self.stack.replace(self, DrillScreen(self._context, self._tutor, leave=self._leave))
