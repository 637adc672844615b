"""The walk from START to FINISH."""

from apple2ui.engine import crossing
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.moves import Action
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.keys import Key
from apple2ui.machine.page import Page
from apple2ui.programs.app import GameApp
from apple2ui.programs.play import PlayScreen
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.text import BRIGHT, QUIET
from apple2ui.records import scores

SCORE_RETRACED = "score retraced"
"""The scene of a game that is scored by the letter of the manual."""

_DIRECTIONS = {
    "7": (-1, -1), "8": (0, -1), "9": (1, -1),
    "4": (-1, 0), "6": (1, 0),
    "1": (-1, 1), "2": (0, 1), "3": (1, 1),
    Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0),
    "A": (0, -1), "Z": (0, 1),
}  # fmt: skip
_LEFT, _TOP = 2, 3
_TILE_WIDTH, _TILE_HEIGHT = 5, 3
_GRASS = ink(Color.GREEN, Color.DARK_GREEN)
_EARTH = ink(Color.WHITE, Color.BROWN)
_BLAST = ink(Color.YELLOW, Color.RED)


class Walk(PlayScreen):
    def __init__(self, app: GameApp, session: Session) -> None:
        super().__init__(app, session)
        if not self.game.moves:
            session.cursor = crossing.START

    @property
    def reads_digits(self) -> bool:
        return True

    @property
    def key_rows(self) -> range:
        return range(21, 23)

    def draw(self, page: Page) -> None:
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
            here = self.session.cursor
            page.centre(19, f"DETECTOR: {faces[here.row][here.column]} TOUCHING YOU")
            page.centre(21, "MOVE WITH KEYPAD 1-9 OR THE ARROWS", color=QUIET)
            page.centre(22, "Q ENDS THE GAME   R REDRAWS", color=QUIET)

    def draw_status(self, page: Page) -> None:
        mines = self.game.mine_count
        line = f"MINES {mines}   MOVE {crossing.MOVE_VALUES[mines]}   WORTH {self._worth():<5}"
        page.centre(0, line)

    def on_key(self, key: str) -> None:
        key = key.upper()
        if key == "R":
            self.machine.wants_redraw = True
        elif self.game.outcome:
            self.app.show_menu()
        elif key == "Q":
            self.session.abandon()
        elif key == Key.ESC:
            self.pause()
        elif key in _DIRECTIONS:
            self._step(self.session.cursor.moved(*_DIRECTIONS[key]))

    def _step(self, square: Square) -> None:
        if square in self.game.grid:
            self.session.cursor = square
            self.session.play(Action.STEP, square)
            if self.game.outcome is Outcome.WON:
                player, today = self.session.heading.player, self.context.calendar()
                scores.add_points(self.context.database, player, today, self._worth())

    def _worth(self) -> int:
        return crossing.worth(self.game, score_retraced=self.session.field.scene == SCORE_RETRACED)

    def _ending(self) -> str:
        if self.game.outcome is Outcome.WON:
            return f"YOU MADE IT! {self._worth()} POINTS"
        return "BOOM! NO POINTS" if self.game.outcome is Outcome.LOST else "GAME ENDED. NO POINTS"

    def _draw_tile(self, page: Page, square: Square, face: str) -> None:
        left, top = _corner(square)
        only, state = self.game.grid.only(square), self.game.state
        fill, color = (" ", _EARTH) if only & state.opened else (":", _GRASS)
        middle, style = "", Style.NORMAL
        if only & state.exploded:
            fill, color, middle, style = "*", _BLAST, " * ", Style.FLASH
        elif square == self.session.cursor:
            middle, style = " X ", Style.INVERSE
        elif only & state.opened:
            middle = f" {face} "
        elif face == "*":
            fill, color, middle = " ", _BLAST, "(*)"
        for row in range(top, top + _TILE_HEIGHT):
            page.write(left, row, fill * _TILE_WIDTH, color=color)
        page.write(left + 1, top + 1, middle, style, color)


def _corner(square: Square) -> tuple[int, int]:
    return _LEFT + square.column * (_TILE_WIDTH + 1), _TOP + square.row * (_TILE_HEIGHT + 1)
