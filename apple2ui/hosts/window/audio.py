"""Plays the speaker through the system's own player, from a thread.

pyglet.media is not used: it is slow to import, and prints ALSA's complaints if there is no device.
"""

import sys
import threading
from collections import deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue

from apple2ui.machine.speaker import SAMPLE_RATE, Sound, samples

# aplay is last because through PulseAudio it is slow to finish, and quick clicks are lost.
_PLAYERS = ("afplay",) if sys.platform == "darwin" else ("paplay", "pw-play", "aplay")
_LONGEST_SECONDS = 5


class Audio:
    """Queues sounds, and plays them from a thread."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Sound, int] | None] = SimpleQueue()
        self._unfinished: deque[Sound] = deque()  # the one that is playing, and the queue
        self._thread: threading.Thread | None = None

    def play(self, sound: Sound, volume: int) -> None:
        """Queue a sound, and return at once.

        A click waits behind one other click at most. Otherwise it is dropped, as it would come
        late.
        """
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()
        if sound is not Sound.CLICK or list(self._unfinished) in ([], [Sound.CLICK]):
            self._unfinished.append(sound)
            self._queue.put((sound, volume))

    def close(self) -> None:
        if self._thread:
            self._queue.put(None)
            self._thread.join(0.2)

    def _serve(self) -> None:
        with closing(_Recordings()) as recordings:
            while request := self._queue.get():
                with suppress(OSError):
                    path = recordings.file_of(*request)
                    if self._queue.empty():
                        _play_file(path)
                self._unfinished.popleft()


class _Recordings:
    """Keeps the sounds as files in a temporary folder, which is removed at exit at the latest."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._folder: Path | None = None

    def file_of(self, sound: Sound, volume: int) -> Path:
        """Return the path of a sound's WAV file, after writing it if it is missing."""
        from tempfile import TemporaryDirectory

        if not (self._folder and self._folder.is_dir()):  # the system may sweep it away
            made = self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            self._folder = Path(made)
        path = self._folder / f"{sound.name}-{volume}.wav"
        if not path.exists():
            draft = path.with_suffix(".part")
            _write_wav(draft, sound, volume)
            draft.replace(path)
        return path

    def close(self) -> None:
        self._cleanup.close()


def _play_file(path: Path) -> None:
    """Play a file with the first player that works.

    Each sound tries them all afresh, since a failure may be a passing one.
    """
    if sys.platform == "win32":
        import winsound

        with suppress(RuntimeError):
            winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_NODEFAULT)
        return
    from subprocess import DEVNULL, SubprocessError, run

    for player in _PLAYERS:
        with suppress(OSError, SubprocessError):
            run([player, str(path)], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, check=True,
                timeout=_LONGEST_SECONDS)  # fmt: skip
            return


def _write_wav(path: Path, sound: Sound, volume: int) -> None:
    import wave

    with path.open("wb") as stream, wave.open(stream, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))  # mono, two bytes a sample
        file.writeframes(samples(sound, volume))
