"""This module puts hints, guesses and moves into words, with figures that are the solver's own.

Each answer is a `Remark`: some sentences, and the signs that light the squares they speak of.
"""

import re
from collections.abc import Generator, Sequence

from apple2ui.engine.grid import Square, Squares, first
from apple2ui.engine.moves import Action
from apple2ui.engine.position import Position
from apple2ui.engine.solver.guess import Guess, GuessReason, best_guess
from apple2ui.engine.solver.odds import Odds, finding_odds
from apple2ui.engine.solver.proof import prove
from apple2ui.engine.solver.proof.rounds import easiest_safe_square
from apple2ui.engine.solver.review import Judgement, Verdict, misleading_number
from apple2ui.play.proof_words import sentence_for, signs_of
from apple2ui.play.scene import Remark, Sign, Thinking
from apple2ui.text import percent

_GUESSES = {
    GuessReason.CORNER: "A corner is the likeliest place to open up an area.",
    GuessReason.FORCED: "No number can ever settle this square, so waiting would not help.",
    GuessReason.LOOK_AHEAD: "It is about as safe as any, and its number is likely to help.",
    GuessReason.SAFEST: "No other square is less likely to be a mine.",
}
_TALLEST_WITH_ROOM = 9  # rows: under a field no taller than this, a remark is never cut
_LONGEST_UNDER_A_TALL_FIELD = 100
"""Two lines hold this many characters, along with the key that shows more."""
_SENTENCE_END = re.compile(r"(?<=[.!]) ")


def advise(position: Position, near: Square, marked: Squares) -> Thinking:
    """Point out a safe square with its proof, or else the best guess. Flags are not trusted."""
    grid = position.grid
    if position.start:
        return Remark("This square is safe: the field starts here.", grid.square(position.start))
    odds = yield from finding_odds(position)
    yield
    if square := (yield from easiest_safe_square(position, odds, near, marked)):
        is_flagged = grid.only(square) & marked
        opening = "This flag is wrong." if is_flagged else "This square is safe."
        yield
        return (yield from justify(position, odds, square, marked, opening))
    guess = yield from best_guess(position, odds)
    finding = "Nothing is certainly safe." if odds.exact else "No safe square was found."
    text = f"{finding} The best guess is here, with {risk(guess.chance, odds)}."
    steps, risks = [_why_guess(position, guess)], [(guess.square, guess.chance)]
    return fitted(position, Remark(text, grid.square(guess.square), steps=steps, risks=risks))


def justify(
    position: Position,
    odds: Odds,
    square: Square,
    marked: Squares,
    opening: str,
    *,
    shows_every_mine: bool = False,
) -> Thinking:
    """Say why a certain square is what it is: in a sentence if one will do, or else in steps."""
    if position.grid.only(square) & position.start:
        return Remark(f"{opening} The field starts there, so it is safe.", square)
    is_mine = bool(position.grid.only(square) & odds.mined)
    proof = yield from prove(position, square, marked & odds.mined, is_mine=is_mine)
    steps = [
        Remark(sentence_for(position, step), square, signs_of(position, step)) for step in proof
    ]
    last, text = steps[-1], f"{opening} {steps[-1].text}"
    if unflagged := (proof[-1].known_mines & ~marked).bit_count():
        known = f"Other numbers give away the {'mine' if unflagged == 1 else 'mines'} shown."
        fuller = f"{opening} {known} {last.text}"
        text = fuller if _has_room(position, fuller) else text
    # At the end of a game every mine is in view, so "the mines shown" would mean nothing.
    if not _has_room(position, text) or (unflagged and shows_every_mine):
        conclusion = [(Sign.NEW_MINE if is_mine else Sign.NEW_SAFE, position.grid.only(square))]
        return fitted(position, Remark(opening, square, conclusion, steps))
    return fitted(position, last._replace(text=text, steps=steps if len(steps) > 1 else ()))


def fitted(position: Position, remark: Remark) -> Remark:
    """Cut a remark to the room under the field. The sentences left over become its first steps."""
    first_part, *rest = _in_parts(position, remark)
    steps = [part for step in remark.steps for part in _in_parts(position, step)]
    return first_part._replace(steps=[*rest, *steps])


def _in_parts(position: Position, remark: Remark) -> list[Remark]:
    """Split a remark between sentences, into parts that each have room under the field."""
    texts: list[str] = []
    for sentence in _SENTENCE_END.split(remark.text):
        if texts and _has_room(position, f"{texts[-1]} {sentence}"):
            texts[-1] += f" {sentence}"
        else:
            texts.append(sentence)
    return [remark._replace(text=text, steps=()) for text in texts]


def _has_room(position: Position, text: str) -> bool:
    return position.grid.height <= _TALLEST_WITH_ROOM or len(text) <= _LONGEST_UNDER_A_TALL_FIELD


