"""The summary shows a finished game's figures, and what can be done with the game."""

from collections.abc import Generator, Sequence
from functools import partial

from apple2ui.engine.game import Game, Goal, Outcome, faces_of
from apple2ui.engine.judge import Worth, points
from apple2ui.engine.played import Measures
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.play.export import can_export, copy_game, save_game
from apple2ui.play.pane.picture import Miniature
from apple2ui.play.screens.controls import NEW, copy_or_share
from apple2ui.play.settings import ask_for
from apple2ui.records.saved import SavedGame
from apple2ui.system.history.report import can_review
from apple2ui.system.history.study import Study
from apple2ui.system.programs import app_playing
from apple2ui.ui.buttons import Tile
from apple2ui.ui.canvas import Align
from apple2ui.ui.commands import BACK, CONFIRM, Command
from apple2ui.ui.control import About, Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Columns, Part, Row, Space, Stack
from apple2ui.ui.parts import Heading, Keys, Large, Line, Words

_REPLAY = Command("R", "W", word="Replay")
_AGAIN, _SAVE = Command("P", word="Play again"), Command("S", word="Save")
_ABREAST = 3
_NO_GAME = Words(
    "You have not finished a game yet.\nIts time and replay will be here.", align=Align.CENTRE
)
OUTCOME_COLORS = {
    Outcome.WON: Color.GREEN,
    Outcome.LOST: Color.ORANGE,
    Outcome.ABANDONED: Color.GREY,
}


class Summary(Form):
    """This shows one finished game, or says that there is none yet."""

    closes_on_escape = in_color = paints = True
    heading = "A game"

    def __init__(self, context: Context, saved: SavedGame | None) -> None:
        self._context = context
        self._about_the_game: list[Part] = [] if saved else [Space(), _NO_GAME]
        self._menu = self._choices(saved) if saved and saved.program in context.catalog else []
        rows = [len(self._menu[:_ABREAST]), len(self._menu[_ABREAST:])]
        controls: Sequence[Control] = self._menu or [Control()]
        super().__init__(context.stack, *controls, rows=rows)
        if saved:
            self.work_on(self._describe(saved))

    def parts(self) -> Sequence[Part | None]:
        rows = (self._menu[:_ABREAST], self._menu[_ABREAST:])
        return [
            Heading(self.heading),
            *self._about_the_game,
            Space(),
            *(Row(*row) for row in rows if row),
            About(self.selected, color=Color.GREY),
            Keys(CONFIRM, BACK),
        ]

    def _describe(self, saved: SavedGame) -> Generator[None, None, None]:
        game = yield from saved.playing()
        worth = saved.worth
        color = OUTCOME_COLORS[saved.outcome or Outcome.ABANDONED]
        program = saved.imported or self._context.title_of(saved.program)
        faces = faces_of(game.position, game.state, saved.layout, only_mines=True)
        facts = Stack(*(Line(*fact) for fact in _facts(saved, game, worth)), may_touch=True)
        names = Stack(
            Words(f"{program}: {saved.field.label}"),
            Line(saved.player, saved.started[:16].replace("T", " "), color=Color.GREY),
        )
        self._about_the_game = [
            Large(f"{saved.outcome_in_words(game)} {saved.seconds:.2f} s", color),
            names,
            Columns(Miniature(faces, 4), facts),
            Line("" if worth.ranks else worth.value, color=Color.GREY),
        ]

    def _choices(self, saved: SavedGame) -> list[Tile]:
        context = self._context
        is_review = saved.outcome is Outcome.LOST and can_review(saved)
        study = partial(Study, context, saved, reviews=is_review)
        about = "See what went wrong" if is_review else "See the game again, move by move"
        choices = [
            (_REPLAY, about, lambda: self.stack.push(study())),
            (_AGAIN, "Play the same mines, unranked", lambda: self._again(saved)),
            (NEW, "Play new mines, by the same rules", lambda: self._new(saved)),
        ]
        if can_export(saved):
            send = copy_or_share(context.machine)
            choices.append((send, "Send it to a friend", lambda: copy_game(context, saved)))
            choices.append((_SAVE, "Save it as a file", lambda: save_game(context, saved)))
        return [Tile(command, command.word, action, about) for command, about, action in choices]

    def _again(self, saved: SavedGame) -> None:
        assert saved.layout
        if app := app_playing(self._context, saved):
            app.play(saved.field.again(saved.layout))

    def _new(self, saved: SavedGame) -> None:
        """Play new mines by a game's rules.

        For a random field, the settings take on its help too.
        """
        if not saved.field.layout:
            ask_for(self._context.settings, saved.field)
        if app := app_playing(self._context, saved):
            app.play_like(saved.field)


class LastGame(Summary):
    """This is the summary of the player's latest game."""

    heading = "Last game"


def _facts(saved: SavedGame, game: Game, worth: Worth) -> list[tuple[str, str]]:
    if saved.field.rules.goal is Goal.CROSS:
        return [("Steps", str(len(game.moves))), ("Points", str(points(worth, game)))]
    measures = Measures.of(game, saved.seconds)
    facts = [
        ("3BV", f"{measures.solved} of {measures.bbbv}"),
        ("3BV/s", "-" if measures.rate is None else f"{measures.rate:.2f}"),
        ("Clicks", str(measures.clicks)),
        ("Efficiency", f"{measures.efficiency:.0%}"),
    ]
    if game.outcome is not Outcome.WON and (estimate := measures.estimated_seconds) is not None:
        return [*facts, ("On pace for", f"{estimate:.0f} s")]
    notes = ["No flags"] * measures.no_flag + ["With a pause"] * saved.was_paused
    return [*facts, (", ".join(notes), "")]
