"""Playing by touch: what each gesture does, and what none may do."""

from datetime import timedelta
from random import Random

import pytest

from apple2ui.engine.judge import Worth
from apple2ui.engine.moves import Action
from apple2ui.games.sequel import SLIDERS
from apple2ui.hosts.browser.thumbs import Spot
from apple2ui.play.scene import Remark, Sign
from apple2ui.play.settings import PLAYER
from tests.hosts.browser import tours
from tests.hosts.browser.phone import GLASSES, HOLD, PHONE, TAP, Phone
from tests.rig import CHRISTMAS, safe_path

SIDEWAYS = GLASSES["sideways"]
ARROWS = dict(zip("789456123", "\u2196\u2191\u2197\u2190 \u2192\u2199\u2193\u2198", strict=True))


@pytest.fixture
def small(board):
    """On S.*.. over a row with no mine, with its first squares open."""
    phone = Phone("sequel --board", board("S.*../...../..*.."))
    return phone.touch(phone.on(0, 0))


def expert(command="", **others):
    phone = Phone(f"sequel --seed 7 {command}", **others).tap("Play", "Expert")
    return tours.open_square(phone, (15, 8))


def moves(phone):
    return [(move.action, move.square) for move in phone.rig.game.moves]


def is_whole(phone):
    grid, view = phone.rig.screen.pane.scene.grid, phone.picture
    return (
        view.box.width * view.box.height
        == grid.width * grid.height * view.size.dots * view.size.height
    )


def test_a_tap_opens_a_hold_flags_and_a_tap_on_a_number_chords(small):
    small.touch(small.on(4, 2)).touch(small.on(2, 0), HOLD).touch(small.on(1, 0))
    assert moves(small)[1:] == [
        (Action.REVEAL, (4, 2)),
        (Action.MARK, (2, 0)),
        (Action.CHORD, (1, 0)),
    ]


def test_a_hold_shows_its_flag_and_vibrates_at_once_but_a_drag_never_puts_it_down(small):
    spot, before = small.on(2, 0), small.machine.dots()
    small.down(spot).wait(0.36)
    assert (small.page.vibrations, small.machine.dots() != before) == (1, True)
    small.move(away := Spot(spot.x, spot.y + 40)).up(away)
    assert (len(moves(small)), small.machine.dots()) == (1, before)


def test_a_touch_in_doubt_does_nothing_on_the_field_but_presses_a_button(small):
    assert len(moves(small.touch(small.on(2, 0), 0.3))) == 1
    assert "Flag is on" in small.touch(small.find("Flag"), 0.3).words


def test_the_time_of_a_hold_is_a_setting(small):
    small.tap("Menu", "Help", "Controls", "Time to hold", "Time to hold", "Back")
    assert len(moves(small.touch(small.on(2, 0), 0.5))) == 1
    assert small.touch(small.on(2, 0), 0.61).state.marked


def test_the_flag_button_swaps_a_tap_and_a_hold_and_is_as_it_was_left(tmp_path):
    phone = expert(folder=tmp_path).tap("Flag")
    phone.rig.close()
    phone = Phone("sequel", folder=tmp_path).tap("Play", "Resume")
    mine, safe = tours.squares(phone, "mines")[0], tours.squares(phone, "safe")[0]
    phone.touch(phone.on(*mine)).touch(phone.on(*safe), HOLD)
    assert moves(phone)[1:] == [(Action.MARK, mine), (Action.REVEAL, safe)]
    assert (phone.page.vibrations, "Flag is on" in phone.words) == (2, True)
    phone.rig.close()


def test_taps_are_swapped_only_where_flag_is_shown(small):
    small.tap("Flag", "Menu", "Disk", "Learn", "Numbers")
    assert small.touch(small.on(2, 0)).rig.screen.scene.state.opened.bit_count() == 4
    small.tap("Menu", "Disk", "Position")
    assert not small.touch(small.on(1, 1)).rig.screen.scene.state.marked


def test_the_second_tap_on_resume_opens_nothing(small):
    x, y = small.tap("Menu", "Pause").find("Resume")
    small.touch(Spot(x, y), rest=0.2).touch(Spot(x + 12, y))
    assert small.rig.screen.pane.square_at(small.host._display.point_at(Spot(x + 12, y)))
    assert len(moves(small)) == 1


