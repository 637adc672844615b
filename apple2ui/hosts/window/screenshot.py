"""Saves what the window shows."""

from itertools import count
from pathlib import Path

from PIL import Image
from platformdirs import user_pictures_path


def save(pixels: bytes, size: tuple[int, int]) -> Path:
    """Under the first free name in the pictures folder, or else the home folder."""
    folder = user_pictures_path() if user_pictures_path().is_dir() else Path.home()
    image = Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
    numbers = count(1)
    while True:
        path = folder / f"minefield-{next(numbers):03}.png"
        try:
            with path.open("xb") as file:
                image.save(file, "PNG", compress_level=2)
        except FileExistsError:
            continue
        return path
