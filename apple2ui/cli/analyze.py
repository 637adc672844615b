"""`minefield analyze` measures a board, or gives the odds of a mine in a position.

A board says where every mine is. A position shows only what a player can see.
"""

import json
from argparse import Namespace
from functools import partial

from apple2ui.cli.choosing import load_contents
from apple2ui.cli.progress_bar import progress
from apple2ui.engine.formats.reading import Contents, layouts_in
from apple2ui.engine.formats.text_fields import SeenPosition
from apple2ui.engine.grid import TOP_LEFT, Square
from apple2ui.engine.layout import Layout
from apple2ui.engine.position import Position
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation.solvable import grade_of, play_through
from apple2ui.engine.solver.guess import best_guess
from apple2ui.engine.solver.odds import PLAY_BUDGET, Odds, odds_of
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from apple2ui.errors import InputError

_BUDGET = 10 * PLAY_BUDGET
_VERDICTS = {True: "yes", False: "no", None: "unknown (too hard to count)"}
_LEGEND = "The percent chance of a mine. [n] is open, 'ok' is certainly safe, '*' certainly a mine."


def run(options: Namespace) -> None:
    analyses = load_contents(options.file, partial(_analyze, options.mines), options.mines)
    reports, texts = zip(*analyses, strict=True)
    if options.json:
        print(json.dumps(reports if len(reports) > 1 else reports[0]))
    else:
        print(*texts, sep="\n\n")


def _analyze(mines: int | None, contents: Contents) -> list[tuple[dict[str, object], str]]:
    """Return a report for each board or position, both as data for JSON and as text."""
    if not isinstance(contents, SeenPosition):
        layouts, reports = list(layouts_in(contents)), []
        with progress() as report:
            for layout in layouts:
                reports.append(_board_report(layout, mines))
                report(len(reports) / len(layouts))
        return reports
    if not contents.has_total:
        raise InputError("this is a position; give its total of mines with --mines N")
    return [_position_report(contents.position)]


def _board_report(layout: Layout, stated_mines: int | None) -> tuple[dict[str, object], str]:
    """Report a board's size, 3BV and grade, and whether it can be solved without guessing."""
    grid, mines = layout.grid, layout.mines.bit_count()
    if stated_mines not in (None, mines):
        raise InputError(f"this is a board with {mines} mines; --mines is for positions")
    played = play_through(layout, _BUDGET)
    no_guess, grade = played.finished, grade_of(layout, played)
    verdict = _VERDICTS[no_guess] if layout.start else "unknown (there is no S to start from)"
    facts = {"width": grid.width, "height": grid.height, "mines": mines, "bbbv": layout.bbbv}
    worded = {**facts, "no_guess": verdict, "grade": grade or "none"}
    lines = [f"{name}: {value}" for name, value in worded.items()]
    return {**facts, "no_guess": no_guess, "grade": grade}, "\n".join(lines)


def _position_report(position: Position) -> tuple[dict[str, object], str]:
    """Report the chance of a mine in each covered square, and the best move."""
    grid, odds = position.grid, odds_of(position, _BUDGET)
    chances = {s: chance for squares, chance in odds.chances for s in grid.members(squares)}
    rows = [[Square(x, y) for x in range(grid.width)] for y in range(grid.height)]

    def cell(square: Square) -> str:
        if square not in chances:
            return f"[{position.numbers.at(grid.only(square))}]"
        chance = chances[square]
        # A doubt is kept between 1% and 99%, so that rounding never makes it look certain.
        return {0.0: "ok", 1.0: "*"}.get(chance) or f"{min(max(chance, 0.01), 0.99):.0%}"

    lines = [" ".join(cell(square).rjust(3) for square in row) for row in rows]
    caveat = (
        [] if odds.exact else ["These odds are approximate: the position is too hard to count."]
    )
    best, reason, win_chance = _best_move(position, odds)
    advice = [f"Best move: {best} ({reason})"] if best else []
    if win_chance is not None:
        advice.append(f"With the best play, {win_chance:.1%} of the endings are won.")
    report = {
        "width": grid.width,
        "height": grid.height,
        "mines": position.mine_count,
        "exact": odds.exact,
        "odds": [[chances.get(square) for square in row] for row in rows],
        "best": best,
        "reason": reason,
        "win_chance": win_chance,
    }
    return report, "\n".join([*lines, "", _LEGEND, *caveat, *advice])


def _best_move(position: Position, odds: Odds) -> tuple[Square | None, str | None, float | None]:
    """Return the best square, the reason, and the chance of winning if the endgame was searched."""
    if safe := finish(easiest_safe_square(position, odds, TOP_LEFT)):
        return safe, "safe", None
    possibly_safe = position.covered & ~odds.mined
    if not possibly_safe:
        return None, None, None
    guess = finish(best_guess(position, odds))
    return position.grid.square(guess.square), guess.reason, guess.win_chance
