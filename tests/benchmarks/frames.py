"""Prints the time of a crt frame of text, one of graphics, and a plain blit at the same size.

The blit is pyglet's own: a texture that is already uploaded, with linear filtering.
"""

import json

import pyglet

from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.hosts.pictures import picture
from apple2ui.hosts.window import mends
from apple2ui.hosts.window.creation import open_window
from tests.benchmarks.measure import medians, milliseconds
from tests.rig import Rig


def main():
    mends.leave_out_pyglets_shaders = lambda: None  # the blit needs them
    window = open_window(fullscreen=True)
    from apple2ui.hosts.window.video.renderer import Renderer

    machine, renderer, gl = Rig().machine, Renderer(), pyglet.gl
    place = Placement.fitted(*window.get_framebuffer_size(), machine.settings)
    image = picture(machine).convert("RGBA")
    sprite = pyglet.sprite.Sprite(pyglet.image.ImageData(*image.size, "RGBA", image.tobytes()))
    sprite.update(place.left, place.bottom, scale_x=place.width / 280, scale_y=place.height / 192)

    def crt():
        renderer.forget()
        renderer.draw(machine, place)

    expert = (
        Rig("sequel --graphics on --seed 1 --first-move open").keys("SPACE 3 SPACE WAIT:9").machine
    )

    def graphics():
        expert.press("x")  # it does nothing, but the screen is painted again from scratch
        renderer.forget()
        renderer.draw(expert, place)

    def blit():
        gl.glViewport(0, 0, *window.get_framebuffer_size())
        window.clear()
        sprite.draw()

    def timed(draw):
        return lambda: milliseconds(lambda: (draw(), window.flip(), gl.glFinish()))

    print(json.dumps(medians(200, timed(crt), timed(graphics), timed(blit))))


if __name__ == "__main__":
    main()
