"""One drill after another."""

from collections.abc import Callable, Iterator

from apple2ui.engine.game import State
from apple2ui.engine.grid import Counts, Grid
from apple2ui.engine.position import Position
from apple2ui.engine.solver.drills import Skill
from apple2ui.engine.solver.odds import odds_of
from apple2ui.games.drills.tutor import Drill, Tutor
from apple2ui.machine.keys import Button, Mouse
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene, Sign
from apple2ui.play.screens.controls import MARK, REVEAL, WHY, Consultation, cursor_commands
from apple2ui.play.screens.study import StudyScreen
from apple2ui.text import counted, percent
from apple2ui.ui.commands import BACK, QUIT, Command, Commands

_QUESTION = Remark("OPEN A SQUARE THAT MUST BE SAFE")
_BLANK = Position(Grid(8, 6), 0, Counts(), 0)  # until the first drill is made
_NEXT = Command("N")
_ASKING = ({REVEAL: "ANSWER", MARK: "FLAG", _NEXT: "SKIP"}, {WHY: "SHOW ME", QUIT: "QUIT"})
_ANSWERED = ({REVEAL: "NEXT DRILL"}, {WHY: "WHY", QUIT: "QUIT"})


class DrillScreen(StudyScreen):
    """Asks for a safe square, and says whether the answer could be proven."""

    def __init__(self, context: Context, leave: Callable[[], None]) -> None:
        super().__init__(context, Scene(_BLANK, State()))
        self._leave = leave
        self._tutor = Tutor(context)
        self._drill: Drill | None = None
        self._answered = False
        self._run = 0
        self.keys = _ASKING
        self._ask()

    @property
    def heading(self) -> str:
        if not self._drill:
            return "DRILLS"
        source = self._drill.source
        name = source.upper() if isinstance(source, Skill) else "YOUR OWN GAME"
        return f"{name}   {counted(self.scene.position.mine_count, 'MINE')}   RUN {self._run}"

    def commands(self) -> Commands:
        always = {WHY: self._show_why, _NEXT: self._skip, QUIT: self._leave, BACK: self._leave}
        if self._answered:
            return {REVEAL: self._ask, MARK: self._ask, **always}
        return {**cursor_commands(self.scene), REVEAL: self._answer, MARK: self._flag, **always}

    def on_square_clicked(self, mouse: Mouse) -> None:
        if self._answered:
            self.stack.strays.spend_click(mouse.point)
        self.obey(MARK if mouse.button is Button.RIGHT else REVEAL)

    def _ask(self) -> None:
        self.work_on(self._set_drill())

    def _skip(self) -> None:
        if self._drill and not self._answered:
            self._tutor.put_off(self._drill)
        self._ask()

    def _set_drill(self) -> Iterator[None]:
        drill = yield from self._tutor.next_drill()
        grid, opened = drill.layout.grid, drill.layout.opened
        scene = Scene(Position.in_play(drill.layout, opened), State(opened), remark=_QUESTION)
        if isinstance(drill.source, Skill):
            scene.move_cursor(grid.nearest(opened, grid.centre))
        else:
            scene.move_cursor(drill.source.square)
            yield from _mark_distant_mines(scene)
        self._drill, self._answered, self.keys = drill, False, _ASKING
        self.show(scene)

    def _flag(self) -> None:
        scene = self.scene
        if scene.is_covered(scene.cursor):
            scene.toggle_marks(scene.grid.only(scene.cursor))
            self.machine.play(Sound.CLICK)
        scene.say(_QUESTION)

    def _answer(self) -> None:
        scene = self.scene
        square = scene.grid.only(scene.cursor) & scene.position.covered & ~scene.state.marked
        if not square:
            scene.say(_QUESTION._replace(more="CHOOSE A COVERED ONE WITH NO FLAG"))
            return
        odds = odds_of(scene.position)
        solved = bool(square & odds.safe)
        self._count(solved=solved)
        self.machine.play(Sound.CLICK if solved else Sound.BELL)
        if solved:
            words = "RIGHT!"
        elif square & odds.mined:
            words = "NO: THAT MUST BE A MINE"
        else:
            words = f"NO: THAT IS A GUESS, {percent(odds.at(square))} MINE"
        scene.say(Remark(words, signs=[(Sign.NEW_SAFE, odds.safe)], more="EACH + IS SAFE"))

    def _show_why(self) -> None:
        if not self._answered:
            self._count(solved=False)
        Consultation(self, self.scene).say_why()

    def _count(self, *, solved: bool) -> None:
        assert self._drill
        self._tutor.count(self._drill, solved=solved)
        self._answered, self.keys = True, _ANSWERED
        self._run = self._run + 1 if solved else 0


def _mark_distant_mines(scene: Scene) -> Iterator[None]:
    """Flag the certain mines, so that a large position can be read, but for those of the answer."""
    advice = yield from coach.hint(scene.position, scene.cursor, 0)
    in_proof = 0
    for step in advice.following or ():
        for _, squares in step.signs:
            in_proof |= squares
    scene.toggle_marks(odds_of(scene.position).mined & ~in_proof)
