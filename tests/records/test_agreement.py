"""However three computers play and join, they end by giving the same answers."""

from contextlib import contextmanager
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from apple2ui.engine.field import Field
from apple2ui.engine.judge import Worth
from apple2ui.engine.slices import finish
from apple2ui.play.naming import rename_in_play
from apple2ui.play.progress import progress_of
from apple2ui.play.settings import COACH, PLAYER
from apple2ui.records import days, learning, results, sights
from apple2ui.records.days import Fate
from apple2ui.records.merge import merge
from apple2ui.records.players import key_of
from apple2ui.records.settings import stored_settings
from apple2ui.settings import Toggle
from tests.games.test_daily import mines_of
from tests.rig import Rig

MONDAY = datetime(2026, 12, 21, 8)
LOGINS = ("ann", "asmith", "root")


class World:
    """Three running computers, and a minute that passes between any two things that happen."""

    def __init__(self):
        self.minutes, self.wins, self.sights = 0, [], []
        self.rigs = []
        for login in LOGINS:
            with patch("getpass.getuser", lambda login=login: login):
                self.rigs.append(Rig("sequel --flashing off", player=None))

    @contextmanager
    def at(self, which, wrong_by=0):
        rig, self.minutes = self.rigs[which], self.minutes + 1
        rig.today = MONDAY + timedelta(minutes=self.minutes, hours=wrong_by)
        with patch("getpass.getuser", lambda: LOGINS[which]):
            yield rig
            rig.app.in_hand.leave_all()
            rig.app.show_menu()

    def day(self, which, how, wrong_by=0):
        with self.at(which, wrong_by) as rig:
            rig.app.play_day(MONDAY.date())
            rig.keys("WAIT:0").keys("WAIT:1" if rig.game.started else "SPACE WAIT:3")
            if how != "leave":
                rig.session.set_paused(False)
                getattr(rig.keys("RETURN" if "PAUSED" in rig.text else ""), how)()
                if how == "win" and rig.session.worth is Worth.TRY:
                    self.wins.append(rig.session.saved.record)

    def game(self, which, how, wrong_by=0):
        with self.at(which, wrong_by) as rig:
            rig.app.play(Field.sized(5, 4, 9))
            getattr(rig.keys(f"SPACE WAIT:{self.minutes}"), how)()

    def watch(self, which):
        with self.at(which) as rig:
            context, day = rig.context, MONDAY.date()
            if context.day_at_stake(mines_of(day)):
                self.sights.append(now := context.calendar())
                sights.note_sight(context.database, context.player, mines_of(day), day, now)

    def name(self, which, name, keeps_games, wrong_by=0):
        with self.at(which, wrong_by) as rig:
            learning.count_page(rig.context.database, rig.context.player, "flags", self.minutes)
            if keeps_games:
                rename_in_play(rig.context, rig.context.player, name)
            else:
                rig.machine.settings.change(PLAYER, name)

    def join(self, which, other):
        with self.at(which) as rig:
            context, source = rig.context, self.rigs[other].context.database.look(lambda sql: sql)
            if which != other:
                finish(merge(source, context.database.require))
                context.nameless_player = results.nameless(context.database)
                context.settings.change(PLAYER, stored_settings(context.database)[PLAYER])

    def answers(self, which):
        """`stats`, and each player's calendar and progress. The nameless player is None."""
        with self.at(which) as rig:
            database = rig.context.database
            nameless = database.read("SELECT key FROM players WHERE nameless")
            found = {}
            for key in results.players(database):
                progress = finish(progress_of(rig.context.games, key))
                found[None if (key,) in nameless else key] = (
                    [row[1:] for row in results.stats(database, key)],
                    days.first_tries(database, key),
                    (progress.wins_by_level(), [*progress.appraisals.values()]),
                )
            return found

    def join_all(self, order):
        for which in (*order, *order):
            for other in order:
                self.join(which, other)

    def close(self):
        for rig in self.rigs:
            rig.close()


@pytest.fixture
def world():
    yield (made := World())
    made.close()


WHICH, CLOCK = st.integers(0, 2), st.sampled_from([0, 0, 0, 5, -5, 700])
EVENTS = st.one_of(
    st.tuples(st.just("day"), WHICH, st.sampled_from(["win", "lose", "leave"]), CLOCK),
    st.tuples(st.just("game"), WHICH, st.sampled_from(["win", "lose"]), CLOCK),
    st.tuples(st.just("watch"), WHICH),
    st.tuples(st.just("name"), WHICH, st.sampled_from(["Ann", "Bob"]), st.booleans(), CLOCK),
    st.tuples(st.just("join"), WHICH, WHICH),
)


