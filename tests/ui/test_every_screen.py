"""Words never cover a field or each other, and nothing is clipped, however long they are."""

import re
from itertools import combinations
from unittest.mock import patch

import pytest

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.grid import Square
from apple2ui.engine.race import Rival
from apple2ui.games import GAMES
from apple2ui.hosts.monitor.geometry import Placement, glass_in_a_window
from apple2ui.hosts.monitor.shaping import glass_for_a_window
from apple2ui.machine.glass import REAL_GLASS
from apple2ui.machine.keys import CELL, Box
from apple2ui.machine.typeface import text_face
from apple2ui.settings import Settings
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from tests.games.test_daily import mines_of
from tests.hosts.browser import tours
from tests.hosts.browser.phone import GLASSES, PHONE, Phone
from tests.rig import CHRISTMAS, START, Rig

LONGEST_NAME = "W" * 40
HOURS = "WAIT:123456"
WIDE = glass_for_a_window(1920, 1080)
OF_KEYS = re.compile(
    r"(?i:\b(click|press(es)?|mouse|wheel)\b)|\b(SPACE|RETURN|ESC|F\d|[B-HJ-Z] [a-z]+s)\b"
)
LARGEST = "--width 100 --height 100 --mines 2000"
EXPERT = "SPACE 3 RIGHT*9 Z*7 SPACE"


def sequel(rig):
    rig.keys("WAIT:9")
    yield "title"
    for keys in ["SPACE", "Z", "Z", "P", "Z RETURN TYPE:" + "m" * 40, "ESC ESC R", "ESC C", "<"]:
        yield rig.keys(keys)
    yield rig.keys("ESC 1")
    for keys in ["F1", *["RIGHT Z A"] * 4, "ESC BUTTON:START", "BUTTON:START", "ESC ESC F3"]:
        yield rig.keys(keys)


def a_long_game_with_the_coach(rig):
    yield rig.keys(f"{EXPERT} {HOURS}")
    for keys in ["H", "W", "W", "W", "P", "V", "V ESC", "ESC"]:
        yield rig.keys(keys)
    yield rig.lose().keys("WAIT:3")
    for keys in ["W", "F4", "R", "W", "W", "A", "V", "LEFT*99", "SPACE WAIT:1"]:
        yield rig.keys(keys)


def the_largest_field(rig):
    yield rig.keys(f"{START} RIGHT*50 Z*50 SPACE {HOURS}")
    yield rig.lose().keys("WAIT:3")
    yield rig.keys("F4")
    yield rig.keys("W")


def a_race_on_the_day(rig):
    rig.keys("SPACE 1 SPACE")
    layout = mines_of(CHRISTMAS.date())
    rig.machine.bring(write_challenge(Challenge(layout, Rival(LONGEST_NAME, 123456.78, True))))
    for keys in ["WAIT:1", f"SPACE {HOURS} ESC", "ESC"]:
        yield rig.keys(keys)
    yield rig.win().keys("WAIT:3")
    for keys in [
        "F4",
        "ESC ESC",
        "C",
        "ESC R",
        "OPEN:records",
        "RETURN",
        "SPACE",
        "ESC Z*2 RETURN",
    ]:
        yield rig.keys(keys)
    for keys in [*["SPACE"] * 4, "ESC G", *["SPACE"] * 4]:
        yield rig.keys(keys)


def the_course(rig):
    yield rig
    for chapter in "123456789":
        for keys in [chapter, "H", "W", "A SPACE"]:
            yield rig.keys(keys)
        rig.keys("ESC")
    yield rig.keys("0 SPACE SPACE").lose()
    yield rig.keys("U").win()
    for keys in ["SPACE", "ESC D", "RETURN", "H", "W", "SPACE"]:
        yield rig.keys(keys)


def a_position(rig):
    rig.machine.bring("\n".join(["?" * 30] * 15 + ["1" * 30]))
    for keys in ["WAIT:1", "H", "W", "Z*14", "8", "U -*999", "S"]:
        yield rig.keys(keys)


def mines(rig):
    for keys in ["SPACE 3", "SPACE H", "ESC", "RETURN O", "ESC 4", "ESC S"]:
        yield rig.keys(keys)
    yield rig.keys("ESC").lose()


def guides(rig):
    for key in "1345678900":
        yield rig.keys(f"F3 {key} F1")
        yield rig.keys("LEFT")
        rig.keys("ESC")


TOURS = {
    sequel: "sequel",
    a_long_game_with_the_coach: "sequel --coach --seed 7",
    the_largest_field: f"sequel --seed 7 {LARGEST}",
    a_race_on_the_day: "sequel",
    the_course: "learn --seed 1",
    a_position: "sequel",
    mines: "mines --coach --seed 7",
    guides: "classic",
}


@pytest.fixture
def written(monkeypatch):
    """Where each piece of text goes, and the box that it was given."""
    found = []
    for canvas in (Canvas, PaintedCanvas):

        def write(self, box, text, *others, plain=canvas.write, **named):
            place = plain(self, box, text, *others, **named)
            found.extend([(place, box, text)] * bool(text.strip()))
            return place

        monkeypatch.setattr(canvas, "write", write)
    return found


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def within(inner, outer):
    return outer.x <= inner.x and inner.right <= outer.right


def field_of(screen, is_painted):
    if not (pane := getattr(screen, "pane", None)):
        return Box(0, 0, 0, 0)
    if is_painted:
        return pane.picture.box
    view = pane.text
    left, top = view.cell_of(Square(view.columns.start, view.rows.start))
    return Box.of_cells(left, top, view.right - left)._replace(height=len(view.rows) * CELL.y)


