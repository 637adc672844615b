import pytest
from hypothesis import given
from hypothesis import strategies as st

from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Charset
from apple2ui.machine.colors import Color
from apple2ui.machine.glass import REAL_GLASS
from apple2ui.machine.page import Frame, Graphics
from apple2ui.machine.rom import free_rom
from apple2ui.machine.sprites import dots_of, sheet
from apple2ui.machine.video import render
from tests.desktop import ROOT

FONT = free_rom("iie.rom")


def shown(graphics):
    return render(Frame(b"", None, Charset(), False, graphics), FONT)


def line(bits, color_bytes):
    dots, color = bytes(bits).ljust(560 * 192, b"\0"), bytes(color_bytes).ljust(80 * 192, b"\0")
    return Graphics(dots, color, REAL_GLASS)


@pytest.mark.parametrize(
    ("dots", "color"),
    [("1000", Color.DARK_BLUE), ("0100", Color.DARK_GREEN), ("0010", Color.BROWN), ("0001", 1)],
)
def test_each_dot_of_a_pixel_has_the_rgb_cards_colour(dots, color):
    assert shown(line(map(int, dots), [1]))[:4] == bytes([color] * 4)


@given(
    st.lists(st.integers(0, 1), min_size=56, max_size=56),
    st.lists(st.booleans(), min_size=8, max_size=8),
)
def test_mixed_mode_shows_each_byte_as_colour_or_as_bits(bits, color_bytes):
    def expected(x):
        group = sum(bit << place for place, bit in enumerate(bits[x - x % 4 :][:4]))
        rotated = (group << 1 | group >> 3) & 15
        return rotated if color_bytes[x // 7] else 15 * bits[x]

    assert list(shown(line(bits, color_bytes))[:56]) == [expected(x) for x in range(56)]


def all_colours(in_color):
    bitmap = Bitmap(FONT, in_color=in_color)
    for color in Color:
        bitmap.put_rows(color % 8 * 68 + 8, color // 8 * 70 + 8, [dots_of(color) * 16] * 64)
    bitmap.write(24, 156, "SPHINX OF BLACK QUARTZ, JUDGE MY VOW! 0123456789")
    bitmap.write(24, 172, "Sharp text: the five boxing wizards jump quickly (100%)?")
    return bitmap.graphics()


def test_all_16_colours_come_back_as_painted_and_text_stays_white():
    dots = shown(all_colours(in_color=True))
    assert [dots[(c // 8 * 70 + 9) * 560 + c % 8 * 68 + 9] for c in Color] == list(Color)
    assert set(dots[156 * 560 :]) == {0, 15}


def test_a_monochrome_monitor_shows_the_bits():
    graphics = all_colours(in_color=False)
    assert shown(graphics) == bytes(15 * bit for bit in graphics.bits)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("apple2ui/**/art/*.color.txt")), ids=lambda path: path.name
)
def test_all_art_is_well_formed_and_has_a_monochrome_twin_of_the_same_size(path):
    name = path.name.removesuffix(".color.txt")
    color, mono = (sheet(path.parent, name, in_color=wanted) for wanted in (True, False))
    assert {n: (s.width, s.height) for n, s in color.items()} == {
        n: (s.width, s.height) for n, s in mono.items()
    }
    for sprite in (*color.values(), *mono.values()):
        assert {len(row) for row in sprite.rows} == {sprite.width}
        assert set(b"".join(sprite.rows)) <= {0, 1, 2}
