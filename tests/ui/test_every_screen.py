"""Words never cover a field or each other, and nothing is clipped, however long they are."""

from itertools import combinations
from unittest.mock import patch

import pytest

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.grid import Square
from apple2ui.engine.race import Rival
from apple2ui.machine.keys import CELL, Box
from apple2ui.machine.typeface import text_face
from apple2ui.ui.canvas import Canvas, PaintedCanvas
from tests.games.test_daily import mines_of
from tests.rig import CHRISTMAS, START, Rig

LONGEST_NAME = "W" * 40
HOURS = "WAIT:123456"
SCREEN = Box(0, 0, 560, 192)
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
    return outer.x <= inner.x and inner.right <= outer.right and inner.bottom <= SCREEN.bottom


def field_of(screen, is_painted):
    if not (pane := getattr(screen, "pane", None)):
        return Box(0, 0, 0, 0)
    if is_painted:
        size, left, top, columns, rows = pane.picture
        return Box(left, top, len(columns) * size.dots, len(rows) * size.height)
    view = pane.text
    left, top = view.cell_of(Square(view.columns.start, view.rows.start))
    return Box.of_cells(left, top, view.right - left)._replace(height=len(view.rows) * CELL.y)


@pytest.mark.parametrize("graphics", ["on", "off"])
@pytest.mark.parametrize("tour", TOURS)
def test_words_keep_to_their_place_and_off_the_field(tour, graphics, written):
    rig = Rig(f"{TOURS[tour]} --graphics {graphics} --flashing off", player=LONGEST_NAME)
    for _ in tour(rig):
        written.clear()
        rig.machine.boot(rig.machine.program)  # so that it is drawn afresh
        field, pieces = field_of(rig.screen, rig.machine.shown().graphics), list(written)
        for place, box, text in pieces:
            assert within(place, box), text
            assert within(place, SCREEN.grown(-CELL.x, 0)), text
            assert not overlap(place, field), text
            assert not text.endswith("..") or "WW" in text or text.endswith("..."), text
        for (first, _, words), (second, _, others) in combinations(pieces, 2):
            is_recoloured = first[:2] == second[:2] and words.startswith(others)
            assert is_recoloured or not overlap(first, second), (words, others)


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
