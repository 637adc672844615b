from datetime import timedelta

import pytest

from apple2ui.records import results, rivals
from apple2ui.system.history.group import RECENT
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
    return rig.keys("OPEN:records")


def words(rig, row):
    return rig.lines[row].split()


def table(rig):
    """The lines between a list's titles and its foot."""
    titles = rig.find("When" if "When" in rig.text else "Date").row
    lines = rig.lines[titles + 1 : rig.find("Most in a row").row]
    return [line.split() for line in lines if line.strip()]


def test_it_opens_on_the_player_and_turns_to_the_others(rig):
    assert (words(rig, 0), rig.line_with("Expert")) == (["BOB'S", "RECORDS"], ["Expert", "0/1"])
    assert rig.keys("RIGHT").line_with("Advanced") == ["Advanced", "3/4", "20.00"]
    assert "BOB" in rig.click("P=Player").text


def test_todays_games_are_counted_and_listed(rig):
    assert words(rig.keys("P"), 2) == ["2/2", "75%", "3"]
    assert [line[1:] for line in table(rig.keys("Z RETURN"))] == [
        ["won", "Intermediate", "20.00"],
        ["won", "Intermediate", "30.00"],
    ]


def test_the_recent_win_rate_is_over_the_last_hundred_games(rig, monkeypatch):
    monkeypatch.setattr("apple2ui.system.history.records.RECENT", 3)
    assert (RECENT, words(rig.keys("P"), 2)[1]) == (100, "67%")


def test_wins_are_ranked_by_time_by_3bv_a_second_and_without_flags(rig):
    assert words(rig.keys("RIGHT Z*2 RETURN"), 2) == ["20.00", "75%", "2"]
    assert [line[:3] for line in table(rig)] == [
        ["1.", "2027-01-08", "20.00"],
        ["2.", "2027-01-08", "30.00"],
        ["3.", "2026-12-25", "40.00"],
    ]
    assert [line[2] for line in table(rig.click("No flags"))] == ["30.00", "40.00"]
    rig.context.database.write(
        lambda sql: sql.execute("UPDATE games SET bbbv_solved = seconds * seconds")
    )
    assert [line[2] for line in table(rig.click("Best pace"))] == ["40.00", "30.00", "20.00"]


def test_each_game_in_a_list_has_its_figures(rig):
    *_, seconds, rate, efficiency = table(rig.keys("RIGHT Z*2 RETURN"))[0]
    _, solved, _, bbbv = rig.keys("RETURN").line_with("3BV ")
    assert (solved, rate) == (bbbv, f"{int(bbbv) / float(seconds):.2f}")
    assert efficiency in rig.text


def test_minefield_ii_and_mines_share_a_line_and_its_rankings(rig):
    rig.open("sequel").keys("X P PICK:New RETURN TYPE:Ann RETURN 2 SPACE WAIT:25").win().open(
        "records"
    )
    assert rig.line_with("20.00")[1:] == ["4/5", "20.00"]
    assert [line[2] for line in table(rig.keys("Z*2 RETURN"))] == [
        "20.00",
        "25.00",
        "30.00",
        "40.00",
    ]


def test_the_weekdays_are_one_line_that_opens():
    rig = Rig("sequel").keys("SPACE")
    for _ in range(2):
        rig.keys("D WAIT:1 SPACE WAIT:9").win().keys("WAIT:1 ESC")
        rig.today += timedelta(days=1)
    assert rig.open("records").line_with("Daily") == ["Daily", "fields", "2/2"]
    assert ("Friday" in rig.text, "Today" in rig.text) == (False, False)
    assert "9.00" in rig.click("Daily").click("Friday").text


def test_any_game_in_the_list_opens_as_with_f4(rig):
    assert "5.00 S" in rig.keys("RIGHT RETURN").click("lost").text
    assert rig.keys("P").game.mine_count == 40


def test_a_game_played_from_the_records_is_there_on_return(rig):
    assert "won of 2" in rig.keys("RETURN RETURN N SPACE").lose().keys("Q ESC").text


def test_with_no_games_it_says_so_and_quits():
    rig = Rig("records")
    assert "No game" in rig.keys("RETURN Z RIGHT").text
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
        results.latest(database, group, range(9))
        results.recent(database, group, 9)
    for ranking in results.Ranking:
        results.best(database, parts[0].group, ranking, 9)
    results.ranked_wins(database, parts[0].group)
    results.on_day(database, "Ann", rig.today.date())
    rivals.fastest_win(database, rig.context.last_game().layout)
    assert plans
    assert not [plan for plan in plans if plan.startswith("SCAN games")]


def test_one_kind_of_game_counts_none_apart():
    (totals,) = results.totals(Rig().keys(f"{START} SPACE").lose().context.database, "ann")
    assert (totals.played, totals.replays + totals.practice) == (1, 0)


def test_the_list_keeps_its_place_after_a_look_at_one_line(board):
    rig = Rig("--board", board("S*")).keys("SPACE OPEN:records Z")
    selected = rig.inverse_text
    assert rig.keys("RETURN ESC").inverse_text == selected
