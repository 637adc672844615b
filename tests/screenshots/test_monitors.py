"""The shaders' output, within a tolerance."""

import os
import subprocess
import sys

import pytest
from PIL import Image

from apple2ui.hosts.monitor.geometry import Placement
from apple2ui.machine.switches import Dots
from tests.desktop import ROOT
from tests.rig import settings_with
from tests.screenshots.compare import SHADER_TOLERANCE, largest_difference
from tests.screenshots.render import PICTURES


def draw_all(folder, **variables):
    command = [sys.executable, "-m", "tests.screenshots.render", folder]
    run = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, check=True, capture_output=True, text=True
    )
    return run.stdout, lambda name: Image.open(folder / f"{name}.png")


@pytest.fixture(scope="module")
def drawn(any_display, tmp_path_factory):
    return draw_all(tmp_path_factory.mktemp("drawn"), DISPLAY=any_display)[1]


@pytest.mark.parametrize(
    ("version", "variables"),
    [
        ("3.1", {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLSL_VERSION_OVERRIDE": "140"}),
        ("OpenGL ES 3.0", {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "3.0"}),
    ],
)
def test_a_raspberry_pis_opengl_gives_the_same_pixels(display, drawn, tmp_path, version, variables):
    used, older = draw_all(tmp_path, DISPLAY=display, **variables)
    assert used.startswith(version)
    assert {largest_difference(older(name), drawn(name)) for name in PICTURES} == {0}


@pytest.mark.parametrize("name", PICTURES)
def test_monitor(name, drawn, matches_reference):
    matches_reference(drawn(name), f"monitor {name}", SHADER_TOLERANCE)


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_everything(drawn):
    assert largest_difference(drawn("mended"), drawn("green crt")) == 0


def test_the_tolerance_catches_one_wrong_character(drawn):
    assert largest_difference(drawn("wrong"), drawn("green crt")) > 10 * SHADER_TOLERANCE


@pytest.mark.parametrize(("dots", "shape"), [(Dots.NTSC, 5 / 4), (Dots.SQUARE, 280 / 192)])
@pytest.mark.parametrize(
    "size", [(1280, 720), (1366, 768), (3840, 2160), (3440, 1440), (1080, 1920), (320, 240)]
)
def test_the_picture_is_centred_large_and_the_right_shape(size, dots, shape):
    picture = Placement.fitted(*size, settings_with({"dots": dots}))
    assert picture.width / picture.height == pytest.approx(shape, abs=0.005)
    assert max(picture.width / size[0], picture.height / size[1]) == pytest.approx(0.9, abs=0.005)
    assert picture.point_at(size[0] / 2 + 1, size[1] / 2 - 1).cell == (20, 12)
    assert picture.point_at(1, 1) is None