def check_the_words(rig, written):
    """Draw the screen afresh, and look at where each piece of its text goes."""
    written.clear()
    rig.machine.boot(rig.machine.program)
    is_painted, window = rig.machine.shows_picture, getattr(rig.screen, "window", None)
    whole = (rig.machine.glass if is_painted else REAL_GLASS).box
    field, pieces = field_of(rig.screen, is_painted), list(written)
    if window:  # the bar is written last, and lies over what has scrolled out of view
        bar = [command.word for command in rig.screen.commands_on_buttons()]
        pieces = [
            piece for piece in pieces if piece[2] in bar or piece[0].within(window) == piece[0]
        ]
    assert field.within(whole) == field
    for place, box, text in pieces:
        assert within(place, box), text
        assert place.within(whole.grown(-CELL.x, 0)) == place, text
        assert not overlap(place, field), text
        assert not text.endswith("..") or "WW" in text or text.endswith("..."), text
    for (first, _, words), (second, _, others) in combinations(pieces, 2):
        is_recoloured = first[:2] == second[:2] and words.startswith(others)
        assert is_recoloured or not overlap(first, second), (words, others)


def check_the_buttons(phone):
    """Each is as large as a fingertip, and lies clear of the field, the page and the others."""
    width, height = phone.size
    if phone.machine.shows_picture:
        screen, (across, down) = phone.rig.screen, phone.machine.glass.finger
        window, field = getattr(screen, "window", None), field_of(screen, True)
        for box, _ in screen.hotspots:
            is_scrolling_out = window and (box.y <= window.y or box.bottom >= window.bottom)
            assert is_scrolling_out or box.height * height / phone.machine.glass.height >= 43.9
            assert box.width >= across * 0.85
            is_a_game = hasattr(screen, "session")
            assert not overlap(box, field.grown(across // 3 * is_a_game, down // 3 * is_a_game))
        assert phone.page.looks["picture"][2] >= width - 1
        assert phone.page.looks["picture"][3] >= height - 3
        return
    left, bottom, wide, tall = phone.page.looks["picture"]
    keys = [Box(*key["at"]) for key in phone.page.shown["keys"]]
    assert min(wide / width, 1) > 0.45
    assert all(min(key.width, key.height) >= 43.9 for key in keys)
    assert all(key.grown(-1, -1).within(Box(0, 0, width, height)).width for key in keys)
    assert all(key.right <= width and key.bottom <= height for key in keys)
    page = Box(left, height - bottom - tall, wide, tall)
    assert not any(overlap(*pair) for pair in combinations([page, *keys], 2))


@pytest.mark.parametrize("graphics", ["on", "off", "wide"])
@pytest.mark.parametrize("tour", TOURS)
def test_words_keep_to_their_place_and_off_the_field(tour, graphics, written):
    shown = "off" if graphics == "off" else "on"
    rig = Rig(f"{TOURS[tour]} --graphics {shown} --flashing off", player=LONGEST_NAME)
    rig.machine.fit(WIDE if graphics == "wide" else REAL_GLASS)
    for _ in tour(rig):
        check_the_words(rig, written)


@pytest.mark.parametrize("tour", tours.TOURS)
def test_on_every_phone_nothing_is_cut_overlapping_too_small_or_worded_for_keys(tour, written):
    phone = Phone(f"{tours.TOURS[tour]} --flashing off", player=LONGEST_NAME)
    for name in tour(phone):
        if phone.machine.shows_picture:
            assert not OF_KEYS.search(phone.words), name
        for size in [*GLASSES.values(), PHONE]:
            check_the_words(phone.turn_to(size).rig, written)
            check_the_buttons(phone)


@pytest.mark.parametrize("program", [game.name for game in GAMES] + ["disk", "records", "position"])
def test_no_guide_tells_a_finger_of_a_mouse(program):
    phone = Phone(program).send("button", "F1 Help")
    assert "Guide" in phone.words
    assert program == "typed" or not OF_KEYS.search(phone.words)


def test_a_wide_window_is_filled_by_experts_square_squares_and_text_keeps_its_shape():
    rig = Rig("sequel --graphics on --wide").keys("SPACE 3")
    rig.machine.fit(glass_in_a_window(1920, 1080, rig.machine.settings))
    picture, view = Placement.in_a_window(1920, 1080, rig.machine), rig.screen.pane.picture
    across, down = picture.width / picture.glass.width, picture.height / picture.glass.height
    assert (picture.width, picture.curved) == (1920, False)
    assert view.box.width * across > 1500
    assert view.size.dots * across == pytest.approx(view.size.height * down, rel=0.03)
    rig.open("classic")
    assert Placement.in_a_window(1920, 1080, rig.machine) == Placement.fitted(
        1920, 1080, Settings()
    )
    assert glass_in_a_window(1920, 1080, Settings()) == REAL_GLASS


@pytest.mark.parametrize("tour", TOURS)
def test_drawing_asks_the_records_nothing(tour):
    rig = Rig(f"{TOURS[tour]} --graphics on")
    for _ in tour(rig):
        rig.machine.boot(rig.machine.program)
        with patch.object(rig.context.database, "_attempt") as asked:
            rig.machine.frame()
        assert not asked.called


def test_the_figures_are_equally_wide():
    assert len({text_face().width_of(figure * 2) for figure in "0123456789"}) == 1
