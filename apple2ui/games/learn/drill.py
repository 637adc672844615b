"""Shows one drill after another, and judges each answer.

`Squares` is an int used as a set of bits, one for each square (see `engine.grid`).
"""

from collections.abc import Callable, Generator, Iterator, Sequence

from apple2ui.engine.game import State
from apple2ui.engine.grid import Counts, Grid, Square, Squares
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.solver.advice import CHECKING_FLAGS, CHORDING
from apple2ui.engine.solver.frontier import settle_single_numbers
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof.rounds import rounds
from apple2ui.games.learn.answers import (
    right_to_open,
    safest_guess,
    why_not_flag,
    why_not_open,
    why_right,
    why_safest,
    why_that_flag,
)
from apple2ui.games.learn.chapter import in_words
from apple2ui.games.learn.topics import FLAGGING
from apple2ui.games.learn.tutor import Drill, Tutor
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.explaining import justify
from apple2ui.play.scene import Remark, Scene, Sign, Thinking
from apple2ui.play.screens.board import BoardScreen
from apple2ui.play.screens.controls import HINT, MARK, REVEAL, SHADE, WHY, Consultation
from apple2ui.play.screens.pointing import ZOOM
from apple2ui.records.learning import Mistake
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, CONFIRM, QUIT, Command, Commands
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Heading, Keys
from apple2ui.ui.wording import either

_FIND = "Open a square that is certainly safe. Put down flags if they help you think."
_FIND_FLAGGED = "Open a square that is certainly safe. Every flag here is on a mine."
_FIND_OWN = "In one of your games you guessed here, and need not have. Open a safe square."
_GUESS = "No square is certainly safe. Open the one that is least likely to be a mine."
_QUESTIONS = {
    FLAGGING: "Find a square that has to be a mine, and flag it: {flag}.",
    CHECKING_FLAGS: "One of these flags is wrong. Find it, and take it away: {flag}.",
    CHORDING: "Find a number that has all its flags, and choose the number itself: {open}.",
}
_SKIP = Command("N", word="New")
_ANSWER = Command(*WHY.keys, word="Answer")
_NEXT = Command(*REVEAL.keys, word="Next drill")
_FINISH = Command(*REVEAL.keys, word="To the map")


