import csv
import json
import random
from dataclasses import replace
from io import StringIO

import pytest

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field
from apple2ui.engine.formats.notation import layout_from
from apple2ui.engine.game import Goal, Rules
from apple2ui.engine.grid import Square
from apple2ui.engine.judge import Worth
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.moves import Action, Move
from apple2ui.errors import InputError
from apple2ui.play.export import WRITERS
from apple2ui.records import results
from apple2ui.records.games import SavedGame
from apple2ui.records.record import GameRecord
from tests.benchmarks.waits import position_of, replay_of, tangle
from tests.engine.formats import strangers
from tests.engine.formats.files import read_layouts, read_replay
from tests.rig import NEW_PLAYER, START, Rig

FIELD = "S.*/.../..*"
WIN = "SPACE WAIT:2 RIGHT*2 Z SPACE"


def clumsy_game(seed, width=9, height=8):
    """With early marks, wrong marks, queries, wasted clicks, long pauses and fatal chords."""
    luck, field = random.Random(seed), Field.sized(width, height, 9)
    layout = scatter(field.grid, 9, Square(4, 4), FirstMove.SAFE, Dice(seed))
    game, now = field._replace(layout=layout).new_game(), 0.0
    game.play(Move(luck.choice([Action.MARK, Action.CHORD]), Square(0, 0)))
    game.play(Move(Action.REVEAL, layout.start))
    while not game.outcome:
        now += luck.choice([0, 0.013, 0.3, 70])
        square = luck.choice(list(field.grid.members(field.grid.squares)))
        is_mine, slips = bool(field.grid.only(square) & layout.mines), luck.random() < 0.1
        if field.grid.only(square) & game.state.opened:
            game.play(Move(Action.MARK if slips else Action.MISS, square, now))
            action = Action.CHORD
        elif field.grid.only(square) & game.state.marked:
            action = luck.choice([Action.MARK, Action.QUERY, Action.REVEAL])
        else:
            action = Action.MARK if is_mine != slips else Action.REVEAL
        game.play(Move(action, square, now))
    moves = list(game.moves)
    return SavedGame(
        field=field,
        layout=layout,
        moves=moves,
        seconds=now,
        outcome=game.outcome,
        player="Zoë",
        pointer=(),
        id=1,
        worth=Worth.RANKED,
        record=GameRecord(game="mines", started="2026-01-02"),
    )


def figures(saved):
    game = saved.at_end()
    return round(saved.seconds, 3), game.bbbv, game.bbbv_solved, game.outcome == "won", game.clicks


@pytest.fixture
def played(cli, board, tmp_path):
    """Plays a game into the records, and gives a way to run tools on them."""

    def play(*arguments, keys=WIN):
        cli(*arguments or ("--board", board(FIELD)), "--keys", keys, "--data-dir", tmp_path)
        return lambda *tool: cli(*tool, "--data-dir", tmp_path)

    return play


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_our_replays_come_back_as_the_same_games(extension):
    for saved in map(clumsy_game, range(30)):
        assert figures(read_replay(WRITERS[extension](saved))) == figures(saved)


def test_ms_toollib_reads_our_evf_with_the_same_figures(ms_toollib, tmp_path):
    games = list(map(clumsy_game, range(80)))
    assert {saved.outcome for saved in games} == {"won", "lost"}
    for saved in games:
        video = ms_toollib.EvfVideo(raw_data=list(WRITERS[".evf"](saved)))
        video.parse()
        video.analyse()
        video.current_time = 1e9
        assert (
            video.rtime,
            video.bbbv,
            video.bbbv_solved,
            video.is_completed,
            video.cl,
        ) == figures(saved)


def test_a_strangers_fatal_chord_opens_its_safe_squares_as_it_did_for_them():
    data = strangers.rawvf(
        [("lc", 0, 1, 0), ("lr", 0, 1, 0), ("rc", 1, 2, 1), ("lc", 3, 1, 0), ("lr", 3, 1, 0)]
    )
    game = read_replay(data).at_end()
    assert (game.outcome, game.bbbv_solved) == ("lost", 1)


