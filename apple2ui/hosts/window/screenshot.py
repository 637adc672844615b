"""Saves what the window shows."""

from pathlib import Path

from PIL import Image
from platformdirs import user_pictures_path

from apple2ui.files import free_name, replacing


def save(pixels: bytes, size: tuple[int, int]) -> Path:
    """Under the first free name in the pictures folder, or else the home folder."""
    folder = user_pictures_path() if user_pictures_path().is_dir() else Path.home()
    image = Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
    with replacing(path := free_name(folder, ".png")) as file:
        image.save(file, "PNG", compress_level=2)
    return path
