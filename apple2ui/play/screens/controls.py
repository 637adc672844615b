"""This module defines the commands that work on a field, and what each of them does."""

from collections.abc import Callable, Generator
from functools import partial

from apple2ui.engine.field import Field
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.colors import Color
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Box, Key, PadButton
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.play import coach
from apple2ui.play.pane import Pane
from apple2ui.play.scene import Remark, Scene, Thinking
from apple2ui.play.session import Session
from apple2ui.ui.commands import STEPS, Command, Commands
from apple2ui.ui.parts import Words
from apple2ui.ui.screen import Screen
from apple2ui.ui.wording import either

REVEAL = Command(Key.SPACE, word="Open", button=PadButton.FIRST, needs_cursor=True)
MARK = Command(Key.RETURN, word="Flag", button=PadButton.SECOND, needs_cursor=True)
QUERY = Command("/", "?")
HINT = Command("H", word="Hint")
_HINT_WITHOUT_COACH = Command("H")  # apart from HINT, which screens list among their keys
WHY = Command("W", word="Why")
_WHY_ALREADY_SAID = Command("W")
ODDS = Command("P", word="Odds", needs_cursor=True)
SHADE = Command("V", word="All odds")
UNDO = Command("U", word="Undo")
NEW = Command("N", word="New", restarts=True)
COPY = Command("C", word="Copy")
SHARE = Command(*COPY.keys, word="Share")
LEARN = Command("L", word="Learn")
BRING_BACK = Command("B", word="Game you left")
PAUSE = Command(Key.ESC, word="Pause", button=PadButton.START)
Slices = Generator[None, None, None]
_THINKING = Remark("Thinking...")


class Consultation:
    """This puts the player's questions about a scene to the coach, and shows the answers.

    If the scene is a game's, each answer counts as help in that game.
    """

    def __init__(self, screen: Screen, scene: Scene, session: Session | None = None) -> None:
        self._screen = screen
        self._scene = scene
        self._session = session

    def commands(self) -> Commands:
        return {
            HINT: self.give_hint,
            WHY: self.say_why,
            ODDS: partial(self.give_odds, self._scene.cursor),
            SHADE: self.shade,
        }

    def give_hint(self) -> None:
        self._screen.work_on(self._hint())

    def say_why(self) -> None:
        """Show the next step of the proof in view.

        If there is none, get a hint and begin its proof.
        """
        self._screen.work_on(self._next_step())

    def give_odds(self, square: Square) -> None:
        if not self._scene.is_covered(square):
            self._scene.say(Remark("Only a covered square has odds."))
        elif self._unlaid_field:
            self._tell(coach.FIRST_SQUARE_IS_SAFE._replace(square=square))
        else:
            self._screen.work_on(self._answer(coach.odds_at(self._scene.position, square)))

    def shade(self) -> None:
        """Show the odds on every square, or stop showing them."""
        if self._scene.remark and self._scene.remark.odds:
            self._scene.say(None)
        elif self._unlaid_field:
            self._tell(coach.FIRST_SQUARE_IS_SAFE)
        else:
            self._screen.work_on(self._answer(coach.shading(self._scene.position)))

    @property
    def _unlaid_field(self) -> Field | None:
        """Return the game's field, if its mines are still to be laid round a safe first square."""
        session = self._session
        return session.field_in_force if session and session.next_reveal_is_safe else None

    def _hint(self) -> Slices:
        scene = self._scene
        if field := self._unlaid_field:
            self._tell(coach.first_square(field, scene.state.marked))
        else:
            yield from self._answer(coach.hint(scene.position, scene.cursor, scene.state.marked))

    def _answer(self, thinking: Thinking) -> Slices:
        """Show that the coach is thinking until the remark is ready, and then show the remark."""
        self._scene.say(_THINKING)
        try:
            self._tell((yield from thinking))
        finally:
            if self._scene.remark is _THINKING:  # the work was dropped
                self._scene.say(None)

    def _next_step(self) -> Slices:
        scene = self._scene
        if not (scene.remark and scene.remark.steps):
            yield from self._hint()
        if scene.remark and scene.remark.steps:
            scene.say(scene.remark.next_step())

    def _tell(self, remark: Remark) -> None:
        """Show a remark and move the cursor to its square. In a game, record a hint as a move."""
        self._scene.move_cursor(remark.square or self._scene.cursor)
        if self._session:
            self._session.play(Action.HINT, self._scene.cursor)
        self._scene.say(remark)


def copy_or_share(machine: Machine) -> Command:
    """Return the command that sends a game to a friend, named for what this host can do."""
    return SHARE if machine.share_link else COPY


def remark_in(screen: Screen, pane: Pane) -> Words:
    """Make the part that shows the coach's words. A click on it takes the proof's next step."""
    remark = pane.scene.remark
    words = pane.words(either(screen.machine, keys=screen.legend_of(WHY)[0], finger=""))
    return Words(words, color=Color.YELLOW, command=WHY if remark and remark.steps else None)


def draw_remark(screen: Screen, page: Page, pane: Pane, rows: range) -> None:
    """Draw the coach's words on an old game's text screen, in the free `rows` if they fit."""
    remark = pane.scene.remark
    if taken := pane.draw_remark(page, rows, pane.words()):
        box = Box.of_cells(0, taken.start, COLUMNS, len(taken))
        screen.clickable(box, lambda _: None)  # the buttons beneath are hidden
        if remark and remark.steps:
            screen.add_button(box, WHY)


def field_commands(
    screen: Screen, session: Session, pane: Pane, *, chords: bool = False, queries: bool = False
) -> Commands:
    """Return the commands that a game takes now. With `chords`, revealing a number chords."""
    scene, has_coach = session.scene, session.has_coach
    commands: Commands = {}
    if session.takes_moves:
        on_number = chords and scene.grid.only(scene.cursor) & scene.state.opened
        actions = {REVEAL: Action.CHORD if on_number else Action.REVEAL, MARK: Action.MARK}
        actions |= {QUERY: Action.QUERY} if queries else {}
        commands = {key: partial(pane.step_cursor, *step) for key, step in STEPS.items()}
        commands |= {key: partial(session.play, act, scene.cursor) for key, act in actions.items()}
        commands |= Consultation(screen, scene, session).commands() if has_coach else {}
    if (has_coach and session.takes_moves) or session.can_undo_loss:
        commands[UNDO] = session.take_back
    if scene.outcome and scene.remark and scene.remark.steps:
        commands[WHY] = Consultation(screen, scene).say_why
    elif scene.outcome is Outcome.LOST and scene.remark:
        commands[_WHY_ALREADY_SAID] = lambda: None  # as "any key", it would take the field away
    commands = {key: partial(_at_cursor, pane, action) for key, action in commands.items()}
    if session.takes_moves and not has_coach:
        commands[_HINT_WITHOUT_COACH] = partial(_say_where_the_coach_is, screen.machine)
    return commands


def _at_cursor(pane: Pane, action: Callable[[], object]) -> None:
    pane.show_cursor()
    action()


def _say_where_the_coach_is(machine: Machine) -> None:
    if machine.live:
        machine.notices.append("For hints, turn the coach on   F1 Help")
