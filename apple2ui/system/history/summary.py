"""A finished game's figures, and what can be done with it."""

from apple2ui.engine.game import Game, Goal, Outcome, faces_of
from apple2ui.engine.judge import points
from apple2ui.engine.played import Measures
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.play.export import can_export, copy_game, save_game
from apple2ui.play.pane.picture import paint_miniature
from apple2ui.play.screens.controls import COPY, NEW
from apple2ui.play.settings import ask_for
from apple2ui.records.saved import SavedGame
from apple2ui.system.history.report import can_review
from apple2ui.system.history.study import Study
from apple2ui.system.programs import app_playing
from apple2ui.ui.canvas import KEY_ROW, Canvas
from apple2ui.ui.commands import BACK, CONFIRM, Command
from apple2ui.ui.controls import Control, MenuItem
from apple2ui.ui.form import Form
from apple2ui.ui.text import QUIET, fitted

_REVIEW, _WATCH = Command("R", word="Review"), Command("W", word="Watch")
_AGAIN, _SAVE = Command("P", word="Play again"), Command("S", word="Save")
_MENU_ROWS = (16, 18, 20) * 2
_FACT_ROWS = range(8, 13)
OUTCOME_COLORS = {
    Outcome.WON: Color.GREEN,
    Outcome.LOST: Color.ORANGE,
    Outcome.ABANDONED: Color.GREY,
}


class Summary(Form):
    """One finished game. With none, it says so."""

    closes_on_escape = in_color = paints = True
    heading = "A game"

    def __init__(self, context: Context, saved: SavedGame | None) -> None:
        self._context = context
        self._saved = saved
        if saved:
            game = saved.at_end()
            self._outcome_in_words = saved.outcome_in_words(game)
            self._worth = saved.worth.value
            self._facts = _facts(saved, game)
            self._faces = faces_of(game.position, game.state, saved.layout, only_mines=True)
        menu = self._menu(saved) if saved and saved.program in context.catalog else []
        super().__init__(context.stack, _MENU_ROWS, *menu or [MenuItem(BACK, "", self.close)])
        self._has_menu = bool(menu)

    def lay_out(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        if self._saved:
            self._lay_out_game(canvas, self._saved)
        else:
            canvas.centre(9, "You have not finished a game yet")
            canvas.note(11, "Its time and replay will be here")
        if self._has_menu:
            super().lay_out(canvas)
            canvas.note(KEY_ROW - 1, self.selected.about)
        canvas.keys([CONFIRM, BACK] if self._has_menu else [BACK])

    def _lay_out_game(self, canvas: Canvas, saved: SavedGame) -> None:
        color = OUTCOME_COLORS[saved.outcome or Outcome.ABANDONED]
        canvas.large(3, f"{self._outcome_in_words} {saved.seconds:.2f} s", color)
        name = f"{saved.imported or self._context.title_of(saved.program)}: {saved.field.label}"
        canvas.centre(5, fitted(name, 38))
        canvas.note(6, f"{fitted(saved.player, 19)}  {saved.started[:16].replace('T', ' ')}")
        columns = range(19, 39) if canvas.bitmap else range(8, 32)
        if canvas.bitmap:
            paint_miniature(canvas.bitmap, self._faces, range(1, 17), range(7, 14))
        for row, (label, value) in zip(_FACT_ROWS, self._facts, strict=False):
            canvas.write(columns.start, row, label, color=QUIET)
            canvas.write(columns.stop - len(value), row, value)
        if can_review(saved):
            canvas.note(14, self._worth)

    def _menu(self, saved: SavedGame) -> list[Control]:
        context = self._context
        choices = [
            (_WATCH, "See the game again", lambda: self.stack.push(Study(context, saved))),
            (_AGAIN, "Play the same mines, unranked", lambda: self._again(saved)),
            (NEW, "Play new mines, by the same rules", lambda: self._new(saved)),
        ]
        if can_review(saved):
            about = "See what was safe, and what was not"
            choices.append(
                (_REVIEW, about, lambda: self.stack.push(Study(context, saved, reviews=True)))
            )
        if can_export(saved):
            choices.append(
                (COPY, "Copy a line to send a friend", lambda: copy_game(context, saved))
            )
            choices.append((_SAVE, "Save it as a file", lambda: save_game(context, saved)))
        menu: list[Control] = []
        for number, (command, about, action) in enumerate(choices):
            menu.append(item := MenuItem(command, command.word, action))
            item.about, item.columns = about, range(2, 20) if number < 3 else range(21, 38)
        return menu

    def _again(self, saved: SavedGame) -> None:
        assert saved.layout
        if app := app_playing(self._context, saved):
            app.play(saved.field.again(saved.layout))

    def _new(self, saved: SavedGame) -> None:
        if not saved.field.layout:
            ask_for(self._context.settings, saved.field)
        if app := app_playing(self._context, saved):
            app.play_like(saved.field)


class LastGame(Summary):
    """The summary of the player's latest game."""

    heading = "Last game"


def _facts(saved: SavedGame, game: Game) -> list[tuple[str, str]]:
    if saved.field.rules.goal is Goal.CROSS:
        return [("Steps", str(len(game.moves))), ("Points", str(points(saved.worth, game)))]
    measures = Measures.of(game, saved.seconds)
    facts = [
        ("3BV", f"{measures.solved} of {measures.bbbv}"),
        ("3BV/s", "-" if measures.rate is None else f"{measures.rate:.2f}"),
        ("Efficiency", f"{measures.efficiency:.0%}"),
    ]
    if game.outcome is not Outcome.WON and (estimate := measures.estimated_seconds) is not None:
        facts.append(("On pace for", f"{estimate:.0f} s"))
    return facts + [("No flags", "")] * measures.no_flag + [("Paused", "")] * saved.was_paused
