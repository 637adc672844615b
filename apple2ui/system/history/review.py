"""The review on the screen."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

from apple2ui.engine.moves import Action, Move
from apple2ui.engine.solver.review import Judgement, Verdict
from apple2ui.machine.keys import Key, Mouse
from apple2ui.machine.page import COLUMNS
from apple2ui.play import controls
from apple2ui.play.context import Context
from apple2ui.play.controls import HINT, ODDS, SHADE, WHY, coach_commands
from apple2ui.play.explaining import advise
from apple2ui.play.remark import Remark, Sign
from apple2ui.play.session import Session
from apple2ui.play.study import StudyScreen
from apple2ui.records.games import SavedGame
from apple2ui.system.history import report
from apple2ui.system.launching import app_for
from apple2ui.ui.cards import Card
from apple2ui.ui.commands import BACK, CONFIRM, DOWN, QUIT, UP, Command, Commands

_EARLIER, _LATER = Command("<", ",", Key.LEFT), Command(">", ".", Key.RIGHT)
_SUMMARY = Command("S")
# The Apple's own diamond of cursor keys, since the arrows are taken.
_CURSOR = {Command("I"): (0, -1), Command("J"): (-1, 0), Command("K"): (1, 0), Command("M"): (0, 1)}
_PLAIN_WORDS = {
    None: "A MARK",
    Verdict.FIRST: "THE FIRST SQUARE",
    Verdict.PROVEN: "THIS WAS CERTAINLY SAFE",
    Verdict.WASTED: "THIS CHANGED NOTHING",
}


class Review(StudyScreen):
    """The position before one move, with the cursor on it and the coach's verdict."""

    keys = (
        {_EARLIER: "PREV", _LATER: "NEXT", DOWN: "MISTAKE", _SUMMARY: "SUM", BACK: "END"},
        {HINT: "HINT", WHY: "WHY", ODDS: "ODDS", SHADE: "VIEW", CONFIRM: "PLAY"},
    )

    def __init__(
        self, context: Context, saved: SavedGame, leave: Callable[[], None] | None = None
    ) -> None:
        super().__init__(context)
        self._saved = saved
        self._leave = leave or self.close
        self.paints = context.catalog[saved.program].open(context).paints
        self._judgements: list[Judgement] = []
        self._place = 0
        self.session = Session.rewound(context, saved)
        self.session.think(self._judge())

    @property
    def heading(self) -> str:
        if not self._judgements:
            return "REVIEWING..."
        judged = self._judgements[self._place]
        line = f"{self._place + 1}/{len(self._judgements)} {report.verdict_words(judged)}"
        labels = ", ".join(report.labels(judged))
        return (f"{line} ({labels})" if labels else line).upper()[:COLUMNS]

    def commands(self) -> Commands:
        leaving: Commands = {BACK: self._leave, QUIT: self._leave}
        if not self._judgements:
            return leaving
        session = self.session
        return {
            _EARLIER: partial(self._show, self._place - 1),
            _LATER: partial(self._show, self._place + 1),
            UP: partial(self._show_mistake, -1),
            DOWN: partial(self._show_mistake, 1),
            **coach_commands(session),
            **{
                key: partial(controls.move_cursor, session, session.cursor.moved(*step))
                for key, step in _CURSOR.items()
            },
            _SUMMARY: self._show_summary,
            CONFIRM: self._play_on,
            **leaving,
        }

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.pressed and (square := self.square_at(mouse.point)):
            self.session.cursor = square
            self.obey(ODDS)
        else:
            super().on_mouse(mouse)

    def scroll(self, notches: int) -> None:
        if self._judgements:
            self._show(self._place + notches)

    def _judge(self) -> Generator[None, None, None]:
        self._judgements = yield from report.judge(self._saved)
        places = range(len(self._judgements))
        fatal = [place for place in places if self._judgements[place].fatal]
        mistakes = [place for place in places if self._judgements[place].is_mistake]
        if places:
            self._show(fatal[-1] if fatal else mistakes[0] if mistakes else places[-1])

    def _show(self, place: int) -> None:
        self._place = max(min(place, len(self._judgements) - 1), 0)
        judged = self._judgements[self._place]
        self.session = Session.rewound(self.context, self._saved)
        self.session.game.state, self.session.cursor = judged.before, judged.move.square
        self.session.think(_comment(self.session, judged))

    def _show_mistake(self, direction: int) -> None:
        """They go round, so that one key visits them all."""
        count = len(self._judgements)
        places = ((self._place + direction * step) % count for step in range(1, count + 1))
        mistake = next((place for place in places if self._judgements[place].is_mistake), None)
        if mistake is None:
            self.session.remark = Remark("THERE IS NO MISTAKE IN THIS GAME")
        else:
            self._show(mistake)

    def _show_summary(self) -> None:
        lines = (
            f"{name:18}{value:>18}".upper() for name, value in report.summary(self._judgements)
        )
        self.stack.push(Card(self.stack, "REVIEW", "\n\n".join(lines)))

    def _play_on(self) -> None:
        """From this position, with its marks, as a field played again."""
        state, cursor, saved = self.session.game.state, self.session.cursor, self._saved
        assert saved.layout
        app = app_for(self.context, saved.program)
        app.play(saved.field.again(replace(saved.layout, opened=state.opened)))
        session = app.sessions[-1]
        for mark in saved.layout.grid.members(state.marked):
            session.repeat(Move(Action.MARK, mark))
        session.cursor = cursor


def _comment(session: Session, judged: Judgement) -> Generator[None, None, None]:
    game = session.game
    if judged.wrong_marks:
        signs = [(Sign.WRONG_MARK, judged.wrong_marks)]
        session.remark = Remark(
            "THE CHORD TRUSTED THE MARK AT X,", signs=signs, more="WHICH IS NO MINE"
        )
    elif judged.verdict in _PLAIN_WORDS:
        session.remark = Remark(_PLAIN_WORDS[judged.verdict])
    elif judged.best:
        session.remark = Remark("NOTHING WAS SAFE,", more="AND NO GUESS WAS BETTER")
    else:
        advice = yield from advise(game.position, judged.move.square, game.state.marked)
        assert advice.square
        needless = judged.verdict is Verdict.NEEDLESS
        sign = Sign.NEW_SAFE if needless else Sign.BEST_GUESS
        session.remark = advice._replace(
            signs=[*advice.signs, (sign, game.grid.only(advice.square))],
            more="+ WAS THERE TO TAKE. W SHOWS WHY" if needless else "? WAS THE BEST GUESS",
        )
