"""Clicks count as the community's ms-toollib counts them, in imported games and in our own."""

import json
import random

from apple2ui.engine.formats.evf import write_evf
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.formats.replay import Event, Kind, Label, Mode, Replay
from apple2ui.engine.grid import Square
from apple2ui.machine.keys import Cell
from tests.engine.formats import strangers
from tests.engine.formats.files import read_replay
from tests.rig import Rig

ROWS = [".*.*.", ".....", "*...*", ".....", ".*.*."]
LAYOUT = layout_from(ROWS)
OFF = Square(5, 5)


def fumbling(seed, *, presses_off_field):
    """Presses and releases of both buttons: perhaps some early marks, a reveal, then anything."""
    luck, down = random.Random(seed), set()
    for _ in range(luck.randrange(4)):
        square = Square(luck.randrange(2), 4)
        yield from (("rc", square), ("rr", square))
    yield from (("lc", Square(2, 1)), ("lr", Square(2, 1)))
    places = [*LAYOUT.grid.members(LAYOUT.safe), Square(1, 0), OFF, OFF]
    for _ in range(60):
        button, square = luck.choice("lr"), luck.choice(places)
        if button in down or square != OFF or presses_off_field:
            yield (
                ("cc" if down - {button} and button not in down else button + "cr"[button in down]),
                square,
            )
            down ^= {button}
    yield from ((f"{button}r", OFF) for button in sorted(down))


def test_an_imported_game_has_the_clicks_and_efficiency_of_ms_toollib(ms_toollib):
    for seed in range(300):
        events = [
            Event(Kind(kind), square, 10 * at)
            for at, (kind, square) in enumerate(fumbling(seed, presses_off_field=True))
        ]
        data = write_evf(Replay(LAYOUT, events, 1000), Label("test", "", 0, Mode.STANDARD))
        video = ms_toollib.EvfVideo(raw_data=list(data))
        video.parse()
        video.analyse()
        video.current_time = 1e9
        game = read_replay(data).at_end()
        assert (game.clicks, game.bbbv_solved) == (video.cl, video.bbbv_solved), seed


def test_our_own_game_plays_and_counts_as_in_ms_toollib(ms_toollib, board):
    numbers = LAYOUT.grid.picture([(LAYOUT.mines, "*")], LAYOUT.numbers)
    rig = Rig("mines --board", board("/".join(ROWS)))
    field = rig.session.field
    for seed in range(60):
        rig.app.play(field)
        theirs = ms_toollib.MinesweeperBoard(
            [[-1 if n == "*" else int(n) for n in row] for row in numbers]
        )
        down, marked_at = set(), None
        for kind, square in fumbling(seed, presses_off_field=False):
            button = ({"L", "R"} - down).pop() if kind == "cc" else kind[0].upper()
            if button in down and len(down) == 2 and square == marked_at:
                square = OFF  # there Oberon's game takes the mark back
            marked_at = square if kind == "rc" else marked_at
            cell = None if square == OFF else Cell(15 + 2 * square.column, 8 + square.row)
            rig.mouse(button + "+-"[button in down], cell)
            down ^= {button}
            theirs.step(kind, (square.row, square.column))
            if rig.game.outcome:
                assert theirs.game_board_state == {"won": 3, "lost": 4}[rig.game.outcome]
                break
            faces = {10: ":", 11: "#", 18: ":"}
            shown = ["".join(faces.get(n, str(n)) for n in row) for row in theirs.game_board]
            assert rig.game.faces() == shown, seed
        assert rig.game.clicks == theirs.left + theirs.right + theirs.double, seed


def test_a_review_gives_the_clicks_and_lists_no_mark_that_was_never_made(cli, file):
    chord_from_the_right = [(kind, 10, 1, 0) for kind in ("rc", "lc", "rr", "lr")]
    right_click_on_a_number = [(kind, 20, 1, 0) for kind in ("rc", "rr")]
    events = [*strangers.WIN[:2], *chord_from_the_right, *right_click_on_a_number]
    report = json.loads(cli("review", file(strangers.rawvf(events)), "--json").out)
    assert [(move["action"], move["verdict"]) for move in report["moves"]] == [
        ("reveal", "first"),
        ("chord", "wasted"),
        ("mark", "wasted"),
    ]
    assert (report["clicks"], report["efficiency"]) == (3, 1 / 3)
