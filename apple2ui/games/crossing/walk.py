"""Shows the walk from START to FINISH, and takes the player's steps."""

from collections.abc import Sequence
from functools import partial

from apple2ui.engine import crossing, judge
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.joystick import Nudge
from apple2ui.machine.keys import SHORTCUTS_LINE, Cell, Mouse
from apple2ui.machine.page import Page
from apple2ui.machine.touch import ThumbKey
from apple2ui.play.screens.controls import PAUSE
from apple2ui.play.screens.playing import PlayScreen
from apple2ui.ui.commands import ANY_KEY, QUIT, REDRAW, STEPS, Command, Commands
from apple2ui.ui.text import BRIGHT, QUIET
from apple2ui.ui.thumb_pad import ARROWS

# The digits lie as they do on a keypad, around the 5.
_KEYPAD = {
    Command(digit): (across, down)
    for down, row in enumerate(("789", "4 6", "123"), -1)
    for across, digit in enumerate(row, -1)
    if digit != " "
}
_LEFT, _TOP = 2, 3
_TILE_WIDTH, _TILE_HEIGHT = 5, 3
_GRASS = ink(Color.GREEN, Color.DARK_GREEN)
_EARTH = ink(Color.WHITE, Color.BROWN)
_BLAST = ink(Color.YELLOW, Color.RED)


class Walk(PlayScreen):
    """Draws the field as large tiles, with the walker on one."""

    reads_digits = True
    game: crossing.Crossing

    def thumb_pad(self) -> Sequence[ThumbKey | None]:
        """Offer a key for each of the eight ways. None repeats, since any step may be fatal."""
        keys = (
            ThumbKey(arrow, partial(self.machine.press, digit), digit) if digit != "5" else None
            for arrow, digit in zip(ARROWS, "789456123", strict=True)
        )
        return [] if self.game.outcome else [*keys]

    def draw(self, page: Page) -> None:
        self.names[QUIT] = "END THE GAME"
        self.draw_status(page)
        faces = self.game.faces()
        for square in self.game.grid.members(self.game.grid.squares):
            self._draw_tile(page, square, faces[square.row][square.column])
        page.write(_corner(crossing.FINISH)[0], _TOP - 1, "FINISH", color=BRIGHT)
        page.write(_LEFT, _corner(crossing.START)[1] + _TILE_HEIGHT, "START", color=BRIGHT)
        if self.game.outcome:
            page.centre(20, f" {self._ending()} ", Style.INVERSE, BRIGHT)
            page.centre(22, "PRESS ANY KEY", color=QUIET)
        else:
            here = self.game.walker
            page.centre(19, f"DETECTOR: {faces[here.row][here.column]} TOUCHING YOU")
            page.centre(21, "MOVE WITH KEYPAD 1-9 OR THE ARROWS", color=QUIET)
            page.centre(22, "Q ENDS THE GAME   R REDRAWS", color=QUIET)

    def draw_status(self, page: Page) -> None:
        mines = self.game.mine_count
        line = f"MINES {mines}   MOVE {crossing.MOVE_VALUES[mines]}   WORTH {self.game.worth:<5}"
        page.centre(0, line)

    def commands(self) -> Commands:
        if self.game.outcome:
            return {REDRAW: self.machine.redraw, ANY_KEY: self.app.leave_ending}
        steps = {
            direction: partial(self.session.play, Action.STEP, self.game.walker.moved(*step))
            for direction, step in {**STEPS, **_KEYPAD}.items()
        }
        return {**steps, REDRAW: self.machine.redraw, QUIT: self.session.abandon, PAUSE: self.pause}

    def on_mouse(self, mouse: Mouse) -> None:
        """Say that the walk has no mouse.

        Setting `uses_mouse = False` instead would take the mouse from the pause screen too.
        """
        if mouse.pressed:
            self.machine.notices.append(f"The walk has no mouse   {SHORTCUTS_LINE}")

    def on_nudge(self, nudge: Nudge) -> None:
        """Take one step for each push, even a diagonal one."""
        if nudge.first:
            self.obey(next(key for key, step in _KEYPAD.items() if step == nudge[:2]))

    def _ending(self) -> str:
        if self.game.outcome is Outcome.WON:
            points = judge.points(self.session.worth, self.game)
            return (
                f"YOU MADE IT! {points} POINTS" if points else "YOU MADE IT, BUT ONLY IN PRACTICE"
            )
        return "BOOM! NO POINTS" if self.game.outcome is Outcome.LOST else "GAME ENDED. NO POINTS"

    def _draw_tile(self, page: Page, square: Square, face: str) -> None:
        left, top = _corner(square)
        only, state = self.game.grid.only(square), self.game.state
        fill, color = (" ", _EARTH) if only & state.opened else (":", _GRASS)
        middle, style = "", Style.NORMAL
        if only & state.exploded:
            fill, color, middle, style = "*", _BLAST, " * ", Style.FLASH
        elif square == self.game.walker:
            middle, style = " X ", Style.INVERSE
            page.focus = Cell(left + 2, top + 1)
        elif only & state.opened:
            middle = f" {face} "
        elif face == "*":
            fill, color, middle = " ", _BLAST, "(*)"
        for row in range(top, top + _TILE_HEIGHT):
            page.write(left, row, fill * _TILE_WIDTH, color=color)
        page.write(left + 1, top + 1, middle, style, color)


def _corner(square: Square) -> tuple[int, int]:
    return _LEFT + square.column * (_TILE_WIDTH + 1), _TOP + square.row * (_TILE_HEIGHT + 1)
