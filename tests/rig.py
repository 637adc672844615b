"""Runs programs on a machine with no host, wired as the command line wires them."""

import re
import shlex
from datetime import datetime, timedelta
from itertools import count

from apple2ui.cli.arguments import parse
from apple2ui.cli.play import make_app
from apple2ui.cli.wiring import open_context
from apple2ui.engine import crossing
from apple2ui.engine.grid import Square
from apple2ui.hosts import script
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style, decode
from apple2ui.machine.keys import Box, Button, Cell, Mouse, Point
from apple2ui.machine.page import COLUMNS
from apple2ui.machine.typeface import LETTER_HEIGHT, text_face
from apple2ui.settings import Settings
from apple2ui.system.shortcuts import add_shortcuts

START = "SPACE Z Z Z RETURN"
NEW_PLAYER = "HELP:Game PICK:Player RETURN PICK:New RETURN"
"""The keys after which a name can be typed."""
THE_DISK = "MINEFIELD DISK"
_WAY = re.compile(r"\b(OPEN|HELP|PICK):(\S+)")
CHRISTMAS = datetime(2026, 12, 25, 12)
_readings = count(1)


class NotingBitmap(Bitmap):
    """A picture that remembers where each piece of its text went."""

    def __init__(self, machine):
        super().__init__(machine.font, machine.glass, in_color=True)
        self.writings = []

    def write(self, x, y, text):
        super().write(x, y, text)
        if text.strip():
            self.writings.append((Box(x, y, text_face().width_of(text), LETTER_HEIGHT), text))


