"""Saves the screen as a PNG or an animated GIF."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops
from platformdirs import user_pictures_path

from apple2ui.files import free_name, replacing
from apple2ui.machine.computer import Machine
from apple2ui.machine.switches import palette
from apple2ui.machine.video import HEIGHT, WIDTH

_LAST_FRAME_SECONDS = 3.0
_SHORTEST_FRAME_SECONDS = 0.02  # browsers slow anything shorter right down
_LONGEST_FRAME_SECONDS = 600.0  # about the most that a GIF can say
_GIF_END = b";"
_NEAREST = Image.Resampling.NEAREST


def picture(machine: Machine, scale: int = 1) -> Image.Image:
    """Return the screen as an image. With graphics on it is 560x384 at scale 1, even for text."""
    dots = machine.dots()
    image = Image.frombytes("P", (len(dots) // HEIGHT, HEIGHT), dots)
    image.putpalette(bytes(chain.from_iterable(palette(machine.monitor))))
    scale *= 2 if machine.in_graphics else 1
    return image.resize((WIDTH * scale, HEIGHT * scale), _NEAREST)


def save_png(machine: Machine, path: Path, scale: int) -> None:
    with replacing(path) as file:
        picture(machine, scale).convert("RGB").save(file, "PNG")


def save_gif(machine: Machine, path: Path, scale: int, after_frame: Callable[[], object]) -> None:
    """Run the machine until it is idle, and save what it shows as an animated GIF.

    Each frame is written as it is filmed, since Pillow's own writer would hold them all.
    """
    with replacing(path) as file:
        shown: Image.Image | None = None
        for frame, seconds in _film(machine):
            # Only what has changed is enlarged and written.
            whole = (0, 0, *frame.size)
            box = shown and ImageChops.difference(_codes(shown), _codes(frame)).getbbox()
            left, top, right, bottom = (edge * scale for edge in box or whole)
            part = frame.crop(box or whole).resize((right - left, bottom - top), _NEAREST)
            if not shown:
                file.writelines(GifImagePlugin.getheader(part.copy(), info={"loop": 0})[0])
            duration = round(min(seconds, _LONGEST_FRAME_SECONDS) * 1000)
            file.writelines(GifImagePlugin.getdata(part, (left, top), duration=duration))
            shown = frame
            after_frame()
        file.write(_GIF_END)


def _film(machine: Machine) -> Iterator[tuple[Image.Image, float]]:
    """Run the machine until it is idle, and yield each different picture with its seconds."""
    frame, seconds = picture(machine), 0.0
    while (due := machine.wake_at()) is not None:
        wait = max(due - machine.now, _SHORTEST_FRAME_SECONDS)
        machine.advance(machine.now + wait)
        seconds += wait
        if (following := picture(machine)).tobytes() != frame.tobytes():
            yield frame, seconds
            frame, seconds = following, 0.0
    yield frame, seconds + _LAST_FRAME_SECONDS


def _codes(frame: Image.Image) -> Image.Image:
    """Treat a frame's colour numbers as shades of grey, so that two frames can be compared."""
    return Image.frombytes("L", frame.size, frame.tobytes())


def save_screenshot(pixels: bytes, size: tuple[int, int]) -> Path:
    """Save the window's pixels under a free name in the pictures folder, or else at home."""
    folder = user_pictures_path() if user_pictures_path().is_dir() else Path.home()
    image = Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
    with replacing(path := free_name(folder, ".png")) as file:
        image.save(file, "PNG", compress_level=2)
    return path
