from datetime import timedelta

import pytest

from apple2ui.machine.charset import Style
from apple2ui.records import results
from tests.rig import START, Rig


@pytest.fixture
def rig():
    """Ann's Advanced games over three weeks, and then one of Bob's."""
    rig = Rig("mines").keys("SPACE")
    for days, seconds, ending in ((0, 40, Rig.win), (7, 5, Rig.lose), (7, 30, Rig.win)):
        rig.today += timedelta(days=days)
        ending(rig.keys(f"2 SPACE WAIT:{seconds}"))
    rig.keys("2 SPACE WAIT:20").at(*rig.squares(rig.game.layout.mines)[0], "RETURN").win()
    rig.keys("O RETURN TYPE:Bob RETURN ESC 3 SPACE").lose()
    return rig.keys("F3 Z*99 RETURN")


def words(rig, row):
    return rig.lines[row].split()


def test_it_opens_on_the_player_and_turns_to_the_others(rig):
    assert (words(rig, 2), words(rig, 6)) == (["<", "BOB", ">"], ["MINES", "EXPERT", "0"])
    assert words(rig.keys("RIGHT"), 6) == ["MINES", "ADVANCED", "3", "20.00"]


def test_best_times_have_their_dates_and_no_flag_wins_are_marked(rig):
    rig.keys("RIGHT Z RETURN")
    assert "PLAYED 4   WON 3 (75%)" in rig.text
    assert "STREAK 2   LONGEST 2" in rig.text
    assert [(line[1], *line[4:]) for line in (words(rig, row) for row in (8, 9, 10))] == [
        ("20.00", "2027-01-08"),
        ("30.00", "2027-01-08", "NF"),
        ("40.00", "2026-12-25", "NF"),
    ]
    assert f"OF {words(rig, 8)[2]}" in rig.keys("RETURN").text


def test_the_chart_has_a_bar_for_each_week(rig):
    lit = rig.click(">").click("ADVANCED").click("WEEKS").styled(Style.INVERSE)
    heights = [
        [sum(cell == (column, row) for cell in lit for row in rows) for column in (31, 34, 37)]
        for rows in (range(8, 14), range(16, 21))
    ]
    assert heights == [[6, 0, 4], [5, 0, 5]]


def test_any_game_in_the_list_opens_as_with_f4(rig):
    assert "5.00 S" in rig.keys("RIGHT RETURN").click("LOST").text
    assert rig.keys("P").game.mine_count == 40


def test_a_game_played_from_the_records_is_there_on_return(rig):
    assert "PLAYED 2" in rig.keys("RETURN RETURN N SPACE").lose().keys("Q ESC").text


def test_with_no_games_it_says_so_and_quits():
    rig = Rig("records")
    assert "NO GAME" in rig.keys("RETURN Z RIGHT").text
    assert not rig.keys("Q").machine.running


def test_no_query_reads_the_table_of_games_from_end_to_end(rig, monkeypatch):
    database, plans = rig.context.database, []
    read = database.read

    def explained(query, values=()):
        plans.extend(step[-1] for step in read(f"EXPLAIN QUERY PLAN {query}", values))
        return read(query, values)

    monkeypatch.setattr(database, "read", explained)
    parts = results.totals(database, "Ann")
    for group, *_ in (*parts, results.combined("Ann", parts)):
        results.streaks(database, group)
        results.weeks(database, group, 9)
        results.latest(database, group, range(9))
    assert plans
    assert not [plan for plan in plans if plan.startswith("SCAN games")]


def test_one_kind_of_game_counts_none_apart_and_an_idle_week_takes_no_time():
    rig = Rig().keys(f"{START} SPACE").lose()
    (totals,) = results.totals(rig.context.database, "ann")
    idle, played = results.weeks(rig.context.database, totals.group, 2)
    assert (totals.counted_apart, idle.played, idle.total_seconds, played.played) == (0, 0, 0, 1)
