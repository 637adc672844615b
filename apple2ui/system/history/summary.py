"""A finished game's figures, and what can be done with it."""

from apple2ui.engine.game import Goal, Outcome
from apple2ui.engine.played import Measures
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.play.context import Context
from apple2ui.play.settings import ask_for
from apple2ui.records import results
from apple2ui.records.games import SavedGame
from apple2ui.system.export import can_export, copy_code, save_game
from apple2ui.system.history.replay import Replay
from apple2ui.system.history.report import can_review
from apple2ui.system.history.review import Review
from apple2ui.system.programs import app_for
from apple2ui.ui.commands import BACK, CONFIRM, DOWN, UP, Command
from apple2ui.ui.controls import Control, MenuItem
from apple2ui.ui.form import Form
from apple2ui.ui.text import BRIGHT, QUIET, draw_bar, fitted

_REVIEW, _WATCH, _AGAIN, _NEW, _COPY, _SAVE = (Command(key) for key in "RWPNCS")
_MENU_ROWS = range(15, 21)
OUTCOME_COLORS = {
    Outcome.WON: ink(Color.GREEN),
    Outcome.LOST: ink(Color.ORANGE),
    Outcome.ABANDONED: QUIET,
}


class Summary(Form):
    """One finished game. With none, it says so."""

    closes_on_escape = True
    heading = "GAME"

    def __init__(self, context: Context, saved: SavedGame | None) -> None:
        self._context = context
        self._saved = saved
        self._outcome_in_words = saved.outcome_in_words() if saved else ""
        self._facts = _facts(saved) if saved else []
        menu = self._menu(saved) if saved and saved.program in context.catalog else []
        super().__init__(context.stack, _MENU_ROWS, *menu or [MenuItem(BACK, "", self.close)])
        self._has_menu = bool(menu)

    def draw(self, page: Page) -> None:
        draw_bar(page, 0, self.heading, BRIGHT)
        if self._saved:
            self._draw_game(page, self._saved)
        else:
            page.centre(9, "YOU HAVE NOT FINISHED A GAME YET")
            page.centre(11, "ITS TIME AND REPLAY WILL BE HERE", color=QUIET)
        if self._has_menu:
            super().draw(page)
            self.draw_commands(page, 23, {UP: "UP", DOWN: "DOWN", CONFIRM: "GO", BACK: "BACK"})
        else:
            self.draw_commands(page, 23, {BACK: "BACK"})

    def _draw_game(self, page: Page, saved: SavedGame) -> None:
        page.centre(2, fitted(f"{saved.program}: {saved.field.label}", 38))
        when = saved.started[:16].replace("T", " ")
        page.centre(3, f"{fitted(saved.player, 19)}  {when}", color=QUIET)
        outcome = saved.outcome or Outcome.ABANDONED
        verdict = f"  {self._outcome_in_words.upper()}  "
        page.centre(5, verdict, Style.INVERSE, OUTCOME_COLORS[outcome])
        for row, (label, value) in enumerate(self._facts, 7):
            page.write(4, row, label, color=QUIET)
            page.write(36 - len(value), row, value)

    def _menu(self, saved: SavedGame) -> list[Control]:
        context = self._context
        menu: list[Control] = [
            MenuItem(_WATCH, "WATCH IT", lambda: self.stack.push(Replay(context, saved))),
            MenuItem(_AGAIN, "PLAY ITS FIELD AGAIN, UNRANKED", lambda: self._again(saved)),
            MenuItem(_NEW, "NEW GAME LIKE IT", lambda: self._new(saved)),
        ]
        if can_review(saved):
            menu.append(
                MenuItem(_REVIEW, "REVIEW IT", lambda: self.stack.push(Review(context, saved)))
            )
        if can_export(saved):
            menu.append(MenuItem(_COPY, "COPY ITS CODE", lambda: copy_code(context, saved)))
            menu.append(MenuItem(_SAVE, "SAVE IT AS A FILE", lambda: save_game(context, saved)))
        return menu

    def _again(self, saved: SavedGame) -> None:
        assert saved.layout
        app_for(self._context, saved.program).play(saved.field.again(saved.layout))

    def _new(self, saved: SavedGame) -> None:
        if not saved.field.has_fixed_mines:
            ask_for(self._context.settings, saved.field)
        app_for(self._context, saved.program).play_like(saved.field)


class LastGame(Summary):
    """The summary of the player's latest game."""

    heading = "LAST GAME"

    def __init__(self, context: Context) -> None:
        last = results.finished(context.database, 1, context.player)
        super().__init__(context, context.games.load(last[0].id) if last else None)


def _facts(saved: SavedGame) -> list[tuple[str, str]]:
    game = saved.at_end()
    time = ("TIME", f"{saved.seconds:.2f} S")
    if saved.field.rules.goal is Goal.CROSS:
        return [time, ("STEPS", str(len(game.moves))), ("POINTS", str(saved.field.points(game)))]
    measures = Measures.of(game, saved.seconds)
    facts = [
        time,
        ("3BV SOLVED", f"{measures.solved} OF {measures.bbbv}"),
        ("3BV/S", "-" if measures.rate is None else f"{measures.rate:.2f}"),
        ("EFFICIENCY", f"{measures.efficiency:.0%}"),
    ]
    if game.outcome is not Outcome.WON and (estimate := measures.estimated_seconds) is not None:
        facts.append(("ESTIMATED TIME", f"{estimate:.2f} S"))
    if notes := ["HELPED"] * game.helped + ["NO FLAGS"] * measures.no_flag:
        facts.append(("STYLE", ", ".join(notes)))
    return facts
