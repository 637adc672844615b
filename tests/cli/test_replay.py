import getpass
from functools import partial

import pytest
from PIL import Image, ImageSequence

from apple2ui.ui.canvas import Canvas
from tests.records.test_games import IN_PLAY
from tests.rig import START, Rig


@pytest.fixture
def replay(cli, board, tmp_path):
    records = ("--data-dir", tmp_path)
    cli("--board", board("S*"), "--keys", "RIGHT SPACE", *records)
    cli(
        "--board",
        board(".*.*."),
        "--keys",
        "SPACE WAIT:2 RIGHT*2 SPACE WAIT:2 RIGHT*2 SPACE",
        *records,
    )
    return lambda *arguments: cli("replay", *arguments, *records).out


def test_it_plays_the_last_finished_game_in_its_own_time(replay):
    assert "[][][][][]" in replay("--keys", "")
    assert " 1[] 2[][]" in replay("--keys", "WAIT:3")
    assert "The game was won" in replay("--keys", "WAIT:5")


@pytest.fixture
def long_think(cli, board, tmp_path):
    records = ("--data-dir", tmp_path)
    cli("--board", board(".*."), "--keys", "SPACE WAIT:60 RIGHT*2 SPACE", *records)
    return lambda *arguments: cli("replay", *arguments, *records).out


def test_it_runs_in_real_time_with_the_clock_going(long_think):
    for seconds, covered in [(0.14, 3), (0.16, 2), (60.14, 2), (60.16, 0)]:
        assert long_think("--keys", f"WAIT:{seconds}").count("[]") == covered
    assert " 29.9 s" in long_think("--keys", "WAIT:30.05")


def test_a_gif_does_not_show_a_login_name(long_think, tmp_path, monkeypatch):
    written, write = set(), Canvas.write
    monkeypatch.setattr(
        Canvas, "write", lambda c, box, text, *a, **k: written.add(text) or write(c, box, text, *a)
    )
    long_think("--gif", tmp_path / "game.gif")
    assert "A replay" in written
    assert getpass.getuser() not in written


def test_a_gif_waits_between_0_15_and_3_seconds_for_a_move(long_think, tmp_path):
    long_think("--gif", tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as film:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(film)][:2] == [150, 3000]


def test_pause_step_and_speed(replay):
    assert "[][][][][]" in replay("--keys", "SPACE WAIT:9")
    assert " 1[][][][]" in replay("--keys", "RIGHT*2 LEFT WAIT:9")
    assert "was won" in replay("--keys", "+*2 WAIT:1.1")
    assert "was won" not in replay("--keys", "- WAIT:8")


def test_list_and_an_id_choose_another_and_watching_records_nothing(replay):
    listing = replay("--list")
    assert [line.split()[0] for line in listing.splitlines()] == ["id", "2", "1"]
    assert "was lost" in replay(1, "--keys", "WAIT:1 RESET WAIT:1")
    assert replay("--list") == listing


@pytest.mark.parametrize(("game", "frames"), [(1, 2), (2, 4)])
def test_a_gif_has_a_frame_for_each_move(replay, tmp_path, game, frames):
    replay(game, "--gif", tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as film:
        assert (film.size, film.n_frames) == ((560, 384), frames)


@pytest.mark.parametrize("game", IN_PLAY)
def test_every_program_can_be_replayed(cli, game, tmp_path):
    cli(game, "--seed", 4, "--keys", f"{IN_PLAY[game]} RESET", "--data-dir", tmp_path)
    assert "was abandoned" in cli("replay", "--keys", "WAIT:9", "--data-dir", tmp_path).out


def test_a_game_lost_on_a_risky_first_move_can_be_replayed(cli, tmp_path):
    field = ("--first-move", "risky", "--level", 9, "--seed", 1)
    assert "BOOM" in cli(*field, "--keys", f"{START} SPACE", "--data-dir", tmp_path).out
    assert cli("replay", "--keys", "WAIT:1", "--data-dir", tmp_path).out.count("*") == 150


def test_the_changes_in_a_gif_add_up_to_the_last_screen(long_think, tmp_path):
    long_think("--gif", tmp_path / "game.gif", "--scale", 3)
    long_think("--keys", "WAIT:999", "--png", tmp_path / "end.png", "--scale", 3)
    field_and_bar = (0, 3 * 8, 3 * 280, 3 * 8 * 12)
    with Image.open(tmp_path / "game.gif") as film, Image.open(tmp_path / "end.png") as end:
        film.seek(film.n_frames - 1)
        assert (
            film.convert("RGB").crop(field_and_bar).tobytes() == end.crop(field_and_bar).tobytes()
        )


@pytest.mark.usefixtures("long_think")
def test_a_gif_that_fails_leaves_the_old_file(cli, tmp_path, monkeypatch):
    def run_out(*_, **__):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.gif").write_text("old")
    monkeypatch.setattr("PIL.GifImagePlugin.getdata", run_out)
    assert (
        "game.gif: No space left"
        in cli("replay", "--force", "--gif", path, "--data-dir", tmp_path).err
    )
    assert path.read_text() == "old"


def test_an_abandoned_game_shows_its_mines_at_the_end_of_its_replay(board):
    rig = Rig("--board", board("S.*../...../..*..")).keys("SPACE ESC RIGHT RETURN F4 W")
    assert "*" not in rig.text
    assert rig.keys("WAIT:9").text.count("*") == 2


def test_reset_plays_a_replay_again_from_its_start(cli, tmp_path, board):
    Rig("--board", board("S*."), folder=tmp_path).keys("SPACE WAIT:5").win().close()
    watch = partial(cli, "replay", "--data-dir", tmp_path, "--keys")
    assert watch("WAIT:9 RESET").out == watch("").out != watch("WAIT:9").out