@pytest.mark.parametrize("extension", [".txt", ".MBF", ".evf", ".rawvf"])
def test_export_writes_by_the_extension_and_prints_a_code(played, tmp_path, extension):
    tool, path = played(), tmp_path / f"game{extension}"
    tool("export", 1, "--to", path)
    (coded,) = read_layouts(tool("export").out.encode())
    assert coded.start == (0, 0)
    assert list(coded.grid.members(read_layouts(path.read_bytes())[0].mines)) == strangers.MINES


@pytest.mark.parametrize(
    ("flags", "keys", "mode"),
    [
        ("", "", 0),
        ("--seed 1", "", 1),
        ("--coach", "H", 2),
        ("--first-move open", "", 4),
        ("--no-guess", "", 5),
    ],
)
def test_helped_repeated_and_no_guess_games_are_marked(flags, keys, mode):
    rig = Rig(flags).keys(f"{START} SPACE WAIT:1 {keys}").win()
    assert WRITERS[".evf"](rig.context.games.load(1))[8:10] == bytes([0, mode])


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [("shapes", "", "a shape"), ("classic --coach", "RETURN U", "an undo")],
)
def test_a_game_that_a_format_cannot_hold_is_said_to_be_so(cli, tmp_path, game, keys, cause):
    Rig(game, folder=tmp_path).keys(f"{START} {keys} SPACE").win().close()
    (old := tmp_path / "old.evf").write_text("kept")
    result = cli("export", "--to", old, "--force", "--data-dir", tmp_path)
    assert (result.status, cause in result.err, old.read_text()) == (2, True, "kept")


@pytest.mark.parametrize("cause", ["a win by marking", "a start with squares open"])
def test_a_game_that_others_would_score_differently_goes_out_only_as_a_board(cause):
    layout = layout_from(["..*.", "...." if "win" in cause else "O..."])
    field = Field.given(layout)._replace(rules=Rules(Goal.CLEAR_OR_MARK))
    moves = [Move(Action.REVEAL, Square(1, 0)), Move(Action.MARK, Square(2, 0))]
    saved = replace(clumsy_game(1), field=field, layout=layout, moves=moves)
    with pytest.raises(InputError, match=cause):
        WRITERS[".evf"](saved)
    assert WRITERS[".txt"](saved) == b".S*.\n....\n"


def test_f4_copies_the_code_and_saves_a_file_under_a_free_name(board, tmp_path):
    rig, copied = Rig("--board", board(FIELD), folder=tmp_path).keys(f"{WIN} F4"), []
    rig.machine.copy_text = copied.append
    rig.context.saving_folder = lambda: tmp_path
    rig.keys("C S S")
    assert copied[0].startswith("Ann won this Minefield in 2.00 s, check 2851: 3x3:0,0,m")
    assert read_replay((tmp_path / "minefield-002.evf").read_bytes()).seconds == 2


@pytest.mark.parametrize("write", strangers.WRITERS)
def test_every_command_reads_a_replay_and_the_records_stay_empty(cli, tmp_path, write):
    (path := tmp_path / "no extension").write_bytes(write())
    folder = ("--data-dir", tmp_path)
    report = json.loads(cli("review", path, "--json", *folder).out)
    assert (report["outcome"], report["seconds"], report["bbbv_solved"]) == ("won", 1.25, 2)
    assert "was won" in cli("replay", path, "--keys", "WAIT:3", *folder).out
    assert json.loads(cli("analyze", path, "--json").out)["bbbv"] == 2
    assert "MINES 002" in cli("--board", path, "--keys", "").out
    assert json.loads(cli("stats", "--json", *folder).out) == []


