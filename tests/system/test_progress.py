"""The advice names each weakness of a simulated player, and invents none."""

import csv
import json
import random
from itertools import chain, count, groupby, islice

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.grid import each, first
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.advice import advise
from apple2ui.engine.solver.appraisal import appraise
from apple2ui.engine.solver.drills import Skill, hardest_skill
from apple2ui.engine.solver.frontier import settle_single_numbers
from apple2ui.engine.solver.odds import odds_of
from apple2ui.engine.solver.proof import prove
from apple2ui.engine.solver.proof.rounds import rounds
from apple2ui.engine.solver.review import review
from apple2ui.games.learn.answers import right_to_open
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color
from apple2ui.machine.page import Page
from apple2ui.system.history.trend import _Bars
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from tests.rig import NotingBitmap, Rig, route

SECONDS = dict(zip(Skill, (0.5, 1.0, 1.3, 1.5, 2.2, 2.0), strict=True))


def simulated(seed, *, blind_to=(), slow_on=None, guesses_badly=False):
    """The appraisal of one game, by a player whose times vary and who sees all else."""
    chance, field = random.Random(seed), Field.sized(10, 10, 17)
    grid, seconds = field.grid, 0.0
    layout = scatter(grid, 17, grid.centre, FirstMove.OPEN, Dice(seed))
    game, moves = field._replace(layout=layout).new_game(), []
    square, skill = grid.only(grid.centre), Skill.ONE_NUMBER
    while True:
        seconds += SECONDS[skill] * chance.lognormvariate(0, 0.4) * (6 if skill is slow_on else 1)
        moves.append(Move(Action.REVEAL, grid.square(square), seconds))
        game.play(moves[-1])
        if game.outcome:
            break
        square, skill = choice(game.position, chance, blind_to, guesses_badly)
    game = field._replace(layout=layout).new_game()
    return finish(appraise(game, finish(review(game, moves, safe_start=True))))


def choice(position, chance, blind_to, guesses_badly):
    plainly_safe, mined = settle_single_numbers(position)
    if plainly_safe:
        return first(plainly_safe), Skill.ONE_NUMBER
    odds, square_of = odds_of(position), position.grid.square
    plainest = (f.safe for found in rounds(position, mined) for f in found if f.safe)
    for square in map(first, islice(chain(plainest, each(odds.safe)), 3)):
        skill = hardest_skill(finish(prove(position, square_of(square), mined)))
        if skill not in blind_to:
            return square, skill
    doubtful = list(each(position.covered & ~odds.mined & ~odds.safe or odds.safe))
    return chance.choice(doubtful) if guesses_badly else min(doubtful, key=odds.at), Skill.ONE_TWO


@pytest.mark.parametrize(
    ("player", "topic"),
    [
        ({"blind_to": (Skill.ONE_TWO, Skill.ONE_TWO_ONE)}, "1-2"),
        ({"guesses_badly": True}, "guess"),
        ({"slow_on": Skill.COUNTING}, "counting"),
        ({}, None),
    ],
)
def test_the_advice_names_a_players_weakness_and_no_other(player, topic):
    advice = advise({game: simulated(game, **player) for game in range(60)})
    assert (advice.topic, "last 60 games" in advice.words) == (topic, True)


def test_there_is_no_advice_on_too_few_games():
    assert advise({game: simulated(game, guesses_badly=True) for game in range(9)}) is None


@pytest.fixture
def careless(tmp_path):
    """Twelve losses, each by a guess while one number showed a safe square."""
    rig = Rig("mines --first-move open", folder=tmp_path).keys("SPACE")
    rig.context.dice, lost = lambda _, seeds=count(): Dice(next(seeds)), 0  # noqa: B008
    while lost < 12:
        rig.keys("2 SPACE WAIT:1")
        if settle_single_numbers(rig.game.position)[0]:
            rig.lose()
            lost += 1
    return rig


