"""The field of the day, and its calendar."""

from datetime import date, timedelta

import pytest

from apple2ui.engine.formats.tatham import write_id
from apple2ui.engine.race import write_challenge
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation import daily
from apple2ui.records import days
from apple2ui.records.days import Fate
from tests.rig import NEW_PLAYER, Rig

MONDAY = date(2026, 12, 21)
# How each code begins. Its mask spreads every mine over every digit. Never regenerate these.
PINNED = {
    "2026-12-21": "9x9:6,5,m462238bd851b408052080",
    "2026-12-22": "12x12:1,1,m281f70674c3e45e3e8ceee7",
    "2026-12-23": "16x14:13,2,mafbfb30e0d620c548f0582",
    "2026-12-24": "20x15:1,1,m0e39e65e7297ed014baa8f3",
    "2026-12-25": "24x16:5,5,m94b250426b0b6b9d0926464",
    "2026-12-26": "27x16:25,14,m067b0da71d9ebc552f760",
    "2026-12-27": "30x16:18,8,m9815d8719dc95b68954135",
    "2001-01-01": "9x9:6,4,m90daf4cf3b3db3a3f2ca0",
    "2028-02-29": "12x12:9,5,m76a2ec5c30e65444d650376",
    "2099-12-28": "9x9:3,2,ma173b318e7c6b6f1b37f8",
}


@pytest.mark.parametrize("day", PINNED)
def test_a_day_has_one_field_for_ever_which_needs_no_guess_from_its_start(day, cli):
    field = finish(daily.lay(date.fromisoformat(day)))
    assert write_id(field.layout).startswith(PINNED[day])
    assert f'"grade": "{field.guarantee}"' in cli("analyze", write_id(field.layout), "--json").out


def test_the_week_grows_from_a_small_easy_monday_to_a_hard_expert_sunday():
    week = [daily.field_of(MONDAY + timedelta(number)) for number in range(7)]
    assert [field.mine_count for field in week] == sorted({field.mine_count for field in week})
    assert [(*field.category[:3], field.guarantee) for field in week[::6]] == [
        (9, 9, 10, "easy"),
        (30, 16, 99, "hard"),
    ]


def test_no_flag_or_player_changes_it_and_it_shows_its_start():
    plain, other = (
        Rig("sequel --daily"),
        Rig("sequel --daily 2026-12-25 --seed 3 --grade hard", player="Bo"),
    )
    assert plain.keys("X").game.layout.mines == other.keys("X").game.layout.mines
    assert plain.scene.shown_start == plain.game.grid.only(plain.scene.cursor)
    assert other.keys("SPACE").session.field.terms == "daily"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["tomorrow"], "not a date"),
        (["2999-01-01"], "has not come yet"),
        (["--board", "2x1:u4"], "only one"),
    ],
)
def test_a_bad_day_is_refused(words, cause, cli):
    result = cli("sequel", "--keys", "", "--daily", *words)
    assert (result.status, cause in result.err) == (2, True)


def test_the_flag_may_come_before_the_command(cli):
    assert "Daily" in cli("--daily", "sequel", "--keys", "X").out


@pytest.fixture
def rig():
    """The set-up, on a Monday, whose small fields are quick to make."""
    rig = Rig("sequel --coach")
    rig.today -= timedelta(4)
    return rig.keys("SPACE")


def fates(rig, player="Ann"):
    return [
        tried.fate for _, tried in sorted(days.first_tries(rig.context.database, player).items())
    ]


def streaks(rig):
    return days.streaks(days.first_tries(rig.context.database, "Ann"), rig.today.date())


def test_only_each_players_first_try_counts(rig):
    rig.keys("D SPACE WAIT:5").lose().keys("X D SPACE WAIT:5").win()
    assert (fates(rig), rig.session.is_best_time) == ([Fate.LOST], False)
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC X D SPACE WAIT:5").win()
    assert (fates(rig, "Bob"), rig.session.is_best_time) == ([Fate.WON], True)


def test_changing_the_player_on_the_field_gives_no_second_try(rig):
    rig.keys(f"D SPACE WAIT:5 RESET X {NEW_PLAYER} TYPE:Bob RETURN ESC D")
    rig.keys(f"{NEW_PLAYER} TYPE:Ann RETURN ESC SPACE WAIT:5").win()
    assert (fates(rig), rig.session.field.terms) == ([Fate.LOST], "again")


def test_a_look_is_no_try(rig):
    assert rig.keys("D RETURN RETURN RESET X D SPACE").session.field.terms == "daily"


