"""Makes the icon from the text art in `icon.txt`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_CHANNELS = "RGBA"


class Icon:
    """Draws the icon at one size, which is a multiple of 16.

    It imitates as much of `pyglet.image.ImageData` as a window needs, because importing the real
    one would import PIL.
    """

    def __init__(self, size: int) -> None:
        self.width = self.height = size

    def get_image_data(self) -> "Icon":
        return self

    def get_data(self, channels: str, pitch: int) -> bytes:
        """Return the pixels, in an order such as BGRA. A negative pitch puts the top row first."""
        colors, drawings = _art()
        rows = max((rows for rows in drawings if self.width % len(rows) == 0), key=len)
        scale = self.width // len(rows)
        order = [_CHANNELS.index(channel) for channel in channels]
        runs = {char: bytes([rgba[at] for at in order]) * scale for char, rgba in colors.items()}
        lines = [b"".join(map(runs.__getitem__, row)) * scale for row in rows]
        return b"".join(lines if pitch < 0 else reversed(lines))


def picture(size: int) -> "Image":
    from PIL import Image

    pixels = Icon(size).get_data(_CHANNELS, pitch=-size * len(_CHANNELS))
    return Image.frombytes(_CHANNELS, (size, size), pixels)


@cache
def _art() -> tuple[dict[str, bytes], list[list[str]]]:
    """The colour of each character, and the drawings."""
    text = Path(__file__).with_name("icon.txt").read_text("utf-8")
    _comment, legend, *drawings = (block.splitlines() for block in text.split("\n\n"))
    return {char: bytes.fromhex(rgba) for char, rgba in map(str.split, legend)}, drawings
