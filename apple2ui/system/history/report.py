"""This module puts the review of a game into words and figures, as text or as JSON."""

from collections.abc import Generator

from apple2ui.engine.game import Game, Goal
from apple2ui.engine.moves import Action
from apple2ui.engine.played import Measures, PlayedGame
from apple2ui.engine.solver.review import Judgement, Verdict, luck, review
from apple2ui.errors import InputError
from apple2ui.text import counted, percent

_LONGEST_THINKS = 3
_LONG_PAUSE = 2.0
_ACTIONS = {
    Action.REVEAL: "reveal",
    Action.CHORD: "chord",
    Action.MARK: "mark",
    Action.QUERY: "query",
}


def can_review(played: PlayedGame) -> bool:
    return played.field.rules.goal is not Goal.CROSS


def judge(played: PlayedGame, game: Game) -> Generator[None, None, list[Judgement]]:
    """Judge the moves, while making them in a game that is at its start."""
    if not can_review(played):
        raise InputError("that game is a walk; only a game that clears a field has a review")
    return review(game, played.moves, safe_start=played.field.has_safe_start)


def _verdict_words(judged: Judgement) -> str:
    """Say in a few words what a move amounted to."""
    chance = percent(judged.chance)
    if judged.wrong_marks:
        return "trusted a wrong mark"
    if judged.verdict is Verdict.GUESS:
        return f"{'best' if judged.best else 'poor'} guess, {chance} chance of a mine"
    if judged.verdict is Verdict.NEEDLESS:
        return f"needless guess, {chance} chance of a mine"
    return judged.verdict or _ACTIONS[judged.move.action]


def _labels(judged: Judgement) -> list[str]:
    return [name for name in ("fatal", "helped", "undone") if getattr(judged, name)]


def summary(judgements: list[Judgement]) -> list[tuple[str, str]]:
    """Return a review's totals and longest pauses, each as a caption and a value."""

    def count(verdict: Verdict) -> int:
        return sum(judged.verdict is verdict for judged in judgements)

    mistakes = sum(judged.is_mistake for judged in judgements)
    thinks = sorted(enumerate(judgements, 1), key=lambda pair: -pair[1].think)[:_LONGEST_THINKS]
    return [
        ("mistakes", str(mistakes)),
        ("guesses when a square was safe", str(sum(j.is_needless_guess for j in judgements))),
        ("moves that trusted a wrong flag", str(sum(bool(j.wrong_marks) for j in judgements))),
        ("guesses when none was safe", str(count(Verdict.GUESS))),
        ("clicks that did nothing", str(count(Verdict.WASTED))),
        ("chance of surviving the guesses", percent(luck(judgements))),
        *(
            (f"long pause before move {number}", f"{judged.think:.1f} s")
            for number, judged in thinks
            if judged.think >= _LONG_PAUSE
        ),
    ]


def as_text(played: PlayedGame, judgements: list[Judgement]) -> str:
    game = played.at_end()
    lines = [
        f"{played.field.label}: {played.outcome_in_words()} in {played.seconds:.2f} s,"
        f" 3BV {game.bbbv_solved} of {game.bbbv}, {counted(game.clicks, 'click')},"
        f" efficiency {Measures.of(game, played.seconds).efficiency:.0%}",
        "",
    ]
    for number, judged in enumerate(judgements, 1):
        action, square, seconds = judged.move
        words = _verdict_words(judged) if judged.verdict else ""
        words += "".join(f" at {mark}" for mark in game.grid.members(judged.wrong_marks))
        notes = "".join(f" ({label})" for label in _labels(judged))
        line = f"{number:4} {seconds:7.2f} s  {_ACTIONS[action]:6}  {square!s:20}{words}{notes}"
        lines.append(line.rstrip())
    return "\n".join([*lines, "", *(f"{name}: {value}" for name, value in summary(judgements))])


def as_json(played: PlayedGame, judgements: list[Judgement]) -> dict[str, object]:
    game = played.at_end()
    return {
        "width": game.grid.width,
        "height": game.grid.height,
        "mines": game.mine_count,
        "outcome": played.outcome,
        "seconds": played.seconds,
        "bbbv": game.bbbv,
        "bbbv_solved": game.bbbv_solved,
        "clicks": game.clicks,
        "efficiency": Measures.of(game, played.seconds).efficiency,
        "luck": luck(judgements),
        "moves": [
            {
                "x": judged.move.square.column,
                "y": judged.move.square.row,
                "action": _ACTIONS[judged.move.action],
                "seconds": judged.move.seconds,
                "verdict": judged.verdict,
                "chance": judged.chance,
                "best": judged.best,
                "wrong_marks": list(game.grid.members(judged.wrong_marks)),
                "helped": judged.helped,
                "undone": judged.undone,
            }
            for judged in judgements
        ],
    }
