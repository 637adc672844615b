"""Draws the shader test pictures into a folder. It runs in its own process, to own a display."""

import sys
from pathlib import Path

from PIL import Image

from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.hosts.window.creation import open_window
from tests.rig import START, Rig

SIZE = (900, 720)
PLAY = f"{START} RIGHT*9 Z*7 SPACE"
FIELD = "--seed 7 --first-move open"
PICTURES = {
    "green crt": (FIELD, PLAY),
    "green scanlines": (f"{FIELD} --effects scanlines", PLAY),
    "green off": (f"{FIELD} --effects off", PLAY),
    "amber crt ii plus": (f"{FIELD} --monitor amber --model ii+", PLAY),
    "white crt": (f"{FIELD} --monitor white", PLAY),
    "color crt graphics": ("sequel --graphics on", ""),
    "color crt": (f"shapes {FIELD}", f"{START} SPACE"),
}
ONE_WRONG_CHARACTER = (FIELD, f"{PLAY} WAIT:8")  # the clock's last 0 becomes an 8


def main(folder):
    print(open_window(fullscreen=True).context.get_info().get_version_string())
    from apple2ui.hosts.window.video.renderer import Renderer, read_pixels

    renderer = Renderer()

    def draw(name, command, keys):
        machine = Rig(command).keys(keys).machine
        place = Placement.fitted(*SIZE, machine.settings)
        renderer.draw(machine, place)
        pixels = Image.frombytes("RGB", SIZE, read_pixels(*SIZE), "raw", "RGBX", 0, -1)
        pixels.save(folder / f"{name}.png", compress_level=1)

    for name, (command, keys) in PICTURES.items():
        draw(name, command, keys)
    for keys in (f"{PLAY} Z*9 RIGHT*9 RETURN", PLAY):
        draw("mended", FIELD, keys)
    draw("wrong", *ONE_WRONG_CHARACTER)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
