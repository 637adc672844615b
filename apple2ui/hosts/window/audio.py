"""Plays the speaker through the system's own player, from a thread.

pyglet.media is not used: it is slow to import, and prints ALSA's complaints if there is no device.
"""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from apple2ui.machine.speaker import SAMPLE_RATE, Sound, samples

_PLAYERS = ("afplay",) if sys.platform == "darwin" else ("paplay", "pw-play", "aplay")
_LONGEST_SECONDS = 5


class Audio:
    """A queue of sounds, and the thread that plays them."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Sound, int] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._players = list(_PLAYERS)

    def play(self, sound: Sound, volume: int) -> None:
        """Returns at once. A click that would have to wait is dropped, as it would come late."""
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()
        if self._thread.is_alive() and (sound is not Sound.CLICK or self._queue.empty()):
            self._queue.put((sound, volume))

    def close(self) -> None:
        if self._thread:
            self._queue.put(None)
            self._thread.join(0.2)

    def _serve(self) -> None:
        import tempfile

        # The folder is also removed at exit if this thread is still playing.
        with suppress(OSError), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            while request := self._queue.get():
                sound, volume = request
                path = Path(folder, f"{sound.name}-{volume}.wav")
                if not path.exists():
                    _write_wav(path, sound, volume)
                if self._queue.empty() and not self._play_file(path):
                    return

    def _play_file(self, path: Path) -> bool:
        """False once no way of playing is left."""
        if sys.platform == "win32":
            import winsound

            with suppress(RuntimeError):
                winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_NODEFAULT)
            return True
        from subprocess import DEVNULL, SubprocessError, run

        while self._players:
            with suppress(OSError, SubprocessError):
                command = [self._players[0], str(path)]
                run(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, check=True,
                    timeout=_LONGEST_SECONDS)  # fmt: skip
                return True
            del self._players[0]
        return False


def _write_wav(path: Path, sound: Sound, volume: int) -> None:
    import wave

    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples(sound, volume))
