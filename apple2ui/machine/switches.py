"""Declares the settings of the machine and its monitor, which are called switches."""

from enum import StrEnum
from typing import Any

from apple2ui.machine.colors import PALETTE, Rgb
from apple2ui.machine.models import HARDWARE, Model
from apple2ui.machine.speaker import USUAL_VOLUME, VOLUMES
from apple2ui.settings import Flag, Setting, Toggle


class Monitor(StrEnum):
    """Names the kinds of monitor."""

    AUTO = "auto"  # colour for a program that has colours, otherwise green
    GREEN = "green"
    AMBER = "amber"
    WHITE = "white"
    COLOR = "color"


class Effects(StrEnum):
    """Says how far the window imitates a cathode-ray tube."""

    OFF = "off"
    SCANLINES = "scanlines"
    CRT = "crt"


class Dots(StrEnum):
    """Names the shapes that a dot can have."""

    NTSC = "ntsc"
    SQUARE = "square"


class GraphicsMode(StrEnum):
    """Says whether the programs that have pictures show them."""

    AUTO = "auto"  # on in the window, and off for scripts and films
    ON = "on"
    OFF = "off"


MODEL = Setting(
    "model",
    Model.IIE,
    list(Model),
    [Flag("--model", "the machine")],
    label="Model",
    about="The II+ has no up or down arrow",
    spellings={model: f"Apple {hardware.name}" for model, hardware in HARDWARE.items()},
)
MONITOR = Setting(
    "monitor",
    Monitor.AUTO,
    list(Monitor),
    [Flag("--monitor", "the monitor")],
    label="Monitor",
    about="Auto is color where a game has it",
)
EFFECTS = Setting(
    "effects",
    Effects.CRT,
    list(Effects),
    [Flag("--effects", "the picture")],
    label="Effects",
    about="How much like a tube it looks",
    spellings={Effects.CRT: "CRT"},
)
DOTS = Setting(
    "dots",
    Dots.NTSC,
    list(Dots),
    [Flag("--dots", "the shape of a dot")],
    label="Dot shape",
    about="NTSC dots are taller than wide",
    spellings={Dots.NTSC: "NTSC"},
)
FLASHING = Setting(
    "flashing",
    Toggle.ON,
    list(Toggle),
    [Flag("--flashing", "off shows flashing text as inverse")],
    label="Flashing",
    about="Off shows flashing text as inverse",
)
SOUND = Setting(
    "sound",
    Toggle.ON,
    list(Toggle),
    [Flag("--mute", "turn the speaker off", Toggle.OFF)],
    label="Sound",
    about="The one-bit speaker",
)
FULLSCREEN = Setting(
    "fullscreen",
    Toggle.ON,
    list(Toggle),
    [
        Flag("--windowed", "play in a resizable window", Toggle.OFF),
        Flag("--fullscreen", "fill the screen (the default)", Toggle.ON),
    ],
    label="Fullscreen",
    about="Off plays in a window",
)
VOLUME = Setting(
    "volume",
    USUAL_VOLUME,
    VOLUMES,
    [Flag("--volume", "how loud the speaker is")],
    label="Volume",
    about="How loud the speaker is",
)
GRAPHICS = Setting(
    "graphics",
    GraphicsMode.AUTO,
    list(GraphicsMode),
    [Flag("--graphics", "double hi-res, in the games that have it")],
    label="Graphics",
    about="Double hi-res, where a game has it",
)
WIDE = Setting(
    "wide",
    Toggle.OFF,
    list(Toggle),
    [Flag("--wide", "let the pictures fill the window, flat", Toggle.ON)],
    label="Wide picture",
    about="On, Minefield II fills the window",
)
HOLD_TIME = Setting(
    "hold_time",
    350,
    (200, 250, 300, 350, 450, 600),
    label="Time to hold",
    about="How long a finger must stay, to flag",
    spellings={time: f"{time / 1000:.2f} s" for time in range(200, 601, 50)},
)
"""How many milliseconds a finger must stay down to make a hold."""
WINDOW_SIZE = Setting("window_size", "")
SWITCHES: tuple[Setting[Any], ...] = (
    MODEL,
    MONITOR,
    EFFECTS,
    DOTS,
    GRAPHICS,
    WIDE,
    FLASHING,
    FULLSCREEN,
    SOUND,
    VOLUME,
)

_PHOSPHORS = {
    Monitor.GREEN: (51, 255, 64),
    Monitor.AMBER: (255, 168, 16),
    Monitor.WHITE: (232, 240, 255),
}


def palette(monitor: Monitor) -> tuple[Rgb, ...]:
    """Return the RGB of each colour number. On a monochrome monitor all but black look alike."""
    if monitor is Monitor.COLOR:
        return PALETTE
    return (PALETTE[0], *[_PHOSPHORS[monitor]] * (len(PALETTE) - 1))