def explain_move(position: Position, judged: Judgement, exploded: Squares, name: str) -> Thinking:
    """Speak first of the square that was chosen, and then of what would have been better."""
    grid, (action, square, _), marked = position.grid, judged.move, judged.before.marked
    if not judged.wrong_marks and judged.verdict not in (Verdict.NEEDLESS, Verdict.GUESS):
        return Remark(f"{name} {_plain_deed(position, judged)}.", square)
    odds = yield from finding_odds(position)
    yield
    if judged.wrong_marks:
        return (yield from _blame_the_flag(position, odds, judged, name))
    if first(exploded) & odds.mined:
        opening, mine = f"{name} hit a mine that the numbers gave away.", grid.square(exploded)
        return (yield from justify(position, odds, mine, marked, opening, shows_every_mine=True))
    is_chord, only = action is Action.CHORD, grid.only(square)
    risked = grid.around(only) & position.covered & ~marked if is_chord else only
    fate = "hit a mine" if exploded else "guessed"
    text = f"{name} {fate}, at a risk of {percent(judged.chance, odds.exact)}."
    opening_remark = Remark(text, square, risks=[(risked, judged.chance)])
    if judged.best:
        return opening_remark._replace(text=f"{text} Nothing was safe, and it was the best guess.")
    return (yield from what_was_better(position, odds, opening_remark, marked))


def _blame_the_flag(position: Position, odds: Odds, judged: Judgement, name: str) -> Thinking:
    """Explain a move that trusted a wrong flag, by lighting that flag and the number beside it."""
    grid, wrong, marked = position.grid, judged.wrong_marks, judged.before.marked
    number = grid.only(judged.move.square)
    if judged.move.action is not Action.CHORD:
        number = misleading_number(position, number, marked, wrong)
    flags = "flag is" if wrong.bit_count() == 1 else "flags are"
    text = f"{name} trusted the flags by the lit {position.numbers.at(number)}, but the crossed"
    signs = [(Sign.NUMBER, number), (Sign.WRONG_MARK, wrong)]
    if plainly_wrong := wrong & odds.safe:
        steps = yield from _proof_of(position, odds, grid.square(plainly_wrong), marked)
    else:
        flag = first(wrong)
        why = f"Nothing proved that flag: its square had {risk(odds.at(flag), odds)}."
        signs_of_why, risks = [(Sign.WRONG_MARK, flag)], [(flag, odds.at(flag))]
        steps = [Remark(why, grid.square(flag), signs_of_why, risks=risks)]
    return Remark(f"{text} {flags} wrong.", judged.move.square, signs, steps)


def what_was_better(position: Position, odds: Odds, remark: Remark, marked: Squares) -> Thinking:
    """Add to a remark about a risky square, by lighting a safe one or the best guess."""
    assert remark.square
    if better := (yield from easiest_safe_square(position, odds, remark.square, 0)):
        return remark._replace(
            text=f"{remark.text} The lit square was safe.",
            signs=[(Sign.NEW_SAFE, position.grid.only(better))],
            steps=(yield from _proof_of(position, odds, better, marked)),
        )
    guess = yield from best_guess(position, odds)
    least = percent(guess.chance, odds.exact)
    return remark._replace(
        text=f"{remark.text} Nothing was safe, but the lit ? had only {least}.",
        signs=[(Sign.BEST_GUESS, guess.square)],
        steps=[_why_guess(position, guess)],
        risks=[*remark.risks, (guess.square, guess.chance)],
    )


def _proof_of(
    position: Position, odds: Odds, square: Square, marked: Squares
) -> Generator[None, None, Sequence[Remark]]:
    """Return the steps that prove a square, with no opening sentence."""
    proof = yield from justify(position, odds, square, marked, "")
    return proof.steps or [proof._replace(text=proof.text.strip())]


def risk(chance: float, odds: Odds) -> str:
    """Put a chance into words with the right article, as in "an 18% chance of a mine"."""
    figure = percent(chance, odds.exact)
    starts_with_a_vowel = re.match(r"8|1[18]\b", figure)  # eight, eighty, eleven, eighteen
    article = "" if not odds.exact else "an " if starts_with_a_vowel else "a "
    return f"{article}{figure} chance of a mine"


def _why_guess(position: Position, guess: Guess) -> Remark:
    if guess.win_chance is None:
        why = _GUESSES[guess.reason]
    else:
        wins = percent(guess.win_chance)
        why = f"Of all the ways that the mines could lie, a start here wins the most: {wins}."
    return Remark(why, position.grid.square(guess.square), [(Sign.BEST_GUESS, guess.square)])


def _plain_deed(position: Position, judged: Judgement) -> str:
    """Describe a move that needs no odds to explain it, in words that follow its subject."""
    action, square, _ = judged.move
    match judged.verdict, action:
        case Verdict.FIRST, _ if judged.fatal:
            return "hit a mine on the very first square, which is pure bad luck"
        case Verdict.FIRST, _:
            return "opened the first square"
        case Verdict.PROVEN, Action.CHORD:
            return "opened all around this number, which was certainly safe"
        case Verdict.PROVEN, _:
            return "opened a square that was certainly safe"
        case Verdict.WASTED, _:
            return "changed nothing"
        case _, Action.QUERY:
            return "changed a question mark"
        case _ if position.grid.only(square) & judged.before.marked:
            return "took a flag away"
        case _:
            return "put down a flag"
