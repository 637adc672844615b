"""The screen as a PNG or an animated GIF, with no display."""

from itertools import chain
from pathlib import Path

from PIL import Image

from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import palette
from apple2ui.machine.video import HEIGHT, WIDTH

_LAST_FRAME_SECONDS = 3.0
_SHORTEST_FRAME_SECONDS = 0.02  # browsers slow anything shorter right down
_MOST_FRAMES = 2000


def picture(machine: Machine, scale: int = 1) -> Image.Image:
    """With graphics on it is 560x384, on the screens of text between the pictures too."""
    dots = machine.dots()
    image = Image.frombytes("P", (len(dots) // HEIGHT, HEIGHT), dots)
    image.putpalette(bytes(chain.from_iterable(palette(machine.monitor))))
    scale *= 2 if machine.in_graphics else 1
    return image.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)


def save_png(machine: Machine, path: Path, scale: int) -> None:
    picture(machine, scale).convert("RGB").save(path, "PNG")


def save_gif(machine: Machine, path: Path, scale: int) -> None:
    """Film the machine on a simulated clock until it has nothing more to do."""
    frames, seconds = [picture(machine, scale)], []
    while (due := machine.wake_at()) is not None:
        # Every frame is held in memory, so an absurdly long film skips to its end.
        wait = max(due - machine.now, _SHORTEST_FRAME_SECONDS)
        machine.advance(machine.now + wait)
        if len(frames) < _MOST_FRAMES or machine.wake_at() is None:
            seconds.append(wait)
            frames.append(picture(machine, scale))
    durations = [round(wait * 1000) for wait in (*seconds, _LAST_FRAME_SECONDS)]
    frames[0].save(path, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