class Rig:
    def __init__(
        self, command="", *arguments, folder=None, make=make_app, live=False, player="Ann"
    ):
        options = parse(
            [*["--player", player] * bool(player), *shlex.split(command), *map(str, arguments)]
        )
        self.today, self.pressed = CHRISTMAS, []
        self.context = open_context(options, folder, calendar=self._calendar)
        self.machine = self.context.machine
        self.machine.live = live
        self.app = make(options, self.context)
        add_shortcuts(self.context)
        self.context.stack.launch(self.app)

    def _calendar(self):
        """A moment later than any that another rig has given for the same time."""
        return self.today + timedelta(microseconds=next(_readings))

    def keys(self, words):
        """Play a script, which has three more words so that no test knows a menu's order.

        `OPEN:records` runs a program from the disk, `HELP:Machine` opens a page of F1, and
        `PICK:Volume` goes down to the line with that word.
        """
        if way := _WAY.search(words):
            ways = {"OPEN": self.open, "HELP": self.help, "PICK": self.pick}
            self.keys(words[: way.start()])
            return ways[way[1]](way[2]).keys(words[way.end() :])
        self.pressed += words.split()
        script.run(self.machine, script.parse(words))
        return self

    def help(self, page):
        return self.keys("F1").pick(page, "RIGHT")

    def pick(self, word, key="Z"):
        for _ in range(20):
            row = self.machine.frame().focus.row
            line, lit = self.lines[row], self.styled(Style.INVERSE)
            if word.upper() in "".join(line[it.column] for it in lit if it.row == row).upper():
                return self
            self.keys(key)
        raise AssertionError((word, self.text))

    def type(self, *lines):
        for line in lines:
            for key in line + "\r":
                self.machine.press(key)
        return self.keys("WAIT:0")

    def close(self):
        self.context.close()

    @property
    def session(self):
        return self.context.stack.app.in_hand.in_play[-1]

    @property
    def scene(self):
        return self.session.scene

    @property
    def screen(self):
        """The one on top, which has been drawn and so knows where its parts are."""
        self.machine.shown()
        return self.context.stack.top

    @property
    def writings(self):
        """Each piece of the picture's text, with its box."""
        self.machine.program.paint(bitmap := NotingBitmap(self.machine))
        return bitmap.writings

    @property
    def game(self):
        return self.session.game

    @property
    def lines(self):
        return self.machine.frame().lines()

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text as one line, in which a remark can be found however it was wrapped."""
        return " ".join(self.text.split())

    def find(self, text):
        """The cell in which some words begin, in the picture if one is showing."""
        if self.machine.shown().graphics and self.writings:
            box = next(box for box, words in self.writings if text in words)
            return Point(box.x + 7, box.y + 4).cell
        row = next(row for row, line in enumerate(self.lines) if text in line)
        return Cell(self.lines[row].index(text), row)

    def line_with(self, text):
        """The words of the first line that has those."""
        return next(line for line in self.lines if text in line).split()

    def styled(self, style):
        frame = self.machine.frame()
        places = (
            i for i, code in enumerate(frame.codes) if decode(code, frame.charset)[1] is style
        )
        return [Cell(place % COLUMNS, place // COLUMNS) for place in places]

    @property
    def inverse_text(self):
        lines = self.lines
        return "".join(lines[row][column] for column, row in self.styled(Style.INVERSE))

    def colors_at(self, cell):
        return divmod(self.machine.frame().colors[cell.row * COLUMNS + cell.column], 16)

    def mouse(self, events, cell):
        """`L+ R+ L- R-` presses and releases buttons on a cell."""
        buttons = {"L": Button.LEFT, "M": Button.MIDDLE, "R": Button.RIGHT}
        for name, sign in events.split():
            self.machine.mouse(Mouse(buttons[name], sign == "+", cell and Point.of(cell)))
        return self

    def click(self, text, button="L"):
        return self.mouse(f"{button}+ {button}-", self.find(text))

    def change(self, label, keys="RIGHT"):
        """Change a setting in the control panel, and come back."""
        self.help("Game")
        self.keys("" if label.upper() in self.text.upper() else "ESC HELP:Machine")
        return self.pick(label).keys(f"{keys} ESC")

    def open(self, program):
        """Run a program from the disk."""
        entries = self.keys("F3").context.stack.app.entries
        return self.keys(next(entry.key.key_name for entry in entries if entry.name == program))

    def steer_to(self, program, down="Z", left="LEFT", right="RIGHT"):
        """Select a program on the disk, as the arrows or a stick would."""
        key = next(entry.key for entry in self.context.stack.app.entries if entry.name == program)
        for keys in [right, right, left, left, down] * 9:
            if self.screen.selected.command is key:
                return self
            self.keys(keys)
        raise AssertionError(program)

    def at(self, column, row, words=""):
        """Move the cursor to a square with the keys that every model has."""
        return self.keys(f"{route(self.scene.cursor, Square(column, row))} {words}")

    def squares(self, members):
        return list(self.game.grid.members(members))

    def win(self):
        while not self.game.outcome:
            self.scene.move_cursor(
                self.game.grid.square(self.game.layout.safe & ~self.game.state.opened)
            )
            self.keys("SPACE")
        return self

    def lose(self):
        return self.at(*self.squares(self.game.layout.mines & ~self.game.state.marked)[0], "SPACE")


def spelled(words):
    """The plain keys of a script that starts at the classic title, for a test with no rig."""
    return " ".join(Rig().keys(words).pressed)


def settings_with(values):
    """Settings from their stored names and values."""
    return Settings({name: str(value) for name, value in values.items()})


def route(start, end):
    across, down = end.column - start.column, end.row - start.row
    return (
        f"{'RIGHT' if across > 0 else 'LEFT'}*{abs(across)} {'Z' if down > 0 else 'A'}*{abs(down)}"
    )


def safe_path(layout):
    """The keypad digits of a shortest safe crossing."""
    paths = {crossing.START: ""}
    for square in (waiting := [crossing.START]):
        for index, digit in enumerate("789456123"):
            step = square.moved(index % 3 - 1, index // 3 - 1)
            if step not in paths and layout.grid.only(step) & layout.safe:
                paths[step] = paths[square] + digit
                waiting.append(step)
    return paths[crossing.FINISH]