def test_a_touch_that_landed_before_the_screen_changed_does_nothing(small):
    spot = small.on(2, 0)
    landed_at = small.tap("Menu", "Pause").page.seconds
    small.touch(small.find("Resume"))
    small.send("finger_down", 1, *spot, landed_at).send("finger_up", 1, *spot, landed_at + TAP)
    assert len(moves(small)) == 1


def test_a_touch_is_dropped_when_the_page_loses_the_focus_or_is_turned(small):
    spot = small.on(2, 0)
    small.down(spot).turn_to(PHONE).up(spot)
    small.down(spot).send("focus", False).wait(1).tap("Resume").up(spot)
    assert len(moves(small)) == 1


def test_a_swipe_that_begins_on_a_button_does_not_press_it(small):
    assert "Give up" in small.tap("Menu").drag(small.find("RESET"), 0, -60).words


def test_reset_keeps_the_days_try():
    phone = Phone("sequel --daily")
    tours.open_square(phone, phone.rig.game.layout.start).tap(
        "Menu", "RESET", "Play", "Today", "Resume"
    )
    assert (phone.rig.session.worth, phone.rig.game.started) == (Worth.TRY, True)


@pytest.mark.parametrize(
    ("level", "least"), [("Beginner", 38), ("Intermediate", 23), ("Expert", 20)]
)
def test_the_squares_are_large_enough_on_a_phone(level, least):
    assert min(Phone("sequel").tap("Play", level).square_size) >= least


@pytest.mark.parametrize("day", range(7))
def test_every_days_field_opens_whole_on_every_glass(day):
    phone = Phone(f"sequel --daily {CHRISTMAS.date() - timedelta(day)}")
    assert all(is_whole(phone.turn_to(size)) for size in GLASSES.values())


def test_a_turned_game_stores_the_same_moves_as_an_unturned_one():
    upright, sideways = expert(), expert(size=SIDEWAYS)
    for phone in (upright, sideways):
        tours.play_some(phone, 9)
    assert [phone.picture.orientation.is_turned for phone in (upright, sideways)] == [True, False]
    assert moves(upright) == moves(sideways)


def test_a_game_follows_a_rotation():
    phone = expert().turn_to(SIDEWAYS).wait(1)
    safe = tours.squares(phone, "safe")[-1]
    assert moves(phone.touch(phone.on(*safe)))[-1] == (Action.REVEAL, safe)
    assert phone.picture.box.width > 2 * phone.picture.box.height


def test_on_a_turned_field_the_arrows_and_the_coachs_words_follow_what_is_shown():
    phone = expert()
    before = phone.on(*phone.rig.scene.cursor)
    after = phone.on(*phone.rig.keys("RIGHT").scene.cursor)
    assert (after.x > before.x, after.y) == (True, before.y)
    phone.rig.scene.say(Remark("The left 1 and the upper 2, with 3 mines left."))
    assert "The upper 1 and the right 2, with 3 mines left." in phone.words
    assert phone.on(0, 5).y < phone.on(1, 5).y
    assert phone.on(5, 0).x > phone.on(5, 1).x


def test_a_lessons_squares_are_never_turned():
    assert not Phone("learn").tap("The 1-1").picture.orientation.is_turned


def test_one_button_makes_the_squares_a_fingers_size_and_that_is_remembered(tmp_path):
    phone = expert(folder=tmp_path).tap("Zoom in")
    assert min(phone.square_size) >= 44
    phone.rig.close()
    phone = Phone("sequel", folder=tmp_path).tap("Play", "Resume")
    assert min(phone.square_size) >= 44
    assert is_whole(phone.tap("Zoom out"))
    phone.rig.close()


def test_a_pinch_zooms_around_its_middle_and_makes_no_move():
    phone = expert()

    def pinch(middle, apart, to):
        ends = [[Spot(middle.x, middle.y + way * far) for far in (apart, to)] for way in (-1, 1)]
        for finger, (start, _) in enumerate(ends):
            phone.down(start, finger)
        for step in (phone.move, phone.up):
            for finger, (_, end) in enumerate(ends):
                step(end, finger)
        return phone.wait(1)

    assert pinch(phone.on(4, 2), 30, 60).picture.shows(
        phone.rig.scene.cursor._replace(column=4, row=2)
    )
    assert not is_whole(phone)
    assert is_whole(pinch(Spot(200, 300), 60, 30))
    assert len(moves(phone)) == 1


