"""The field of the day, and its calendar."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.formats.notation import write_layout
from apple2ui.engine.formats.tatham import write_id
from apple2ui.engine.judge import Worth
from apple2ui.engine.moves import Action
from apple2ui.engine.race import Rival
from apple2ui.engine.slices import finish
from apple2ui.engine.solver.generation import daily
from apple2ui.games.sequel.play import SequelPlay
from apple2ui.play.app import open_game
from apple2ui.play.export import WRITERS
from apple2ui.play.pause import Pause
from apple2ui.play.settings import PLAYER
from apple2ui.records import days
from apple2ui.records.days import Fate
from apple2ui.system.history.study import Study
from apple2ui.system.history.summary import Summary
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
    assert "Only this try counts" in cli("--daily", "sequel", "--keys", "X").out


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
    rig.keys(f"D SPACE WAIT:5 ESC RIGHT RETURN X {NEW_PLAYER} TYPE:Bob RETURN ESC D")
    rig.keys(f"{NEW_PLAYER} TYPE:Ann RETURN ESC SPACE WAIT:5").win()
    assert (fates(rig), rig.session.field.terms) == ([Fate.LOST], "again")


def test_a_look_is_no_try(rig):
    assert rig.keys("D RETURN RETURN RESET X D SPACE").session.field.terms == "daily"


@pytest.mark.parametrize(
    "away", ["N SPACE RESET X D", "RESET X D", "OPEN:classic OPEN:sequel X", "OPEN:today"]
)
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


def mines_of(day):
    return finish(daily.lay(day)).layout


def challenge(day, layout=None):
    return write_challenge(Challenge(layout or mines_of(day), Rival("Bob", 8.25), day))


@pytest.mark.parametrize("form", [challenge, lambda day: write_id(mines_of(day))])
def test_a_field_from_a_later_time_zone_waits_for_its_day(rig, form):
    rig.machine.bring(form(MONDAY + timedelta(1)))
    assert "has not come yet" in rig.machine.notices[-1]
    assert not rig.app.in_hand.in_play


def test_a_challenge_given_as_the_board_is_the_days_try_too(file):
    rig = Rig("sequel --board", file(challenge(MONDAY))).keys("WAIT:0 SPACE WAIT:3").win()
    assert (fates(rig), rig.session.rival.name) == ([Fate.WON_LATE], "Bob")


def test_a_dated_challenge_with_other_mines_is_damaged_and_opens_nothing(rig):
    rig.machine.bring(challenge(MONDAY, mines_of(MONDAY - timedelta(7))))
    assert ("is damaged" in rig.machine.notices[-1], rig.app.in_hand.in_play) == (True, [])


@pytest.fixture
def replay(file):
    """A friend's win on Monday's field."""
    friend = Rig(f"sequel --daily {MONDAY}", player="Cy").keys("SPACE WAIT:4").win()
    return file(WRITERS[".evf"](friend.context.last_game()), "friend.evf")


@pytest.mark.parametrize("program", ["sequel", "classic", "mines", "typed"])
@pytest.mark.parametrize("form", [write_id, write_layout])
def test_todays_mines_are_todays_field_in_any_form_and_program(program, form):
    rig = Rig(program)
    rig.today -= timedelta(4)
    rig.machine.bring(form(replace(mines_of(MONDAY), start=None)))
    session = rig.keys("").session
    assert (session.program, session.worth) == (program, Worth.TRY)
    assert rig.machine.program.border == "Only this try counts for today"
    session.play(Action.REVEAL, session.scene.cursor)
    assert fates(rig) == [Fate.UNFINISHED]
    assert rig.open("today").keys("RETURN WAIT:3").win().session.worth is Worth.TRY


def test_a_replay_given_as_the_board_is_the_days_try_against_its_winner(replay):
    rig = Rig("sequel --board", replay).keys("")
    assert (rig.session.field.day, rig.session.rival[:2]) == (MONDAY, ("Cy", 4))


def test_one_players_code_spends_no_other_players_try(rig):
    rig.machine.bring(write_id(mines_of(MONDAY)))
    rig.keys("SPACE WAIT:1").lose().keys(f"X {NEW_PLAYER} TYPE:Bob RETURN ESC D")
    assert (fates(rig), rig.session.worth) == ([Fate.LOST], Worth.TRY)


def test_one_players_sight_is_not_anothers_who_takes_over_before_a_move(rig):
    rig.keys("D SPACE WAIT:1").lose().keys(f"F4 P {NEW_PLAYER} TYPE:Bob RETURN ESC")
    assert (rig.session.player, rig.session.worth) == ("Bob", Worth.TRY)


def test_return_does_not_give_up_tomorrows_field(rig, replay):
    rig.today -= timedelta(1)
    rig.machine.bring(replay)
    assert "gives up your try" in rig.keys("").words
    rig.keys("RETURN").today += timedelta(1)
    assert rig.keys("D").session.worth is Worth.TRY


def test_a_tool_does_not_show_another_players_game_on_todays_field(cli, tmp_path):
    records = ("--data-dir", tmp_path)
    cli("sequel", "--daily", "--player", "Bob", "--keys", "SPACE ESC RIGHT RETURN", *records)
    assert "your try" in cli("review", *records).err
    assert cli("review", "--player", "Bob", *records).status == 0


def test_abort_before_the_first_move_shows_nothing_and_leaves_the_try(rig):
    assert "Only this try counts" in rig.keys("D").text
    assert "*" not in rig.keys("ESC RIGHT RETURN").text
    assert rig.keys("D SPACE WAIT:5").win().session.worth is Worth.TRY


@pytest.mark.parametrize("begun", ["", "D SPACE WAIT:1"])
def test_before_a_replay_shows_todays_mines_the_player_chooses(rig, replay, begun):
    for answer, fate in (("Not now", None), ("Play it", None), ("Watch", Fate.SEEN)):
        rig.keys(begun if answer == "Not now" else "").machine.bring(replay)
        assert "gives up your try" in rig.keys("").words
        rig.click(answer).keys("")
        assert fates(rig) == [fate or Fate.UNFINISHED] * bool(fate or begun)
        assert answer != "Play it" or rig.session.rival.name == "Cy"
    rig.keys("ESC").keys("RETURN" if begun else "SPACE").keys("WAIT:1").win()
    assert (rig.session.worth, streaks(rig), fates(rig)) == (Worth.SEEN, (0, 0), [Fate.SEEN])
    assert "new field tomorrow" in rig.keys("X").click("Calendar").keys("ESC LEFT").text


def test_another_players_game_in_the_records_asks_too_but_not_after_the_try(rig):
    rig.keys("D SPACE WAIT:5").win().keys(f"X {NEW_PLAYER} TYPE:Bob RETURN ESC").open("records")
    assert "gives up your try" in rig.keys("RETURN RETURN").words
    rig.keys("RETURN SPACE WAIT:1").lose().open("records")
    assert "WON 5.00 S" in rig.keys("P RETURN RETURN").words


@pytest.mark.parametrize("tool", ["review", "replay --gif film.gif"])
def test_a_tool_does_not_show_todays_mines_before_the_try(cli, file, tmp_path, monkeypatch, tool):
    monkeypatch.chdir(tmp_path)
    friend = Rig("sequel", player="Cy")
    friend.today = datetime.now()
    friend.keys("X D SPACE WAIT:4").lose()
    path = file(WRITERS[".evf"](friend.context.last_game()), "friend.evf")
    result = cli(*tool.split(), path, "--data-dir", tmp_path)
    assert (result.status, result.out, "your try" in result.err) == (2, "", True)
    cli("sequel", "--daily", "--keys", "SPACE ESC RIGHT RETURN", "--data-dir", tmp_path)
    assert cli(*tool.split(), path, "--data-dir", tmp_path).status == 0


def test_the_streak_stands_while_a_try_is_unfinished_even_past_midnight(rig):
    rig.keys("D SPACE WAIT:5").win().today += timedelta(1)
    assert streaks(rig.keys("X D SPACE WAIT:1")) == (1, 1)
    rig.today += timedelta(1)
    assert (streaks(rig), streaks(rig.win())) == ((1, 1), (2, 2))


def test_a_field_that_was_shown_before_midnight_counts_for_that_day(rig):
    rig.keys("D").today += timedelta(1)
    assert fates(rig.keys("SPACE WAIT:5").win()) == [Fate.WON]


def test_the_set_up_turns_to_the_new_day_by_itself(rig):
    assert "is won" in rig.keys("D SPACE WAIT:5").win().keys("X").text
    rig.today += timedelta(1)
    assert "for a streak of 2" in rig.keys("WAIT:60").text


def test_n_after_a_days_field_gives_others_like_it(rig):
    rig.keys("D SPACE WAIT:5").win()
    for _ in range(2):
        field = rig.keys("N SPACE").session.field
        assert (field.category, field.day) == ((9, 9, 10, "", "easy"), None)
    assert rig.keys("RESET X 1 SPACE").session.field.terms == ""


def test_the_first_key_of_a_script_waits_for_the_days_field():
    assert Rig("sequel --daily").keys("SPACE").game.started


_WAYS = ["day", "code", "challenge", "race", "watch", "decline", "records"]
_DEEDS = ["leave", "abort", "flag", "begin", "lose", "win", "quit"]


@settings(max_examples=20)
@given(st.lists(st.tuples(*map(st.sampled_from, (["Ann", "Bob"], _WAYS, _DEEDS))), max_size=6))
def test_no_fair_win_follows_a_sight_and_no_try_is_lost_without_a_choice_or_a_move(
    tmp_path_factory, meetings
):
    folder, layout = tmp_path_factory.mktemp("records"), mines_of(MONDAY)
    friend = Rig(f"sequel --daily {MONDAY}", player="Cy").keys("SPACE WAIT:4").win()
    (replay := folder / "friend.evf").write_bytes(WRITERS[".evf"](friend.context.last_game()))
    brought = {"code": write_id(layout), "challenge": challenge(MONDAY)}
    has_seen, rig = set(), None
    for player, way, deed in [*meetings, ("Ann", "day", "win"), ("Bob", "code", "win")]:
        if not rig:
            rig = Rig("sequel", folder=folder)
            rig.today -= timedelta(4)
        rig.context.stack.launch(app := open_game(rig.context, "sequel"))
        rig.context.stack.remove_below(app)
        rig.context.settings.change(PLAYER, player)
        app.show_menu()
        if way == "day":
            rig.keys("D")
        elif way == "records":
            rig.open("records").keys("P RETURN RETURN")
        else:
            rig.machine.bring(brought.get(way, replay))
        if "gives up your try" in rig.keys("").words:
            assert player not in has_seen
            rig.click({"race": "Play it", "decline": "Not now"}.get(way, "Watch"))
        if isinstance(rig.keys("").context.stack.top, Study | Summary):
            has_seen.add(player)
        if isinstance(rig.context.stack.top, Pause):
            rig.keys("RETURN")
        if isinstance(rig.context.stack.top, SequelPlay):
            session = rig.session
            rig.keys(
                {"abort": "ESC RIGHT RETURN", "flag": "RIGHT RETURN RETURN LEFT"}.get(deed, "")
            )
            if deed in ("begin", "lose", "win", "quit"):
                rig.at(*layout.start, "SPACE WAIT:1")
            {"lose": Rig.lose, "win": Rig.win}.get(deed, id)(rig)
            assert session.worth is (Worth.SEEN if player in has_seen else Worth.TRY)
            if session.scene.revealed and not session.paused:
                has_seen.add(player)
        if deed == "quit":
            rig = rig.close()
    rig.close()