@settings(max_examples=20)
@given(st.lists(EVENTS, min_size=5, max_size=14), st.permutations(range(3)))
@example([("day", 0, "leave"), ("day", 1, "win"), ("join", 0, 1), ("day", 0, "win")], [0, 1, 2])
@example(
    [("game", 0, "win"), ("name", 0, "Ann", False), ("game", 0, "win"), ("game", 1, "win")],
    [1, 0, 2],
)
def test_once_all_have_joined_they_agree_and_no_later_game_has_undone_a_win(history, order):
    world = World()
    for event, *details in history:
        getattr(world, event)(*details)
    world.join_all(order)
    first, *others = map(world.answers, range(3))
    assert others == [first, first]
    database = world.rigs[0].context.database
    for win in world.wins:
        ((worth, player),) = database.read(
            "SELECT worth, player FROM games WHERE identity = ?", [win.identity]
        )
        earlier = """SELECT 1 FROM games
            WHERE (player = ? AND day NOT NULL OR token = ?) AND finish_order < ?"""
        was_watched = any(at.timestamp() * 1e6 < win.finish_order for at in world.sights)
        assert (
            worth == "try"
            or was_watched
            or database.read(earlier, (player, win.token, win.finish_order))
        )
    world.close()


def fate(world, which):
    context = world.rigs[which].context
    return days.first_tries(context.database, context.player)[MONDAY.date()].fate


def test_an_unfinished_try_takes_nothing_from_a_win(world):
    world.day(0, "leave")
    world.day(1, "win")
    world.join(1, 0)
    assert fate(world, 1) is Fate.WON
    world.day(0, "lose")
    world.join_all([0, 1])
    assert fate(world, 0) is fate(world, 1) is Fate.WON


@pytest.mark.parametrize(
    ("first", "second", "expected"), [("lose", "win", Fate.LOST), ("win", "lose", Fate.WON)]
)
def test_of_two_tries_the_first_to_end_counts(world, first, second, expected):
    world.day(1, "leave")
    world.day(0, first)
    world.day(1, second)
    world.join_all([1, 0])
    assert fate(world, 0) is fate(world, 1) is expected


def test_a_sight_on_one_computer_spoils_a_later_win_on_another(world):
    world.watch(0)
    world.day(1, "win")
    world.join(1, 0)
    assert fate(world, 1) is Fate.SEEN


def test_practice_under_a_slow_clock_takes_nothing_from_the_real_try(world):
    world.day(0, "win")
    world.day(0, "lose", wrong_by=-5)
    assert fate(world, 0) is Fate.WON


def test_a_login_that_is_somebodys_name_leaves_the_same_players_on_both(world):
    world.game(0, "win")
    world.name(0, "Ann", keeps_games=False)
    world.game(0, "win")
    world.game(1, "lose")
    world.join_all([0, 1])
    assert set(world.answers(0)) == set(world.answers(1)) == {"ann", None}
    assert key_of(world.rigs[0].context.player) == "ann"


def test_of_two_renamings_the_later_wins(world):
    world.game(0, "win")
    world.join(1, 0)
    world.name(1, "Bob", keeps_games=True)
    world.name(0, "Cy", keeps_games=True)
    world.join_all([0, 1])
    assert set(world.answers(0)) == set(world.answers(1)) == {"cy"}


def test_a_game_that_was_given_up_after_an_undo_stops_waiting_on_the_other_computer(world):
    with world.at(0) as rig:
        rig.machine.settings.change(COACH, Toggle.ON)
        rig.app.play(Field.sized(9, 9, 30))
        rig.keys("SPACE WAIT:1").lose().keys("U")
    world.join(1, 0)
    context = world.rigs[1].context
    assert context.games.waiting(context.player)
    with world.at(0) as rig:
        rig.app.claim().abandon()
    world.join(1, 0)
    assert not context.games.waiting(context.player)


def test_an_earlier_try_that_comes_by_a_join_takes_the_rank_from_a_later_one(world):
    world.day(1, "lose")
    world.day(0, "win")
    world.join(0, 1)
    ranked_wins = "SELECT count(*) FROM games WHERE ranked AND outcome = 'won'"
    assert world.rigs[0].context.database.read(ranked_wins) == [(0,)]