@pytest.mark.parametrize("graphics", ["on", "off"])
@pytest.mark.parametrize(("width", "height"), [(30, 24), (60, 5), (100, 100)])
def test_a_field_too_large_for_the_screen_scrolls_to_each_move(width, height, graphics, file):
    rows = ["0" * width] * (height - 2) + ["0" * (width - 2) + "**", "0" * (width - 2) + "*0"]
    x, y = 16 * width - 8, 16 * height - 8
    events = f"0 lc (8 8)\n0 lr (8 8)\n1 lc ({x} {y})\n1 lr ({x} {y})\n"
    board = "\n".join(rows)
    rig = Rig(f"--graphics {graphics}")
    rig.machine.bring(file(f"Width: {width}\nHeight: {height}\nBoard:\n{board}\nEvents:\n{events}"))
    for keys, square in (("LEFT", (width - 1, height - 1)), ("LEFT", (0, 0))):
        pane = rig.keys(f"WAIT:0 {keys}").screen.pane
        assert pane.scene.cursor == square
        if graphics == "on":
            assert pane.picture.shows(pane.scene.cursor)
        else:
            column, row = pane.text.cell_of(pane.scene.cursor)
            assert (column in range(40), row in range(2, 19)) == (True, True)
    assert rig.keys("RETURN").game.grid.height == height


def test_a_tatham_id_may_be_the_argument_itself(cli):
    assert json.loads(cli("analyze", "5x3:0,1,u2008", "--json").out)["mines"] == 2
    assert "MINES 002" in cli("mines", "--board", "5x3:0,1,u2008", "--keys", "").out


@pytest.mark.parametrize("program", ["classic", "mines", "lessons", "shapes", "crossing", "disk"])
def test_a_pasted_code_is_played_and_a_dropped_replay_is_reviewed(program, tmp_path):
    rig = Rig(program)
    rig.machine.bring("5x3:0,1,u2008")
    assert rig.game.mine_count == 2
    homes = {"mines": "mines", "lessons": "mines", "classic": "classic"}
    assert rig.context.stack.app.name == homes.get(program, "sequel")
    (path := tmp_path / "game.avf").write_bytes(strangers.avf())
    rig.machine.bring(path)
    assert "The game was won. It had no mistake." in rig.keys("WAIT:1").words
    assert not results.finished(rig.context.database, 9)


@pytest.mark.parametrize("brought", ["", "hello", "*" + "." * 100])
def test_what_cannot_be_opened_leaves_the_game_alone_with_a_notice(brought):
    rig = Rig("--seed 1").keys(f"{START} SPACE")
    before = rig.lines
    rig.machine.bring(brought)
    assert rig.lines == before
    assert rig.machine.notices[-1].startswith("Cannot open that: ")


@pytest.mark.parametrize(
    ("name", "cell"), [("=1+1", "'=1+1"), ("007", "'007"), ('Zoë, "Z"', 'Zoë, "Z"')]
)
def test_the_csv_has_a_row_a_game_and_a_name_stays_text(played, board, name, cell):
    for _ in range(2):
        tool = played("--board", board(FIELD), "--player", name)
    rows = list(csv.DictReader(StringIO(tool("stats", "--csv").out)))
    assert [(row["player"], row["outcome"], row["seconds"]) for row in rows] == [
        (cell, "won", "2.0")
    ] * 2


def test_a_paste_into_a_name_is_typed():
    rig = Rig().keys(NEW_PLAYER)
    rig.machine.bring("Zoë 5x3\r\n")
    assert rig.keys("RETURN").context.player == "Zoë 5x3"


def test_a_classic_game_that_a_paste_displaces_comes_back_afterwards():
    rig = Rig("--seed 1").keys(f"{START} SPACE")
    faces = rig.game.faces()
    rig.machine.bring("5x3:0,1,u2008")
    assert "RESUME" in rig.lose().keys("X").text
    assert rig.game.faces() == faces


@pytest.mark.parametrize(
    "data",
    [
        *(write(strangers.WIN[:2]) for write in (strangers.evf3, strangers.evf4)),
        strangers.rawvf([]),
        strangers.rawvf([("rc", 0, 1, 1)]),
        strangers.rawvf(strangers.WIN[:2], "Status: won"),
        strangers.rawvf([]) + b"1.5 lc nowhere",
    ],
    ids=["evf3 cut", "evf4 cut", "no moves", "a mark", "a false win", "a bad event"],
)
def test_a_dropped_replay_whose_moves_cannot_be_followed_gives_its_board(file, data):
    rig = Rig()
    rig.machine.bring(file(data))
    assert rig.squares(rig.game.layout.mines) == strangers.MINES
    assert rig.machine.notices[-1].startswith("Only its board can be played: ")