def test_each_cause_of_a_loss_is_counted(cli, board, tmp_path):
    records = ("--data-dir", tmp_path)
    for rows, keys in {
        "S.*../.....": "SPACE RIGHT*2 SPACE",
        "S.*./....": "SPACE RIGHT*2 Z RETURN LEFT SPACE",
        "S.../..../..*.": "",
        "*./S./..": "SPACE A SPACE",
    }.items():
        cli("sequel", "--board", board(rows), "--keys", keys, *records)
    found = json.loads(cli("progress", "--json", *records).out)
    assert found["losses"] == {"needless": 1, "wrong_chord": 1, "poor_guess": 0, "unlucky": 1}
    assert (found["games"], found["advice"]) == (3, None)
    report = cli("progress", *records).out
    assert "Advice needs 10 games" in report
    assert [line.split()[-1] for line in report.split("\n\n")[1].splitlines()] == ["games", *"1101"]


def test_a_count_opens_those_moments_in_the_study_screen(careless):
    assert careless.keys("OPEN:records G").line_with("was safe")[-1] == "12"
    assert "hit a mine" in careless.keys("RETURN Z RETURN").words


def test_one_key_starts_the_drills_from_the_players_own_positions(careless):
    assert "In your last 12 games you guessed 12 times" in careless.keys("OPEN:records G").words
    assert "Your own game" in careless.keys("D").text
    scene = careless.screen.scene
    careless.keys(f"{route(scene.cursor, scene.grid.square(right_to_open(scene.position)))} SPACE")
    assert "Right!" in careless.text
    assert "PROGRESS" in careless.keys("ESC").text


def test_a_game_is_reviewed_once_and_esc_stops_the_reviewing(careless, monkeypatch, tmp_path):
    careless.keys("OPEN:records").machine.press("g")
    careless.machine.press("\x1b")
    assert "RECORDS" in careless.text
    careless.keys("G").close()
    monkeypatch.setattr("apple2ui.play.progress.review", None)
    assert "last 12 games" in Rig("records", folder=tmp_path).keys("G").words


def test_the_chart_marks_each_new_best_and_games_given_up_early_are_apart():
    rig = Rig("sequel").keys("SPACE 2")
    for seconds in (30, 40, 20):
        rig.keys(f"SPACE WAIT:{seconds}").win().keys("N")
    assert rig.keys("SPACE ESC RIGHT RETURN OPEN:records G").line_with("Given up")[-1] == "1"
    assert "Best 20.0 s" in rig.keys("RIGHT*2").text
    assert "Last 5: 30.0 s" in rig.text
    foot = rig.find("Best").row - 2
    colors = [rig.colors_at(cell) for cell in rig.styled(Style.INVERSE) if cell.row == foot]
    first_bar, second, third = (color for color, _ in groupby(colors))
    assert first_bar == third != second


def test_the_csv_ends_with_clicks_and_efficiency_for_old_games_too(cli, board, tmp_path):
    rig = Rig("--board", board(".*."), folder=tmp_path).keys("SPACE RIGHT RETURN RIGHT SPACE")
    for clicks in ("clicks", "NULL"):
        rig.context.database.write(
            lambda sql, c=clicks: sql.execute(f"UPDATE games SET clicks = {c}")
        )
        head, row = csv.reader(cli("stats", "--csv", "--data-dir", tmp_path).out.splitlines())
        assert (head[-2:], row[-2:]) == (["clicks", "efficiency"], ["3", "0.6667"])


@pytest.mark.parametrize("graphics", ["on", "off"])
def test_a_chart_of_many_wins_shows_the_latest_inside_its_box(graphics):
    rig, filled = Rig(f"--graphics {graphics}"), []
    canvas = (
        PaintedCanvas(rig.screen, NotingBitmap(rig.machine))
        if graphics == "on"
        else Canvas(rig.screen, Page())
    )
    canvas.fill = lambda box, color: filled.append((box, color))
    _Bars([(9, 9, False)] * 299 + [(5, 9, True)]).draw(canvas, canvas.area)
    assert max(box.right for box, _ in filled) <= canvas.area.right
    assert Color.GREEN in dict(filled).values()