def test_the_field_follows_a_drag_even_after_a_rest():
    phone = expert().tap("Zoom in")
    start = phone.on(15, 8)
    end = Spot(start.x - 37, start.y + 55)
    phone.down(start).wait(HOLD).move(end).up(end)
    assert phone.on(15, 8) == pytest.approx(end, abs=3)
    assert len(moves(phone)) == 1


def test_the_field_does_not_slide_after_a_tap_at_its_edge():
    phone = expert().tap("Zoom in")
    view = phone.picture
    phone.touch(phone.on(view.columns[1], view.rows[1]), HOLD)
    assert (phone.picture, len(moves(phone))) == (view, 2)


def test_a_tap_on_a_square_too_small_to_aim_at_only_enlarges_it():
    phone = Phone("sequel", size=GLASSES["tiny"]).tap("Play", "Expert")
    phone.touch(phone.on(25, 3))
    assert (moves(phone), min(phone.square_size) >= 44) == ([], True)
    assert (25 in phone.picture.columns, 3 in phone.picture.rows) == (True, True)


@pytest.mark.parametrize("far", [2, 7, 20])
def test_whatever_the_words_point_at_is_in_view(far):
    phone = expert().tap("Zoom in")
    grid, near = phone.rig.game.grid, phone.rig.scene.cursor._replace(column=2, row=2)
    lit = near.moved(far, far // 2)
    phone.rig.scene.say(Remark("See the lit square.", near, [(Sign.NEW_SAFE, grid.only(lit))]))
    phone.machine.boot(phone.machine.program)
    view = phone.picture
    assert all(view.box_of(at).within(view.box) == view.box_of(at) for at in (near, lit))


def test_any_value_of_a_slider_is_in_reach():
    phone = Phone("sequel").tap("Play")
    settings, (left, y), (right, _) = phone.machine.settings, phone.find("-"), phone.find("+")
    assert phone.drag(Spot(left + 40, y), right - left, 0).machine.settings[SLIDERS.width] == 100
    phone.drag(Spot(left + 40, y), 30, 0)
    near = settings[SLIDERS.width]
    assert 5 < near < 60
    assert phone.tap("+", "+", "-", "Play custom").rig.game.grid.width == near + 1


def test_a_page_or_a_list_that_is_too_tall_scrolls():
    phone = Phone("sequel", size=SIDEWAYS).tap("Play")
    assert not phone.find("Player")
    assert "Somebody new" in phone.tap("Player").words
    phone.tap("Back")
    for name in "ABCDEFGH":
        phone.rig.context.settings.override(PLAYER, f"Player {name}")
        phone.rig.keys("2 SPACE RESET SPACE")
    assert "Player A" not in phone.wait(1).tap("Player").words
    assert "Player A" in phone.drag(Spot(300, 100), 0, 230).words


def test_a_win_goes_to_the_share_sheet():
    phone = Phone("sequel").tap("Play", "Beginner")
    phone.rig.context.page_address = "https://example.org/"
    tours.win(tours.open_square(phone, (4, 4))).tap("Share")
    assert [link.partition("#")[0] for link in phone.page.shared] == ["https://example.org/"]


def test_back_goes_back_a_screen_at_a_time_and_loses_no_game():
    phone = Phone("classic --seed 7").tap("More games", "Minefield II", "Play", "Expert")
    tours.open_square(phone, (15, 8))
    seen, promised = [], phone.page.shown["stepsBack"]
    while phone.page.shown["stepsBack"] and len(seen) < 9:
        seen.append(type(phone.send("back").rig.screen).__name__)
    assert seen == ["Pause", "SetUp", "Selector"]
    assert promised >= len(seen)
    assert phone.tap("Minefield II", "Play", "Resume").rig.game.started


def test_back_leads_from_the_classic_game_to_its_title_and_no_further():
    phone = Phone("classic --seed 7").tap("Play", "Play", "Open").send("back").send("back")
    assert not phone.page.shown["stepsBack"]
    assert "SAVED GAME" in phone.wait(1).tap("Play").words


def test_the_menu_has_what_the_pages_buttons_had(small):
    assert small.tap("Menu", "Open a file").page.is_choosing_files
    assert all(map(small.tap("Menu").find, ["Help", "Disk", "Last game", "RESET", "New", "Pause"]))


def test_a_replaced_game_comes_back_by_a_button():
    assert expert().tap("Menu", "New", "Game you left").rig.game.started


@pytest.mark.parametrize("game", ["shapes", "lessons"])
def test_on_a_text_page_a_tap_only_aims_and_a_key_opens(game):
    phone = Phone(f"{game} --seed 7").tap("Play", "Play")
    session = phone.rig.context.stack.app.in_hand.in_play[0]
    pane = phone.rig.screen.pane if game == "shapes" else phone.rig.screen._panes[0]
    square = session.game.grid.square(session.game.position.covered)
    x, y = pane.text.cell_of(square)
    phone.touch(phone.spot_of((x * 14 + 7, y * 8 + 4)))
    assert (session.scene.cursor, len(session.game.moves)) == (square, 0)
    phone.tap("Open")
    assert [move.square for move in session.game.moves] == [square]


def test_a_drag_scrolls_the_lessons():
    phone = Phone("lessons").tap("Play")
    first = phone.rig.lines[4]
    assert phone.drag(phone.spot_of((280, 100)), 0, -50).rig.lines[0] == first


def test_the_classic_game_is_won_by_its_keys(board):
    phone = Phone("classic --board", board("S.*/..*/*.."))
    assert (
        "YOU WIN"
        in phone.tap("Open", *[ARROWS["2"], ARROWS["6"]] * 2, "Open", ARROWS["4"], "Open").words
    )
    assert "WIDTH" in phone.tap("Go on").words


def test_an_arrow_repeats_until_the_thumb_lifts():
    phone = Phone("classic").tap("Play", "Play")
    spot = phone.find(ARROWS["6"])
    phone.down(spot).wait(0.54).wait(0.07).up(spot).wait(1).wait(1)
    assert phone.rig.scene.cursor == (3, 0)


def test_a_held_key_of_the_crossing_is_one_step_and_the_walk_can_be_finished():
    phone = Phone("crossing --seed 7").tap("Play", "3")
    first, *rest = (ARROWS[digit] for digit in safe_path(phone.rig.game.layout))
    spot = phone.find(first)
    phone.down(spot).wait(0.6).wait(0.2).wait(0.2).up(spot)
    assert len(moves(phone)) == 1
    assert "YOU MADE IT" in phone.tap(*rest).words


def test_the_typed_game_has_a_key_that_ends_a_line():
    assert "CHOOSE A BOARD" in Phone("typed").tap("Type", "Enter").words.upper()


def test_what_is_typed_stays_legible_above_a_phones_keyboard():
    phone = Phone("typed", size=(360, 330))
    assert phone.page.shown["isTyping"]
    assert phone.page.looks["picture"][2] > 300
    phone = Phone("sequel").tap("Play", "Player", "Somebody new").turn_to((360, 330))
    phone.rig.keys("TYPE:Zed")
    assert (phone.page.looks["picture"][2], "Zed_" in phone.words) == (360, True)


@pytest.mark.parametrize("program", ["sequel --coach", "disk", "learn", "mines", "position"])
def test_no_sequence_of_touches_and_turns_can_crash_a_program(program):
    phone, dice = Phone(f"{program} --flashing off"), Random(program)
    sizes = [*GLASSES.values(), (360, 330), (844, 120), (1366, 1024), (200, 2000)]
    for _ in range(60):
        spot = Spot(*(dice.uniform(0, side) for side in phone.size))
        match dice.choice(["tap"] * 5 + ["hold", "drag", "turn", "back"]):
            case "tap" | "hold" as press:
                phone.touch(spot, TAP if press == "tap" else HOLD)
            case "drag":
                phone.drag(spot, dice.uniform(-300, 300), dice.uniform(-300, 300))
            case "turn":
                phone.turn_to(dice.choice(sizes))
            case _:
                phone.send("back")
        if not phone.machine.running:
            phone = Phone(program)
    assert phone.page.frames
