"""Draws the typed game's pages of text: the welcome, the menus, the help and the statistics."""

from apple2ui.engine.field import STANDARD_LEVELS, Category, Field, Terms
from apple2ui.engine.game import Face
from apple2ui.engine.grid import Grid
from apple2ui.games.typed import GAME
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.page import Page
from apple2ui.play.catalog import CUSTOM_SIZES
from apple2ui.play.context import Context
from apple2ui.play.pane.skins import MONOCHROME_TILES, Skin, TextTile
from apple2ui.play.pane.text import TextView
from apple2ui.records import results
from apple2ui.ui.text import BRIGHT, draw_banner, draw_bar, draw_lines, fitted

LEVELS = list(STANDARD_LEVELS.values())

_GREY, _YELLOW = ink(Color.BLACK, Color.GREY), ink(Color.BLACK, Color.YELLOW)
_RED, _GREEN = ink(Color.WHITE, Color.RED), ink(Color.WHITE, Color.DARK_GREEN)
_COLORS: dict[str, int] = {
    Face.COVERED: _GREY,
    Face.MARKED: _YELLOW,
    Face.WRONG_MARK: ink(Color.YELLOW),
    Face.MINE: _RED,
    Face.MARKED_MINE: _RED,
    Face.FATAL_MINE: _RED,
}
SKIN = Skin(
    {
        **{
            face: tile._replace(color=_COLORS.get(face, _GREEN))
            for face, tile in MONOCHROME_TILES.items()
        },
        "0": TextTile(".", ink(Color.GREEN, Color.DARK_GREEN)),
    },
    cover=lambda _: Color.GREY,
    cursor=Color.YELLOW,
)

_HELP = """
CLEAR EVERY TILE THAT IS NOT A BOMB. A
NUMBER COUNTS THE BOMBS AROUND IT. FLAG
A BOMB, AND IT CANNOT BE CLICKED.

B8    CLICK OR FLAG ROW B, COLUMN 8
S     SWAP CLICKING AND FLAGGING
H     THIS HELP
P     YOUR STATISTICS, BETWEEN GAMES
X     EXIT; THE GAME IS KEPT FOR LATER
ESC   PAUSE
"""
_COACH_HELP = "COACH: HINT, WHY, ODDS B8, VIEW, UNDO"
_LEGEND = {
    Face.COVERED: "GRAY    COVERED",
    Face.MARKED: "YELLOW  FLAGGED",
    Face.MINE: "RED     A BOMB",
    "2": "GREEN   UNCOVERED",
}


def draw_welcome(context: Context, page: Page) -> None:
    stripes = (Color.GREY, Color.YELLOW, Color.RED, Color.GREEN, Color.DARK_GREEN)
    draw_banner(page, 1, "SWEEPER", stripes)
    page.centre(8, "WELCOME TO MINESWEEPER", color=BRIGHT)
    page.centre(11, "AFTER THE TERMINAL GAME BY")
    page.centre(12, "ZACK ROMASZ AND GENEVIEVE VERES")
    page.centre(13, "AN INDEPENDENT RECREATION")
    page.centre(17, "WHAT IS YOUR NAME?", color=BRIGHT)
    page.centre(19, f"RETURN ALONE PLAYS AS {fitted(context.player, 17).upper()}")


def draw_menu(context: Context, page: Page) -> None:
    draw_bar(page, 0, f"HELLO, {fitted(context.player, 30).upper()}", BRIGHT)
    page.centre(4, "CHOOSE A BOARD")
    lines = [
        f"{number}  {level.name.upper():14}{_size(level):6} {level.mine_count} BOMBS"
        for number, level in enumerate(LEVELS, 1)
    ]
    draw_lines(page, 8, "\n\n".join([*lines, "4  CUSTOM"]))


def draw_custom(page: Page) -> None:
    draw_bar(page, 0, "CUSTOM BOARD", BRIGHT)
    widths, heights = CUSTOM_SIZES
    page.centre(7, "TYPE THE COLUMNS, ROWS AND BOMBS,")
    page.centre(9, "SUCH AS 20 12 40")
    page.centre(13, f"{widths[0]} TO {widths[-1]} COLUMNS, {heights[0]} TO {heights[-1]} ROWS")


def draw_help(context: Context, page: Page) -> None:
    draw_bar(page, 0, "HELP", BRIGHT)
    draw_lines(page, 2, _HELP + (_COACH_HELP if context.coach else ""))
    for row, (face, meaning) in enumerate(_LEGEND.items(), 15):
        TextView(Grid(1, 1), 9, row, pitch=2).draw_faces(page, [face], SKIN)
        page.write(13, row, meaning)


def draw_statistics(context: Context, page: Page) -> None:
    draw_bar(page, 0, f"STATISTICS FOR {fitted(context.player, 23).upper()}", BRIGHT)
    everything = results.totals(context.database, context.player)
    parts = [part for part in everything if GAME.name in part.group.programs]
    total = results.combined(context.player, parts)
    best = {part.group.category: part.best_seconds for part in parts}
    lines = [
        f"GAMES PLAYED  {total.played:9}",
        f"GAMES WON     {total.won:9}",
        "\nFASTEST",
        *(_fastest(level, best) for level in LEVELS),
    ]
    spaced = "\n\n".join(lines)
    draw_lines(page, *((4, spaced) if spaced.count("\n") < 16 else (2, "\n".join(lines))))


def _size(level: Field) -> str:
    return f"{level.grid.width}X{level.grid.height}"


def _fastest(level: Field, best: dict[Category | None, float | None]) -> str:
    """Write a level's best time, and a line for each best time on other terms, such as no-guess."""
    lines = []
    for terms in Terms:
        seconds = best.get(level.category._replace(terms=terms))
        name = f" {terms}" if terms else level.name
        if seconds or not terms:
            lines.append(f"{name.upper():14}{f'{seconds:.1f} S' if seconds else '-':>9}")
    return "\n".join(lines)
