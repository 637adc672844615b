"""Tells the page what to draw, and how."""

import json

from apple2ui.hosts.browser.page import Page
from apple2ui.hosts.monitor import passes, shaders
from apple2ui.hosts.monitor.geometry import Picture
from apple2ui.hosts.monitor.passes import Raster
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Point
from apple2ui.machine.switches import EFFECTS, Effects, palette

_FILL = 0.96  # the page has a border of its own, and a phone has no room to spare


class Display:
    """The canvas, which is given only changes."""

    def __init__(self, machine: Machine, page: Page) -> None:
        self._machine, self._page = machine, page
        self.size = (1, 1)
        """In pixels."""
        self._look: object = None
        self._frame: object = None

    def point_at(self, x: float, y: float) -> Point | None:
        """From pixels, counted from the top left."""
        return self._picture.point_at(x, self.size[1] - y)

    def forget(self) -> None:
        """Send everything next time, since the canvas has been cleared."""
        self._look = None

    def update(self) -> None:
        machine = self._machine
        frame = machine.shown()
        look = (self._picture, self._effects, machine.monitor, machine.font, bool(frame.graphics))
        if (look, frame) == (self._look, self._frame):
            return
        raster = Raster.of(frame, machine.font, self._effects)
        if look != self._look:
            self._page.look(self._described(raster))
        self._look, self._frame = look, frame
        self._page.show(raster.dots)

    @property
    def _effects(self) -> Effects:
        return self._machine.settings[EFFECTS] if self._page.has_shaders else Effects.OFF

    @property
    def _picture(self) -> Picture:
        picture = Picture.fitted(*self.size, self._machine.settings, _FILL)
        return picture._replace(curved=self._effects is Effects.CRT)

    def _described(self, raster: Raster) -> str:
        """As the `Look` of `site/monitor.js`."""
        colors, (width, height) = palette(self._machine.monitor), passes.SIZE
        last = passes.last(self._picture, self._effects, raster.density)
        steps: list[tuple[passes.Pass, list[str], str | None]] = [(last, ["dots"], None)]
        if self._effects is Effects.CRT:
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
                    "dots": (width * raster.density, height),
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