def test_reviewing_a_file_leaves_the_records_unopened(cli, file, tmp_path):
    records = file(b"not a database", "minefield.sqlite3")
    result = cli("review", file(strangers.avf()), "--data-dir", tmp_path)
    assert (result.status, result.err, records.read_bytes()) == (0, "", b"not a database")


def test_a_pasted_position_opens_with_its_odds_and_the_coach_and_leaves_the_game_alone():
    rig = Rig("--seed 1").keys(f"{START} SPACE")
    game = rig.text
    rig.machine.bring("4x2x1\n01HH\n01FH")
    assert "1 mine " in rig.text
    assert "This square is safe" in rig.keys("H").text
    assert "Your square: 50% risk" in rig.keys("LEFT").words
    assert rig.keys("ESC").text == game


def test_a_position_with_no_total_starts_from_one_that_fits_and_the_player_changes_it():
    rig = Rig()
    rig.machine.bring("0 2 F ?\n0 2 ? ?")
    assert "3 mines" in rig.text
    assert "need a total of 2 to 4" in rig.keys("- -").words
    assert "4 mines" in rig.keys("+ + + H W").text


@pytest.mark.parametrize("program", ["classic", "shapes", "lessons"])
def test_a_dropped_shape_or_lesson_opens_in_its_program(program, file):
    rig = Rig(program)
    rig.machine.bring(file("mines: 11\n..RR..\n" + "######\n" * 5, "hut.txt"))
    assert "HUT 1/16" in rig.text
    rig.machine.bring(file("A text of my own.\n@board beginner"))
    assert "A text of my own." in rig.text
    assert [app.name for app in rig.context.stack.apps].count(program) <= 1


def test_a_bad_shape_leaves_the_screen_alone_and_names_its_line(file):
    rig = Rig()
    before = rig.text
    rig.machine.bring(file("mines: 99\n" + "######\n" * 5))
    assert (rig.text, "line 1" in rig.machine.notices[-1]) == (before, True)


def test_a_long_replay_opens_in_slices_and_esc_stops_only_that(file):
    layout, reveals = tangle(9, 9)
    path, rig = file(replay_of(layout, reveals[:1], flags=2000)), Rig("learn")
    rig.machine.bring(path)
    assert "OPENING" in rig.text
    assert "LEARN TO PLAY" in rig.keys("ESC").text
    rig.machine.bring(path)
    assert "3BV/s" in rig.keys("WAIT:0").text


def test_a_paste_does_not_disturb_the_screens_own_work():
    rig = Rig("drills --seed 1")
    rig.machine.press(" ")
    rig.machine.bring("hello")
    assert "Open a square" in rig.keys("WAIT:0").words


def test_a_position_too_tangled_to_count_opens_in_slices():
    rig = Rig()
    rig.machine.bring(position_of(*tangle(70, 70)).decode())
    assert "OPENING" in rig.text
    assert "Your square: about" in rig.keys("WAIT:0 RIGHT").words


@pytest.mark.parametrize(
    ("key", "level"), [("1", "beginner"), ("2", "intermediate"), ("3", "expert")]
)
def test_a_rawvf_names_a_standard_level(key, level):
    saved = Rig("sequel").keys(f"X {key} SPACE RESET").context.last_game()
    assert f"Level: {level}\n".encode() in WRITERS[".rawvf"](saved)


def test_a_link_with_no_field_is_not_taken_for_a_missing_file(cli):
    result = cli("--board", "https://example.com/game/123", "--keys", "")
    assert (result.status, "link holds no field" in result.err) == (2, True)


def test_a_link_to_the_field_of_the_day_opens_it():
    rig = Rig()
    rig.machine.bring("https://example.org/minefield/#daily\n")
    assert rig.keys("WAIT:0").session.field.day == rig.today.date()
