"""Shows the labelled board, and obeys the commands that are typed under it."""

from collections.abc import Callable
from string import ascii_uppercase

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.games.typed.pages import SKIN
from apple2ui.games.typed.prompt import PROMPT_ROW, Prompt, TypingError, read_square, square_name
from apple2ui.machine.charset import Style
from apple2ui.machine.page import Page
from apple2ui.play.app import GameApp
from apple2ui.play.pane import Pane
from apple2ui.play.pane.text import TextView
from apple2ui.play.screens.controls import PAUSE, Consultation
from apple2ui.play.screens.playing import FieldScreen
from apple2ui.play.screens.status import verdict
from apple2ui.play.session import Session
from apple2ui.ui.commands import Commands
from apple2ui.ui.text import BRIGHT, QUIET

_FIELD_ROWS = range(3, 21)
_WIDEST_DOUBLED = 18
_COACH = {"HINT": Consultation.give_hint, "WHY": Consultation.say_why, "VIEW": Consultation.shade}
_COACH_WORDS = "HINT WHY ODDS VIEW UNDO  S SWAP  H HELP"

Words = dict[str, Callable[[], object]]
"""What each word that may be typed does."""


class TypedPlay(FieldScreen):
    """Draws the board with its rows and columns labelled, above the prompt."""

    reads_digits = True
    uses_mouse = False
    needs_keyboard = True

    def __init__(self, app: GameApp, session: Session, words: Words) -> None:
        text = TextView.centred(session.game.grid, _FIELD_ROWS, _WIDEST_DOUBLED)
        super().__init__(app, session, Pane(app.machine, session.scene, SKIN, text))
        self._coach = Consultation(self, session.scene, session)
        self._words = words
        self._prompt = Prompt(self._obey)
        self._flagging = False

    def draw(self, page: Page) -> None:
        page.use_alternate_set()
        self.draw_status(page)
        self.pane.draw(page, cursor=False)
        self._draw_labels(page)
        self._draw_prompt(page)
        rows = range(min(self.pane.text.bottom, PROMPT_ROW - 1), PROMPT_ROW)
        words = "" if self._prompt.has_refused else self.pane.words("WHY")
        self.pane.draw_remark(page, rows, words)

    def _draw_prompt(self, page: Page) -> None:
        remark, start = self.scene.remark, self.scene.shown_start
        if self.game.outcome:
            undo = "UNDO  " if self.session.can_undo_loss else ""
            self._prompt.draw(
                page, verdict(self.session), f"{undo}RETURN NEW GAME  P STATS  X EXIT"
            )
            return
        label = "FLAG" if self._flagging else "CLICK"
        if remark and remark.square:
            label = f"(AT {square_name(remark.square)}) {label}"
        keys = _COACH_WORDS if self.context.coach else "TYPE B3  S SWAP  H HELP  X EXIT"
        advice = start and f"START AT {square_name(self.game.grid.square(start))}, WHICH IS SAFE"
        self._prompt.draw(page, label, keys, advice if advice and not remark else "")

    def draw_status(self, page: Page) -> None:
        seconds = int(self.session.clock.seconds)
        page.centre(0, f"FLAGS {self.game.mines_to_find}     TIME {seconds}", color=BRIGHT)

    def commands(self) -> Commands:
        return {PAUSE: self.pause}

    def on_key(self, key: str) -> None:
        if key in PAUSE.keys:
            super().on_key(key)
        elif not self.session.is_laying:
            self._prompt.on_key(key)

    def _draw_labels(self, page: Page) -> None:
        """Label the rows and columns, and light up the square being typed."""
        view, grid, aim = self.pane.text, self.game.grid, self._aim()
        for row, letter in enumerate(ascii_uppercase[: grid.height]):
            style = Style.INVERSE if aim and aim.row == row else Style.NORMAL
            for column in (view.left - 2, view.right + 1):
                page.write(column, view.top + row, letter, style, QUIET)
        for column in range(grid.width):
            self._draw_column_label(page, column + 1)
        if aim:
            self.pane.draw_cursor(page, aim)
            number = str(aim.column + 1)
            left = view.cell_of(aim).column + view.pitch - len(number)
            page.write(left, view.top - 1, number, Style.INVERSE, BRIGHT)

    def _draw_column_label(self, page: Page, number: int) -> None:
        """Label one column. Where numbers would touch, label only the first and each fifth."""
        view, text = self.pane.text, str(number)
        end = view.left + number * view.pitch
        if view.pitch > 1:
            # Numbers of two digits take turns in two rows.
            raised = number > 9 and number % 2 == 0
            page.write(end - len(text), view.top - 1 - raised, text, color=BRIGHT)
        elif number % 5 != 0 and number > 1:
            page.write(end - 1, view.top - 1, ".", color=QUIET)
        else:
            page.write(end - len(text), view.top - 2, text, color=BRIGHT)
            page.write(end - 1, view.top - 1, "!", color=BRIGHT)

    def _aim(self) -> Square | None:
        """Return the square that the line typed so far names, if it names one."""
        try:
            return read_square(self._prompt.text.upper().removeprefix("ODDS"), self.game.grid)
        except TypingError:
            return None

    def _obey(self, line: str) -> None:
        line, over = line.upper(), self.game.outcome
        if line == "P" and not over:
            raise TypingError("STATISTICS ARE FOR BETWEEN GAMES")
        if line in self._words:
            self._words[line]()
        elif word := next((w for w in (*_COACH, "ODDS", "UNDO") if line.startswith(w)), None):
            self._ask_coach(word, line.removeprefix(word))
        elif over and not line:
            self.app.leave_ending()
        elif over:
            raise TypingError("THE GAME IS OVER; RETURN STARTS ANOTHER")
        elif line == "S":
            self._flagging = not self._flagging
        else:
            self._move(read_square(line, self.game.grid))

    def _ask_coach(self, word: str, square: str) -> None:
        if not self.context.coach:
            raise TypingError("THE COACH IS OFF; F1 CAN TURN IT ON")
        has_steps = self.scene.remark and self.scene.remark.steps
        if word == "UNDO" and self.game.outcome in (None, Outcome.LOST):
            self.session.take_back()
        elif self.game.outcome and not (word == "WHY" and has_steps):
            raise TypingError("THE GAME IS OVER")
        elif word in _COACH:
            _COACH[word](self._coach)
        elif not square:
            raise TypingError("NAME THE TILE TOO, AS IN: ODDS B3")
        else:
            self._coach.give_odds(read_square(square, self.game.grid))

    def _move(self, square: Square) -> None:
        if self.game.grid.only(square) & self.game.state.opened:
            raise TypingError(f"{square_name(square)} IS ALREADY UNCOVERED")
        if not self._flagging and not self.game.can_reveal(square):
            raise TypingError(f"{square_name(square)} IS FLAGGED; SWAP WITH S TO UNFLAG")
        self.session.play(Action.MARK if self._flagging else Action.REVEAL, square)
