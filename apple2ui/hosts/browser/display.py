"""Tells the page what to draw, and how, and knows what lies at each place on it.

A `Spot` is in the page's own pixels. A `Point` is in the dots and lines of the machine's picture,
whose size is called its "glass".
"""

import json
from typing import NamedTuple

from apple2ui.hosts.browser.page import WebPage
from apple2ui.hosts.browser.thumbs import Area, Spot, arrange
from apple2ui.hosts.monitor import passes, shaders
from apple2ui.hosts.monitor.geometry import Placement, glass_in_a_window, real_shape
from apple2ui.hosts.monitor.passes import Raster
from apple2ui.hosts.monitor.shaping import glass_for_a_finger
from apple2ui.machine.computer import Machine
from apple2ui.machine.glass import REAL_GLASS
from apple2ui.machine.keys import Point
from apple2ui.machine.switches import EFFECTS, Effects, palette
from apple2ui.machine.touch import ThumbKey

_FILL = 0.96  # the page has a border of its own, and a phone has no room to spare


class Viewport(NamedTuple):
    """Gives the size of the page's canvas, and says whether it is played with a finger."""

    width: float = 1
    height: float = 1
    pixel_ratio: float = 1
    """The screen's pixels to each of the page's."""
    is_touched: bool = False


class Display:
    """Keeps the page's canvas up to date, and sends it nothing unless something has changed."""

    def __init__(self, machine: Machine, page: WebPage) -> None:
        self._machine, self._page = machine, page
        self.viewport = Viewport()
        self.keys: list[tuple[ThumbKey, Area]] = []
        """The thumb keys beside a text page, and where each lies."""
        self._picture = Placement(0, 0, 1, 1, curved=False)
        self._look: object = None
        self._frame: object = None

    def point_at(self, spot: Spot) -> Point | None:
        return self._picture.point_at(*self._in_pixels(spot))

    def point_towards(self, spot: Spot) -> Point:
        return self._picture.point_towards(*self._in_pixels(spot))

    def is_on_picture(self, spot: Spot) -> bool:
        return self.point_at(spot) is not None

    def key_at(self, spot: Spot) -> ThumbKey | None:
        return next((key for key, area in self.keys if area.holds(spot)), None)

    def forget(self) -> None:
        """Send everything next time, since the canvas has been cleared."""
        self._look = None

    def update(self) -> None:
        machine = self._machine
        self._lay_out()
        frame = machine.shown()
        effects = self._picture.effects(self._chosen_effects)
        look = (self._picture, effects, machine.monitor, machine.font, bool(frame.graphics))
        if (look, frame) == (self._look, self._frame):
            return
        raster = Raster.of(frame, machine.font, effects)
        if look != self._look:
            self._page.look(self._described(raster, effects))
        self._look, self._frame = look, frame
        self._page.show(raster.dots)

    @property
    def _chosen_effects(self) -> Effects:
        return self._machine.settings[EFFECTS] if self._page.has_shaders else Effects.OFF

    def _in_pixels(self, spot: Spot) -> tuple[float, float]:
        """Convert a spot to the physical screen's pixels, counted from the bottom left."""
        _, height, ratio, _ = self.viewport
        return spot.x * ratio, (height - spot.y) * ratio

    def _lay_out(self) -> None:
        """Give the machine its glass, and find where the screen and any keys go."""
        machine, (width, height, ratio, is_touched) = self._machine, self.viewport
        pixels = round(width * ratio), round(height * ratio)
        if is_touched:
            machine.fit(glass_for_a_finger(width, height))
        else:
            machine.fit(glass_in_a_window(*pixels, machine.settings))
        room, self.keys = Area(0, 0, width, height), []
        if machine.shows_picture and machine.glass != REAL_GLASS:
            self._picture = Placement.filling(*pixels, machine.glass)
            return
        if is_touched:
            shape = real_shape(machine.settings)
            room, self.keys = arrange(machine.program.thumb_keys, width, height, shape)
        left, bottom = self._in_pixels(Spot(room.x, room.y + room.height))
        size = round(room.width * ratio), round(room.height * ratio)
        picture = Placement.fitted(*size, machine.settings, _FILL)
        self._picture = picture._replace(
            left=picture.left + round(left),
            bottom=picture.bottom + round(bottom),
            curved=self._chosen_effects is Effects.CRT,
        )

    def _described(self, raster: Raster, effects: Effects) -> str:
        """Return how to draw the dots, in the form of `Look` in `site/monitor.js`."""
        colors = palette(self._machine.monitor)
        last = passes.last(self._picture, effects, raster)
        steps: list[tuple[passes.Pass, list[str], str | None]] = [(last, ["dots"], None)]
        if effects is Effects.CRT:
            steps = [
                (passes.glow(), ["dots"], "glow"),
                (passes.phosphor(colors[-1]), ["dots", "glow"], "phosphor"),
                (last, ["phosphor"], None),
            ]
        return json.dumps(
            {
                "palette": [*map(passes.as_light, colors)] if self._page.has_shaders else colors,
                "picture": self._picture[:4],
                "place": raster.place,
                "textures": {
                    "dots": raster.texture_size,
                    "glow": passes.GLOW_SIZE,
                    "phosphor": passes.PHOSPHOR_SIZE,
                },
                "version": shaders.ES_VERSION,
                "vertex": shaders.VERTEX,
                "passes": [
                    {**step._asdict(), "reads": reads, "writes": writes}
                    for step, reads, writes in steps
                ],
            }
        )
