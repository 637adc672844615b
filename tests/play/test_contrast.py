"""Every sign on a square has a contrast of 3 to 1, with red-green colour blindness too."""

from collections import Counter

import pytest

from apple2ui.machine.colors import PALETTE, Color, background, foreground
from apple2ui.machine.sprites import DOT_VALUES
from apple2ui.play.pane import picture, tiles
from apple2ui.play.pane.skins import COLOR_TILES, SIGNS

# How much red, green and blue add to brightness: by WCAG, and through the matrices of Machado,
# Oliveira and Fernandes (2009) for full protanopia and deuteranopia.
EYES = [(0.2126, 0.7152, 0.0722), (0.114, 0.783, 0.103), (0.278, 0.667, 0.055)]


def contrast(first, second):
    def brightness(color, eye):
        levels = (level / 255 for level in PALETTE[color])
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
        return sum(share * level for share, level in zip(eye, linear, strict=True)) + 0.05

    ratios = (brightness(first, eye) / brightness(second, eye) for eye in EYES)
    return min(max(ratio, 1 / ratio) for ratio in ratios)


def two_main_colors(size, layers):
    """Those of the tile's face, without the gap at its right and its foot."""
    rows = tiles.tile(size, True, layers).rows[1:-1]
    pixels = (row[at : at + 4] for row in rows for at in range(0, size.dots - 4, 4))
    colors = Counter(sum(map(int.__mul__, dots, DOT_VALUES)) for dots in pixels)
    return [color for color, _ in colors.most_common(2)]


SIGNED = {
    *picture.FACES.values(),
    *picture.SIGNS.values(),
    *(("lit", digit) for digit in "12345678"),
} - {("open",), ("covered",), ("hole",)}


@pytest.mark.parametrize("size", tiles.SIZES)
def test_on_every_tile(size):
    weak = {layers for layers in SIGNED if contrast(*two_main_colors(size, layers)) < 3}
    assert not weak


@pytest.mark.parametrize("size", tiles.SIZES)
def test_no_number_has_a_colour_of_the_covered_tiles_beside_it(size):
    inks = {two_main_colors(size, ("open", digit))[1] for digit in "1234567"}
    assert not inks & {Color.BLUE, Color.LIGHT_BLUE, Color.DARK_BLUE}


def test_in_coloured_text():
    drawn = [*(tile for face, tile in COLOR_TILES.items() if face not in "0: "), *SIGNS.values()]
    assert not [t for t in drawn if contrast(foreground(t.color), background(t.color)) < 3]


@pytest.mark.parametrize("in_color", [True, False])
@pytest.mark.parametrize("size", tiles.SIZES)
def test_an_open_square_has_an_edge_at_its_right_and_its_foot(size, in_color):
    rows = tiles.tile(size, in_color, ("open",)).rows
    assert sum(any(row[-4:]) for row in rows) >= size.height // 2
    assert all(any(rows[-1][at : at + 4]) for at in range(0, size.dots, 4))
