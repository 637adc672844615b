"""One drill after another."""

from collections.abc import Generator
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.solver.drills import Skill
from apple2ui.engine.solver.odds import odds_of
from apple2ui.games.drills.tutor import Drill, Tutor
from apple2ui.machine.keys import Button, Mouse
from apple2ui.machine.speaker import Sound
from apple2ui.play import coach, controls
from apple2ui.play.app import GameApp
from apple2ui.play.chances import percent
from apple2ui.play.controls import MARK, REVEAL, WHY
from apple2ui.play.explaining import advise
from apple2ui.play.remark import Remark, Sign
from apple2ui.play.session import Session
from apple2ui.play.study import StudyScreen
from apple2ui.text import counted
from apple2ui.ui.commands import BACK, QUIT, STEPS, Command, Commands

_QUESTION = Remark("OPEN A SQUARE THAT MUST BE SAFE")
_NEXT = Command("N")
_ASKING = ({REVEAL: "ANSWER", MARK: "FLAG", _NEXT: "SKIP"}, {WHY: "SHOW ME", QUIT: "QUIT"})
_ANSWERED = ({REVEAL: "NEXT DRILL"}, {WHY: "WHY", QUIT: "QUIT"})


class DrillScreen(StudyScreen):
    """Asks for a safe square, and says whether the answer could be proven."""

    def __init__(self, app: GameApp) -> None:
        super().__init__(app.context)
        self._app = app
        self._tutor = Tutor(app.context)
        self._drill: Drill | None = None
        self._answered = False
        self._run = 0
        self.keys = _ASKING
        self.session = Session(app.context, app.name, Field.sized(8, 6, 0))
        self._ask()

    @property
    def heading(self) -> str:
        if not self._drill:
            return "DRILLS"
        source = self._drill.source
        name = source.upper() if isinstance(source, Skill) else "YOUR OWN GAME"
        return f"{name}   {counted(self.session.game.mine_count, 'MINE')}   RUN {self._run}"

    def commands(self) -> Commands:
        session = self.session
        always: Commands = {WHY: self._show_why, _NEXT: self._skip, QUIT: self._app.close}
        if self._answered:
            return {REVEAL: self._ask, MARK: self._ask, **always, BACK: self._app.close}
        return {
            **{
                way: partial(controls.move_cursor, session, session.cursor.moved(*step))
                for way, step in STEPS.items()
            },
            REVEAL: self._answer,
            MARK: self._flag,
            **always,
            BACK: self._app.close,
        }

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and (square := self.square_at(mouse.point)):
            self.session.cursor = square
            if self._answered:
                self.stack.strays.spend_click(mouse.point)
            self.obey(MARK if mouse.button is Button.RIGHT else REVEAL)
        else:
            super().on_mouse(mouse)

    def _ask(self) -> None:
        self.session.think(self._set_drill())

    def _skip(self) -> None:
        if self._drill and not self._answered:
            self._tutor.put_off(self._drill)
        self._ask()

    def _set_drill(self) -> Generator[None, None, None]:
        drill = yield from self._tutor.next_drill()
        session = Session(self.context, self._app.name, Field.given(drill.layout))
        game = session.game
        if isinstance(drill.source, Skill):
            session.cursor = game.grid.nearest(game.state.opened, game.grid.centre)
        else:
            session.cursor = drill.source.square
            yield from _mark_distant_mines(session, drill.source.square)
        session.remark = _QUESTION
        self._drill, self.session, self._answered, self.keys = drill, session, False, _ASKING

    def _flag(self) -> None:
        self.session.play(Action.MARK, self.session.cursor)
        self.session.remark = _QUESTION

    def _answer(self) -> None:
        session, game = self.session, self.session.game
        if not game.can_reveal(session.cursor):
            session.remark = _QUESTION._replace(more="CHOOSE A COVERED ONE WITH NO FLAG")
            return
        square, odds = game.grid.only(session.cursor), odds_of(game.position)
        solved = bool(square & odds.safe)
        self._count(solved=solved)
        self.machine.play(Sound.CLICK if solved else Sound.BELL)
        if solved:
            words = "RIGHT!"
        elif square & odds.mined:
            words = "NO: THAT MUST BE A MINE"
        else:
            words = f"NO: THAT IS A GUESS, {percent(odds.at(square))} MINE"
        session.remark = Remark(words, signs=[(Sign.NEW_SAFE, odds.safe)], more="EACH + IS SAFE")

    def _show_why(self) -> None:
        if not self._answered:
            self._count(solved=False)
        coach.say_why(self.session)

    def _count(self, *, solved: bool) -> None:
        assert self._drill
        self._tutor.count(self._drill, solved=solved)
        self._answered, self.keys = True, _ANSWERED
        self._run = self._run + 1 if solved else 0


def _mark_distant_mines(session: Session, near: Square) -> Generator[None, None, None]:
    """A large position is hard to read with no flags, but those of the answer are left to find."""
    game = session.game
    advice = yield from advise(game.position, near, 0)
    in_proof = 0
    for step in advice.following or ():
        for _, squares in step.signs:
            in_proof |= squares
    for mine in game.grid.members(odds_of(game.position).mined & ~in_proof):
        game.play(Move(Action.MARK, mine))
