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
from apple2ui.engine.solver.advice import advise, standings
from apple2ui.engine.solver.appraisal import Appraisal, Hurdle, appraise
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
from apple2ui.records.results import Win
from apple2ui.system.history.trend import _Bar, _Bars, how_it_goes
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from tests.rig import NotingBitmap, Rig, route

SECONDS = dict(zip(Skill, (0.5, 1.0, 1.3, 1.5, 2.2, 2.0), strict=True))


def simulated(seed, *, blind_to=(), slow_on=None, guesses_badly=False, slips=0.0, misflags=0.0):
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
        if slips and chance.random() < slips:  # a lucky guess, while one number showed the way
            risky = layout.safe & game.position.covered & ~odds_of(game.position).safe
            square = first(risky) or square
        if misflags and chance.random() < misflags and (muddle := muddled(game)):
            moves.append(Move(Action.MARK, grid.square(muddle[0]), seconds))
            game.play(moves[-1])
            square = muddle[1]
    game = field._replace(layout=layout).new_game()
    return finish(appraise(game, finish(review(game, moves, safe_start=True))))


def muddled(game):
    """A safe square to flag and a mine to open, beside the same 1."""
    position, around = game.position, game.grid.around
    for number in each(position.opened):
        covered = around(number) & position.covered
        if position.numbers.at(number) == 1 and covered.bit_count() > 1:
            return first(covered & game.layout.safe), covered & game.layout.mines
    return None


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
        ({"misflags": 0.02}, "wrong flag"),
        ({}, None),
    ],
)
def test_the_advice_names_a_players_weakness_and_no_other(player, topic):
    advice = advise({game: simulated(game, **player) for game in range(60)})
    assert (advice.topic, "last 60 games" in advice.words) == (topic, True)
    assert bool(advice.rule) is bool(topic)


def test_one_wild_game_is_no_habit_and_one_number_is_met_at_most_moves():
    games = {game: simulated(game) for game in range(20)} | {20: simulated(3, slips=1)}
    standing = standings(games)[Skill.ONE_NUMBER]
    assert (len(standing.missed) > 5, standing.met > 400, advise(games).topic) == (True, True, None)


@pytest.mark.parametrize(("lately", "trend"), [(0, "Improving"), (0.2, "No clear gain")])
def test_the_advice_says_whether_the_habit_is_fading(lately, trend):
    games = {game: simulated(game, slips=lately if game < 10 else 0.2) for game in range(20)}
    assert (advise(games).topic, advise(games).trend[: len(trend)]) == (Skill.ONE_NUMBER, trend)


def test_whoever_guesses_beside_a_lone_number_is_given_the_rule_for_that():
    field, games = Field.sized(10, 10, 17), {}
    for seed in count():
        layout = scatter(field.grid, 17, centre := field.grid.centre, FirstMove.SAFE, Dice(seed))
        if layout.numbers.at(field.grid.only(centre)) in (2, 3):
            moves = [Move(Action.REVEAL, centre.moved(across, 0)) for across in (0, 1)]
            game = field._replace(layout=layout).new_game()
            games[seed] = finish(appraise(game, finish(review(game, moves, safe_start=True))))
        if len(games) == 10:
            break
    assert "lone 2" in advise(games).rule


@pytest.mark.parametrize(
    ("times", "words"),
    [
        ([50, 52] * 5 + [37, 39] * 5, "last 10 wins are 13 s faster than the 10 before"),
        ([200] * 10 + [50, 52] * 5 + [37, 39] * 5, "13 s faster"),
        ([37, 39] * 3 + [50, 52] * 3, "13 s slower"),
        ([20, 90] * 5 + [20, 80] * 5, "your best time is 20.0 s"),
        ([137, 150, 75], "has fallen from 137 s to 75 s"),
    ],
)
def test_a_change_of_pace_is_claimed_only_when_the_wins_bear_it_out(times, words):
    assert words in how_it_goes([Win(time, None, None) for time in times])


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
        "S..../...../...../*..*./.....": "SPACE DOWN*3 RIGHT RETURN LEFT SPACE",
        "S.../..../..*.": "",
        "*./S./..": "SPACE A SPACE",
    }.items():
        cli("sequel", "--board", board(rows), "--keys", keys, *records)
    found = json.loads(cli("progress", "--json", *records).out)
    assert found["losses"] == {
        "needless": 1,
        "wrong_flag": 1,
        "wrong_chord": 1,
        "poor_guess": 0,
        "unlucky": 1,
    }
    assert (found["games"], found["advice"]) == (4, None)
    report = cli("progress", *records).out
    assert "Advice needs 10 games" in report
    assert [line.split()[-1] for line in report.split("\n\n")[1].splitlines()] == ["games", *"1111"]


def test_a_count_opens_those_moments_in_the_study_screen(careless):
    assert careless.keys("OPEN:records G RIGHT").line_with("was safe")[-1] == "12"
    assert "hit a mine" in careless.keys("RETURN Z RETURN").words


def test_one_key_starts_the_drills_from_the_players_own_positions(careless):
    assert "In 12 of your last 12 games you guessed" in careless.keys("OPEN:records G").words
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
    rig.keys("SPACE").lose().keys("WAIT:1 N SPACE ESC RIGHT RETURN OPEN:progress")
    assert "best time has fallen from 30 s to 20 s" in rig.words
    assert rig.keys("RIGHT").line_with("Given up")[-1] == "1"
    rig.keys("LEFT")
    assert "Record 20.0 s" in rig.keys("LEFT").text
    assert ("Mean of 3: 30.0 s" in rig.text, "40.0 s" in rig.text) == (True, True)
    foot = rig.find("Record").row - 2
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
    _Bars([_Bar(9, 9, False)] * 299 + [_Bar(5, 9, True)], "{} s").draw(canvas, canvas.area)
    assert max(box.right for box, _ in filled) <= canvas.area.right
    assert Color.GREEN in dict(filled).values()


def appraisal(**facts):
    return Appraisal(None, [], 0, [], 0, 0, 0.0, 0, 0)._replace(**facts)


@pytest.mark.parametrize(("guesses", "topic"), [(3, "guess"), (4, None)])
def test_guessing_is_advised_when_three_guesses_in_ten_are_poor(guesses, topic):
    games = {game: appraisal(guesses=guesses, bad_guesses=[1]) for game in range(10)}
    assert advise(games).topic == topic


def test_the_moments_of_a_pattern_are_the_missed_and_then_the_slowest():
    hurdles = [
        Hurdle(Skill.ONE_TWO, place, time, time == 1) for place, time in enumerate((2, 9, 1, 5))
    ]
    moments = standings({7: appraisal(hurdles=hurdles)})[Skill.ONE_TWO].moments
    assert [moment.place for moment in moments] == [2, 1, 3, 0]
