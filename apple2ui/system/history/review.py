"""The review on the screen."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial

from apple2ui.engine.game import State
from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.engine.played import PlayedGame
from apple2ui.engine.position import Position
from apple2ui.engine.solver.review import Judgement, Verdict
from apple2ui.machine.keys import Key
from apple2ui.machine.page import COLUMNS
from apple2ui.play import coach
from apple2ui.play.app import open_game
from apple2ui.play.context import Context
from apple2ui.play.scene import Remark, Scene, Sign
from apple2ui.play.screens.controls import HINT, ODDS, SHADE, WHY, Consultation, cursor_commands
from apple2ui.play.screens.study import StudyScreen
from apple2ui.system.history import report
from apple2ui.system.programs import app_for, program_showing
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

    def __init__(self, context: Context, played: PlayedGame) -> None:
        assert played.layout
        self._played, self._layout = played, played.layout
        self._program = program_showing(context, played)
        start = played.layout.start or TOP_LEFT
        super().__init__(context, self._scene_of(played.at_start().state, start))
        self.paints = open_game(context, self._program).paints
        self._judgements: list[Judgement] = []
        self._index = 0
        self.work_on(self._judge())

    @property
    def heading(self) -> str:
        if not self._judgements:
            return "REVIEWING..."
        judged = self._judgements[self._index]
        line = f"{self._index + 1}/{len(self._judgements)} {report.verdict_words(judged)}"
        labels = ", ".join(report.labels(judged))
        return (f"{line} ({labels})" if labels else line).upper()[:COLUMNS]

    def commands(self) -> Commands:
        leaving: Commands = {BACK: self.close, QUIT: self.close}
        if not self._judgements:
            return leaving
        return {
            _EARLIER: partial(self._show, self._index - 1),
            _LATER: partial(self._show, self._index + 1),
            UP: partial(self._show_mistake, -1),
            DOWN: partial(self._show_mistake, 1),
            **Consultation(self, self.scene).commands(),
            **cursor_commands(self.scene, _CURSOR),
            _SUMMARY: self._show_summary,
            CONFIRM: self._play_on,
            **leaving,
        }

    def scroll(self, notches: int) -> None:
        if self._judgements:
            self._show(self._index + notches)

    def _judge(self) -> Generator[None, None, None]:
        self._judgements = yield from report.judge(self._played)
        indexes = range(len(self._judgements))
        fatal = [index for index in indexes if self._judgements[index].fatal]
        mistakes = [index for index in indexes if self._judgements[index].is_mistake]
        if indexes:
            yield from self._look_at(
                fatal[-1] if fatal else mistakes[0] if mistakes else indexes[-1]
            )

    def _show(self, index: int) -> None:
        self.work_on(self._look_at(max(min(index, len(self._judgements) - 1), 0)))

    def _look_at(self, index: int) -> Iterator[None]:
        self._index, judged = index, self._judgements[index]
        self.show(self._scene_of(judged.before, judged.move.square))
        self.scene.say((yield from _comment(self.scene.position, judged)))

    def _scene_of(self, state: State, cursor: Square) -> Scene:
        position = Position.in_play(self._layout, state.opened)
        return Scene(position, state, cursor, shows_start=bool(self._played.field.layout))

    def _show_mistake(self, direction: int) -> None:
        """Go to the next mistake. They go round, so that one key visits them all."""
        count = len(self._judgements)
        indexes = ((self._index + direction * step) % count for step in range(1, count + 1))
        mistake = next((index for index in indexes if self._judgements[index].is_mistake), None)
        if mistake is None:
            self.scene.say(Remark("THERE IS NO MISTAKE IN THIS GAME"))
        else:
            self._show(mistake)

    def _show_summary(self) -> None:
        lines = (
            f"{name:18}{value:>18}".upper() for name, value in report.summary(self._judgements)
        )
        self.stack.push(Card(self.stack, "REVIEW", "\n\n".join(lines)))

    def _play_on(self) -> None:
        """Play from this position, with its marks, as a field played again."""
        field = self._played.field.again(replace(self._layout, opened=self.scene.state.opened))
        app_for(self.context, self._program).play(field).carry_over(self.scene)


def _comment(position: Position, judged: Judgement) -> Generator[None, None, Remark]:
    if judged.wrong_marks:
        signs = [(Sign.WRONG_MARK, judged.wrong_marks)]
        return Remark("THE CHORD TRUSTED THE MARK AT X,", signs=signs, more="WHICH IS NO MINE")
    if judged.verdict in _PLAIN_WORDS:
        return Remark(_PLAIN_WORDS[judged.verdict])
    if judged.best:
        return Remark("NOTHING WAS SAFE,", more="AND NO GUESS WAS BETTER")
    advice = yield from coach.hint(position, judged.move.square, judged.before.marked)
    assert advice.square
    needless = judged.verdict is Verdict.NEEDLESS
    sign = Sign.NEW_SAFE if needless else Sign.BEST_GUESS
    return advice._replace(
        signs=[*advice.signs, (sign, position.grid.only(advice.square))],
        more="+ WAS THERE TO TAKE. W SHOWS WHY" if needless else "? WAS THE BEST GUESS",
    )