class DrillScreen(BoardScreen):
    """Asks for a safe square, and says why the answer is right or wrong."""

    opens_squares = True

    def __init__(
        self,
        context: Context,
        tutor: Tutor,
        *,
        then: Callable[[], None] | None = None,
        leave: Callable[[], None] | None = None,
    ) -> None:
        """Set up the drills. `then` is called when they are passed, or the tutor has no more."""
        super().__init__(context, _waiting_scene())
        self._tutor = tutor
        self._leave = leave or self.close
        self._then = then or self._leave
        self._drill: Drill | None = None
        self._question = Remark("")
        self._is_answered = self._is_hinted = False
        self._run = 0

    @property
    def _has_passed(self) -> bool:
        goal = self._tutor.run_to_pass
        return bool(goal) and self._run == goal

    @property
    def _topic(self) -> str:
        return self._drill.topic if self._drill else ""

    def head(self) -> Sequence[Part]:
        if not self._drill:
            return [Heading("Drills")]
        goal = f" of {self._tutor.run_to_pass}" if self._tutor.run_to_pass else ""
        mines = counted(self.scene.position.mine_count, "mine")
        title = "Chapter passed!" if self._has_passed else self._drill.title
        return self.titled(title, f"Right in a row: {self._run}{goal}", mines)

    def keys(self) -> Keys:
        if self._is_answered:
            why = WHY if self.scene.remark and self.scene.remark.steps else None
            return Keys(_FINISH if self._has_passed else _NEXT, why, SHADE, BACK)
        return Keys(REVEAL, MARK, *ZOOM, _ANSWER if self._is_hinted else HINT, _SKIP, BACK)

    def set_visible(self, visible: bool) -> None:
        if visible and not self._drill and not self.background:
            self.background.begin(self._set_drill())

    def commands(self) -> Commands:
        leaving: Commands = dict.fromkeys((BACK, QUIT), self._leave)
        if not self._drill:
            return leaving
        if self._is_answered:
            asking = Consultation(self, self.scene).commands()
            return {
                **dict.fromkeys((_NEXT, _FINISH, CONFIRM, _SKIP), self._ask),
                WHY: asking[WHY],
                SHADE: asking[SHADE],
                **leaving,
            }
        return {
            **self.cursor_commands(),
            REVEAL: lambda: self.on_square(Action.REVEAL, self.scene.cursor),
            MARK: lambda: self.on_square(Action.MARK, self.scene.cursor),
            HINT: self._give_hint,
            _ANSWER: self._give_up,
            _SKIP: self._skip,
            **self.finger_commands(),
            **leaving,
        }

    def on_square(self, action: Action, square: Square) -> None:
        scene = self.scene
        if self._is_answered:
            self._ask()
        elif self._topic == FLAGGING and action is Action.MARK and scene.is_covered(square):
            self._answer_by_flag(square)
        elif self._topic == CHECKING_FLAGS and scene.grid.only(square) & scene.state.marked:
            self._answer_by_unflagging(square)
        elif self._topic in (FLAGGING, CHECKING_FLAGS) or (
            self._topic == CHORDING and scene.is_covered(square)
        ):
            scene.say(Remark(f"Not like that. {self._question.text}"))
        elif self._drill and action is Action.MARK:
            scene.toggle_marks(scene.grid.only(square) & scene.position.covered)
            self.machine.play(Sound.CLICK)
            scene.say(self._question)
        elif self._drill and (chosen := self._chosen_by(square)):
            self._answer(chosen)
        elif self._drill:
            scene.say(Remark(f"{self._why_nothing_opens(square)} {self._question.text}"))

    def _why_nothing_opens(self, square: Square) -> str:
        position, marked = self.scene.position, self.scene.state.marked
        only = position.grid.only(square)
        if only & marked:
            return "A flag guards that square."
        if self._topic != CHORDING:
            return "That square is open already."
        around = position.grid.around(only)
        if not around & position.covered & ~marked:
            return "Nothing is left to open there."
        is_short = (around & marked).bit_count() < position.numbers.at(only)
        return f"That one has too {'few' if is_short else 'many'} flags."

    def _chosen_by(self, square: Square) -> Squares:
        """Find what choosing a square opens: itself, or the rest round a fully flagged number."""
        position, marked = self.scene.position, self.scene.state.marked
        only = position.grid.only(square)
        return position.chord(only, marked) or (only & position.covered & ~marked)

    def _ask(self) -> None:
        """Go on to the next drill, or finish if the player has passed."""
        self.machine.let_go()
        if self._has_passed:
            self._then()
        else:
            self._drill, self._is_answered, self._is_hinted = None, False, False
            self.show(_waiting_scene())
            self.background.begin(self._set_drill())

    def _skip(self) -> None:
        assert self._drill
        self._tutor.put_off(self._drill)
        self._ask()

    def _set_drill(self) -> Generator[None, None, None]:
        """Get the next drill from the tutor, in slices, and show it with its question."""
        if not (drill := (yield from self._tutor.next_drill())):
            self._then()
            return
        grid, opened = drill.layout.grid, drill.layout.opened
        scene = Scene(Position.in_play(drill.layout, opened), State(opened))
        scene.move_cursor(grid.nearest(opened, grid.centre))
        odds = odds_of(scene.position)
        if drill.comes_flagged:
            plainly_safe, plain_mines = settle_single_numbers(scene.position)
            scene.toggle_marks(plain_mines)
            if drill.topic == CHECKING_FLAGS:
                scene.toggle_marks(self.context.dice(self.context.seed).one_of(plainly_safe))
        text = _GUESS if not odds.safe else _FIND_FLAGGED if scene.state.marked else _FIND
        text = _QUESTIONS.get(drill.topic, text)
        text = in_words(text, self.machine)
        if isinstance(drill.source, Mistake):
            scene.move_cursor(drill.source.square)
            yield from _flag_distant_mines(scene)
            text = _FIND_OWN
        self._drill, self._question = drill, Remark(text)
        scene.say(self._question)
        self.show(scene)

    def _answer(self, chosen: Squares) -> None:
        scene, taught = self.scene, self._tutor.taught
        wrong = chosen & ~right_to_open(scene.position)
        square = scene.grid.square(wrong or chosen)
        self._count_an_answer(solved=not wrong)
        if self._topic == CHORDING and not wrong:
            signs = [(Sign.NUMBER, scene.grid.only(scene.cursor)), (Sign.NEW_SAFE, chosen)]
            scene.say(Remark("Right! In a game, that opens the rest around it.", signs=signs))
        elif wrong:
            self.think(why_not_open(scene, square, taught))
        elif odds_of(scene.position).safe:
            self.think(why_right(scene, square, taught))
        else:
            scene.say(why_safest(scene.position, square, "Right! "))

    def _answer_by_flag(self, square: Square) -> None:
        is_right = bool(self.scene.grid.only(square) & odds_of(self.scene.position).mined)
        self._count_an_answer(solved=is_right)
        self.think(
            (why_right if is_right else why_not_flag)(self.scene, square, self._tutor.taught)
        )

    def _answer_by_unflagging(self, square: Square) -> None:
        is_wrong = bool(self.scene.grid.only(square) & odds_of(self.scene.position).safe)
        self._count_an_answer(solved=is_wrong)
        opening = "Right! That flag was wrong." if is_wrong else "No: that flag is on a mine."
        self.think(why_that_flag(self.scene, square, opening))

    def _count_an_answer(self, *, solved: bool) -> None:
        self._count(solved=solved)
        self.machine.play(Sound.CLICK if solved else Sound.BELL)
        self.stack.strays.note_ending()

    def _give_hint(self) -> None:
        self._is_hinted = True
        self.think(self._where_to_look())

    def _where_to_look(self) -> Thinking:
        """Light the numbers that matter. This hint does not count as a wrong answer."""
        scene = self.scene
        if not odds_of(scene.position).safe:
            return (yield from coach.shading(scene.position))
        advice = yield from self._the_answer()
        signs = (sign for step in advice.steps or [advice] for sign in step.signs)
        lit = [(sign, squares) for sign, squares in signs if sign is Sign.NUMBER and squares]
        where = "Look at the lit numbers" if lit else "Count the mines that are left"
        how = either(self.machine, keys="W gives the answer", finger="You can ask for the answer")
        return Remark(f"{where}. {how}, but that counts as a wrong one.", signs=lit)

    def _give_up(self) -> None:
        self._count(solved=False)
        self.think(self._the_answer())

    def _the_answer(self) -> Thinking:
        position, cursor = self.scene.position, self.scene.cursor
        if self._topic == FLAGGING:
            plain = sum(finding.mines for finding in next(rounds(position))[:1])
            mine = position.grid.nearest(plain, cursor)
            return (yield from justify(position, odds_of(position), mine, 0, "Here is one."))
        if self._topic == CHECKING_FLAGS:
            flag = position.grid.square(self.scene.state.marked & odds_of(position).safe)
            return (
                yield from why_that_flag(self.scene, flag, "The crossed flag is the wrong one.")
            )
        if not odds_of(position).safe:
            return safest_guess(position, cursor)
        return (yield from coach.hint(position, cursor, self.scene.state.marked))

    def _count(self, *, solved: bool) -> None:
        assert self._drill
        self._tutor.count(self._drill, solved=solved)
        self._is_answered = True
        self._run = (self._run + 1) if solved else 0


def _waiting_scene() -> Scene:
    blank = Position(Grid(8, 6), 0, Counts(), 0)
    return Scene(blank, State(), remark=Remark("Finding a drill..."))


def _flag_distant_mines(scene: Scene) -> Iterator[None]:
    """Flag the certain mines, so that a large position can be read, except the answer's own."""
    advice = yield from coach.hint(scene.position, scene.cursor, 0)
    in_proof = 0
    for step in advice.steps or [advice]:
        for _, squares in step.signs:
            in_proof |= squares
    scene.toggle_marks(odds_of(scene.position).mined & ~in_proof)
