"""The queue of sounds, with made-up players."""

import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from apple2ui.hosts.window import audio
from apple2ui.machine.speaker import Sound
from tests.desktop import eventually


class Speaker:
    def __init__(self):
        self.audio = audio.Audio()
        self.paths = []
        self.may_finish = threading.Event()

    def hear(self, path):
        self.paths.append(path)
        self.may_finish.wait()

    def start(self, sound):
        self.audio.play(sound, 5)

    def finish(self):
        self.may_finish.set()
        eventually(lambda: not self.audio._unfinished)
        return [path.stem.removesuffix("-5") for path in self.paths]


@pytest.fixture
def speaker(monkeypatch):
    speaker = Speaker()
    monkeypatch.setattr(audio, "_play_file", speaker.hear)
    with closing(speaker.audio):
        yield speaker


@pytest.mark.parametrize(
    ("playing", "heard"), [(Sound.TUNE, ["TUNE"]), (Sound.CLICK, ["CLICK", "CLICK"])]
)
def test_a_click_waits_for_nothing_but_one_other_click(speaker, playing, heard):
    speaker.start(playing)
    eventually(lambda: speaker.paths)
    speaker.start(Sound.CLICK)
    speaker.start(Sound.CLICK)
    assert speaker.finish() == heard


def test_a_sound_that_could_not_be_written_is_whole_the_next_time(speaker, monkeypatch):
    def fill_the_disk(path, *_):
        path.touch()
        raise OSError

    with monkeypatch.context() as patched:
        patched.setattr(audio, "_write_wav", fill_the_disk)
        speaker.start(Sound.BELL)
        assert speaker.finish() == []
    speaker.start(Sound.BELL)
    assert speaker.finish() == ["BELL"]
    assert speaker.paths[0].stat().st_size


def test_sound_outlives_its_temporary_folder(speaker):
    speaker.start(Sound.BELL)
    speaker.finish()
    shutil.rmtree(speaker.paths[0].parent)
    speaker.start(Sound.BELL)
    assert speaker.finish() == ["BELL", "BELL"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have one player")
def test_paplay_comes_first_even_after_every_player_has_failed(monkeypatch):
    tried = []

    def run(command, **_):
        tried.append(command[0])
        if len(tried) <= 3:
            raise subprocess.CalledProcessError(1, command)

    monkeypatch.setattr(subprocess, "run", run)
    for _ in range(2):
        audio._play_file(Path("click.wav"))
    assert tried == ["paplay", "pw-play", "aplay", "paplay"]