@pytest.mark.parametrize("away", ["N SPACE RESET X D", "F3 4 F3 1 X", "F3 2"])
def test_a_try_that_is_left_goes_on_where_it_was(rig, away):
    faces = rig.keys("D SPACE WAIT:5").game.faces()
    assert rig.keys(f"{away} RETURN WAIT:2").game.faces() == faces
    assert (rig.win().session.clock.seconds, fates(rig)) == (7, [Fate.WON])


def test_wins_on_their_days_make_a_streak_which_stands_until_a_day_is_missed(rig):
    for _ in range(2):
        rig.keys("D SPACE WAIT:5").win().keys("X")
        rig.today += timedelta(1)
    assert streaks(rig) == (2, 2)
    assert "Streak: 2 days" in rig.keys("C").text
    assert "21*  22*  23 " in rig.text
    rig.today += timedelta(1)
    assert streaks(rig) == (0, 2)


def test_a_loss_ends_the_streak_and_a_helped_win_is_no_part_of_one(rig):
    rig.keys("D SPACE WAIT:5").win().today += timedelta(1)
    assert streaks(rig.keys("X D SPACE WAIT:5 H").win()) == (0, 1)
    assert fates(rig) == [Fate.WON, Fate.HELPED]


def test_a_past_day_can_be_won_but_mends_no_streak(rig):
    rig.today += timedelta(1)
    rig.keys("D SPACE WAIT:5").win().keys("X C LEFT RETURN SPACE WAIT:5").win()
    assert (fates(rig), streaks(rig)) == ([Fate.WON_LATE, Fate.WON], (1, 1))


def test_the_calendar_turns_the_months_and_stops_at_today(rig):
    assert "NOVEMBER 2026" in rig.keys("C <").text
    assert "Mon 21: 9x9" in rig.keys("> > Z*9").text
    assert rig.click(" 7 ").click(" 7 ").keys("X").session.field.day == date(2026, 12, 7)


def test_the_wait_for_a_field_can_be_left_at_once(rig):
    for key in "D\x1b":
        rig.machine.press(key)
    assert "Difficulty" in rig.keys("WAIT:1").text


def copied_line(rig):
    copied = []
    rig.machine.copy_text = copied.append
    rig.keys("WAIT:1 C")
    return copied[0]


def test_a_friends_line_for_the_day_is_raced_as_ones_own_try(rig):
    line = copied_line(rig.keys("D SPACE WAIT:5").win())
    rig.keys(f"{NEW_PLAYER} TYPE:Bob RETURN ESC X").machine.bring(line)
    assert "2.00 s ahead of Ann" in rig.keys("WAIT:0 SPACE WAIT:3").win().text
    assert fates(rig, "Bob") == [Fate.WON]


def test_mines_that_were_seen_as_a_given_field_give_no_first_try(rig):
    rig.machine.bring(write_id(finish(daily.lay(MONDAY)).layout))
    rig.keys("SPACE WAIT:1").lose().keys("WAIT:1 X D SPACE WAIT:5").win()
    assert (fates(rig), rig.session.field.terms) == ([], "again")
    assert "won this" not in copied_line(rig.keys("F4"))


def test_there_is_no_practice_while_the_first_try_is_open_elsewhere(tmp_path):
    here, there = (Rig("sequel", folder=tmp_path).keys("SPACE") for _ in range(2))
    here.keys("D SPACE WAIT:5")
    assert not there.keys("D WAIT:1").app.in_hand.in_play
    assert "open elsewhere" in there.machine.notices[-1]


def test_a_flag_put_down_on_the_day_does_not_make_a_late_try_timely(tmp_path):
    Rig("sequel --daily", folder=tmp_path).keys("WAIT:0 RIGHT RETURN RETURN").close()
    later = Rig("sequel", folder=tmp_path)
    later.today += timedelta(1)
    later.keys("SPACE C LEFT RETURN SPACE WAIT:5").win()
    assert fates(later) == [Fate.WON_LATE]


def challenge(day, code=None):
    return write_challenge("Bob", 8.25, code or write_id(finish(daily.lay(day)).layout), day)


def test_a_challenge_from_a_later_time_zone_waits_for_its_day(rig):
    rig.machine.bring(challenge(MONDAY + timedelta(1)))
    assert "has not come yet" in rig.machine.notices[-1]
    assert not rig.app.in_hand.in_play


def test_a_challenge_given_as_the_board_is_the_days_try_too(file):
    rig = Rig("sequel --board", file(challenge(MONDAY))).keys("WAIT:0 SPACE WAIT:3").win()
    assert (fates(rig), rig.session.rival.name) == ([Fate.WON_LATE], "Bob")


def test_a_date_that_does_not_fit_its_code_is_passed_over(rig):
    rig.machine.bring(challenge(MONDAY, "5x3:0,1,u2008"))
    assert (rig.game.grid.width, rig.session.field.day) == (5, None)
