"""Shows a chapter's pages, one after another.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Callable, Sequence
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.engine.game import Game, State
from apple2ui.engine.grid import Square, Squares, first
from apple2ui.engine.layout import FirstMove, Layout, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.solver.odds import odds_of
from apple2ui.games.learn.answers import right_to_open, safest_guess, why_not_flag, why_not_open
from apple2ui.games.learn.chapter import Ask, Chapter, CoursePage, in_words
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.explaining import justify
from apple2ui.play.pane.fitting import Fit
from apple2ui.play.scene import Remark, Scene, Sign
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import HINT, MARK, REVEAL, SHADE, WHY, Consultation
from apple2ui.records.learning import count_page
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, CONFIRM, EARLIER, NEXT_PAGE, QUIT, Command, Commands
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Keys

_TASK = Command("T", word="The task")


class Lesson(BoardScreen):
    """Asks for each page's moves. A wrong one is explained, and never made."""

    opens_squares = True
    fit = Fit(is_lesson=True, may_turn=False)  # its words say "left" and "above"

    def __init__(
        self, context: Context, chapter: Chapter, place: int, then: Callable[[], None]
    ) -> None:
        self._chapter, self._machine = chapter, context.machine
        self._then = then
        super().__init__(context, self._begin(place))

    def head(self) -> Sequence[Part]:
        pages = f"Page {self._place_in_chapter + 1} of {len(self._chapter.pages)}"
        return self.titled(self._chapter.title, pages, counted(self._game.mine_count, "mine"))

    def keys(self) -> Keys:
        if self._is_done:
            return Keys(NEXT_PAGE, EARLIER, BACK)
        has_steps = self.scene.remark and self.scene.remark.steps
        return Keys(REVEAL, MARK, WHY if has_steps else HINT, _TASK, BACK)

    def commands(self) -> Commands:
        place, scene = self._place_in_chapter, self.scene
        always: Commands = dict.fromkeys((BACK, QUIT), self.close)
        always |= {EARLIER: partial(self._turn_to, place - 1)} if place else {}
        if self._is_done:
            return {
                **dict.fromkeys((NEXT_PAGE, CONFIRM), partial(self._turn_to, place + 1)),
                **always,
            }
        asking = Consultation(self, scene).commands()
        return {
            **self.cursor_commands(),
            REVEAL: partial(self.on_square, Action.REVEAL, scene.cursor),
            MARK: partial(self.on_square, Action.MARK, scene.cursor),
            HINT: self._give_hint,
            WHY: asking[WHY] if scene.remark and scene.remark.steps else self._give_hint,
            SHADE: asking[SHADE],
            **({} if scene.remark == self._task else {_TASK: partial(scene.say, self._task)}),
            **always,
        }

    def on_square(self, action: Action, square: Square) -> None:
        if self._is_done or self._page.ask is Ask.GAME:
            self._turn_to(self._place_in_chapter + 1)
        elif action is Action.MARK:
            self._flag(square)
        elif self.scene.is_covered(square):
            self._open(square)
        else:
            self._chord(square)

    @property
    def _page(self) -> CoursePage:
        return self._chapter.pages[self._place_in_chapter]

    @property
    def _task(self) -> Remark:
        page, (opened, marked, *_) = self._page, self._game.state
        signs = [(Sign.NUMBER, page.lit), (Sign.SHARED, page.shaded & ~opened & ~marked)]
        return Remark(self._worded(page.text), signs=signs)

    def _worded(self, text: str) -> str:
        return in_words(text, self._machine)

    @property
    def _still_asked(self) -> Squares:
        """Return the squares that are still to flag, or once those are done, still to open."""
        page, (opened, marked, *_) = self._page, self._game.state
        return (page.to_flag & ~marked) or (page.to_open & ~opened)

    def _begin(self, place: int) -> Scene:
        """Make that page the current one, with a new game, and return its scene."""
        self._place_in_chapter, self._is_done = place, False
        page = self._page
        self._game = _game_on(page.layout, page.flagged)
        grid = page.layout.grid
        cursor = grid.nearest(page.lit or grid.squares, grid.centre)
        return Scene(self._game.position, self._game.state, cursor, self._task)

    def _turn_to(self, place: int) -> None:
        self.machine.let_go()
        if place < len(self._chapter.pages):
            self.show(self._begin(place))
        else:
            self._then()

    def _open(self, square: Square) -> None:
        scene, ask = self.scene, self._page.ask
        only = scene.grid.only(square)
        if only & scene.state.marked:
            self._refuse("A flag guards its square, so that you cannot open a mine by mistake.")
        elif ask is Ask.FIRST_CLICK:
            self._game = _game_on(self._dealt_around(square), 0)
            self._play(Action.REVEAL, square)
        elif not only & right_to_open(scene.position):
            self.machine.play(Sound.BELL)
            self.think(why_not_open(scene, square, self._chapter.taught))
        elif ask is Ask.CHORD and only & self._page.to_open:
            self._refuse(
                "That square is safe, but try the quick way: choose the lit number itself."
            )
        elif only & self._page.shaded:
            self._refuse("That is safe too, but leave the shaded squares. Open the one beyond.")
        elif only & self._page.layout.mines:
            self._praise("This time it was a mine, but you chose well.", [(Sign.NEW_MINE, only)])
        else:
            self._play(Action.REVEAL, square)

    def _flag(self, square: Square) -> None:
        scene = self.scene
        only = scene.grid.only(square)
        if not scene.is_covered(square):
            self._refuse("That square is open already. A flag goes on a covered one.")
        elif only & odds_of(scene.position).mined:
            self._play(Action.MARK, square)
        else:
            self.machine.play(Sound.BELL)
            self.think(why_not_flag(scene, square, self._chapter.taught))

    def _chord(self, square: Square) -> None:
        """Open the squares round a number. That is always safe: every flag here is on a mine."""
        before = self._game.state
        self._play(Action.CHORD, square)
        if self._game.state == before:
            is_asked = self._page.ask is Ask.CHORD and self.scene.grid.only(square) & self._page.lit
            self._refuse(
                "Nothing opens until this number has all its flags."
                if is_asked
                else "That square is open already. Choose a covered one."
            )

    def _play(self, action: Action, square: Square) -> None:
        game, scene = self._game, self.scene
        if not game.play(Move(action, square)):
            return
        game.outcome = None  # a page may ask for a flag after its last safe square
        scene.position, scene.state = game.position, game.state
        is_one_move = self._page.ask in (Ask.FIRST_CLICK, Ask.GUESS)
        is_page_done = (action is Action.REVEAL) if is_one_move else not self._still_asked
        if is_page_done:
            self._praise()
        else:
            self.machine.play(Sound.CLICK)
            scene.say(self._task)

    def _praise(self, opening: str = "", signs: Sequence[tuple[Sign, Squares]] = ()) -> None:
        """Finish the page: praise the player, and record that the page is done."""
        context, self._is_done = self.context, True
        praise = f"{opening or 'Right!'} {self._page.praise}"
        self.scene.say(Remark(praise, signs=[*self._task.signs, *signs]))
        self.machine.play(Sound.CLICK)
        self.stack.strays.note_ending()
        count_page(context.database, context.player, self._chapter.name, self._place_in_chapter + 1)

    def _refuse(self, text: str) -> None:
        self.scene.say(self._task._replace(text=text))

    def _give_hint(self) -> None:
        scene = self.scene
        self.pane.show_cursor()
        if self._page.ask is Ask.CHORD and not self._still_asked & self._page.to_flag:
            scene.move_cursor(scene.grid.square(self._page.lit))
            self._refuse(self._worded("Choose the lit number itself: {open}."))
        elif asked := first(self._still_asked):
            scene.move_cursor(scene.grid.square(asked))
            opening = "Flag this square." if asked & self._page.to_flag else "This square is safe."
            odds = odds_of(scene.position)
            self.think(justify(scene.position, odds, scene.cursor, scene.state.marked, opening))
        elif self._page.ask is Ask.GUESS:
            guess = safest_guess(scene.position, scene.cursor)
            scene.move_cursor(guess.square or scene.cursor)
            scene.say(guess)
        else:
            scene.say(coach.FIRST_SQUARE_IS_SAFE)

    def _dealt_around(self, square: Square) -> Layout:
        """Lay new mines that leave an opening at the square, and something still to do."""
        grid, dice = self.scene.grid, self.context.dice(self.context.seed)
        while True:
            layout = scatter(grid, self._game.mine_count, square, FirstMove.OPEN, dice)
            if layout.opening(grid.only(square)) != layout.safe:
                return layout


def _game_on(layout: Layout, flagged: Squares) -> Game:
    game = Field.given(layout).new_game()
    game.state = State(layout.opened, flagged)
    return game
