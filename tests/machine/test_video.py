import random
import subprocess
import sys

import pytest

from apple2ui.errors import InputError
from apple2ui.machine.charset import Charset, Style, decode, encode
from apple2ui.machine.page import Frame
from apple2ui.machine.rom import free_rom, read_rom
from apple2ui.machine.video import WIDTH, render
from tests.desktop import ROOT

U = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
S = "".join(map(chr, range(0x20, 0x40)))
L = "".join(map(chr, range(0x60, 0x80)))
# Each block of 32 codes: its characters, and whether it is inverse, flashing or normal.
TABLES = {
    ("ii-plus.rom", False): zip((U, S, U, S, U, S, U, S), "iiffnnnn", strict=True),
    ("iie.rom", False): zip((U, S, U, S, U, S, U, L), "iiffnnnn", strict=True),
    ("iie.rom", True): zip((U, S, None, L, U, S, U, L), "iininnnn", strict=True),
}
II_PLUS, IIE = ((ROOT / "roms_free" / name).read_bytes() for name in ("ii-plus.rom", "iie.rom"))


def art(name):
    text = (ROOT / "fonts" / name).read_text()
    bands = [
        [line.split() for line in band.splitlines() if line[0] != ";"]
        for band in text.split("\n\n")
    ]
    return {
        int(code, 16): [row.center(7, ".") for row in rows]
        for band in bands
        for code, *rows in zip(*band, strict=True)
    }


def shown(code, font, *, alternate=False, inverse_phase=False):
    dots = render(Frame(bytes([code]) * 960, None, Charset(True, alternate), inverse_phase), font)
    return ["".join(".#"[bool(d)] for d in dots[y * WIDTH :][:7]) for y in range(8)]


def inverted(rows):
    return [row.translate(str.maketrans(".#", "#.")) for row in rows]


def mirrored(image):
    return bytes(int(f"{byte & 0x7F:07b}"[::-1], 2) for byte in image)


@pytest.mark.parametrize(("rom", "alternate"), TABLES)
def test_all_256_screen_codes_match_the_table(rom, alternate):
    letters, mousetext = art("ascii.txt"), art("mousetext.txt")
    for block, (characters, look) in enumerate(TABLES[rom, alternate]):
        for code in range(block * 32, block * 32 + 32):
            glyph = letters[ord(characters[code % 32])] if characters else mousetext[code]
            if rom == "ii-plus.rom" and "#" not in glyph[-1]:
                glyph = glyph[-1:] + glyph[:-1]
            for phase in (False, True):
                expected = inverted(glyph) if look == "i" or (look == "f" and phase) else glyph
                assert (
                    shown(code, free_rom(rom), alternate=alternate, inverse_phase=phase) == expected
                )


def test_every_glyph_is_drawn_and_no_two_are_alike():
    assert len({tuple(glyph) for glyph in art("ascii.txt").values()}) == 96
    assert len({tuple(glyph) for glyph in art("mousetext.txt").values()}) == 32


def test_the_rom_images_are_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "fonts/build.py", tmp_path], check=True)
    assert (tmp_path / "ii-plus.rom").read_bytes() == II_PLUS
    assert (tmp_path / "iie.rom").read_bytes() == IIE


def test_the_rom_images_are_in_the_real_chips_layouts():
    assert (len(II_PLUS), len(IIE)) == (2048, 4096)
    stem_of_l = 3
    assert II_PLUS[0x8C * 8 + stem_of_l] == 0b0_0100000
    assert II_PLUS[0xCC * 8 + stem_of_l] == 0b1_0100000
    assert IIE[0xCC * 8 + stem_of_l] & 0x7F == 0b1111101
    assert IIE[0x0C * 8 + stem_of_l] & 0x7F == 0b0000010


@pytest.mark.parametrize("flip", [bytes, mirrored])
@pytest.mark.parametrize(
    ("image", "same_as"),
    [
        (II_PLUS[:512], "ii-plus.rom"),
        (II_PLUS, "ii-plus.rom"),
        (IIE, "iie.rom"),
        (bytes(4096) + IIE, "iie.rom"),
        (bytes(12288) + IIE, "iie.rom"),
    ],
    ids=["512", "2K", "4K", "8K", "16K"],
)
def test_a_rom_reads_in_any_layout_and_mirrored(image, same_as, flip):
    assert read_rom(flip(image)) == free_rom(same_as)


@pytest.mark.parametrize("image", [II_PLUS, IIE], ids=["2K", "4K"])
def test_another_alphabet_in_the_inverse_quarter_gives_way_to_latin_letters(image):
    assert read_rom(random.Random(1).randbytes(0x200) + image[0x200:]) == read_rom(image)


def test_a_second_copy_of_another_alphabet_is_not_mousetext():
    alphabet = random.Random(1).randbytes(0x200)
    assert not read_rom(alphabet * 2 + IIE[0x400:]).mousetext


def test_an_unenhanced_rom_is_known_to_lack_mousetext():
    assert not read_rom(IIE[:0x200] + IIE[:0x100] + IIE[0x300:]).mousetext


@pytest.mark.parametrize(
    ("image", "reason"),
    [
        (bytes(1000), "1000 bytes"),
        (bytes(2048), "blank"),
        (random.Random(1).randbytes(4096), "space"),
    ],
    ids=["size", "zeros", "noise"],
)
def test_what_is_not_a_font_is_refused_with_the_reason(image, reason):
    with pytest.raises(InputError, match=reason):
        read_rom(image)


def test_the_colour_page_has_the_foreground_in_its_high_bits():
    dots = render(
        Frame(b"\xa0\x20" * 480, b"\xd2\x19" * 480, Charset(), False), free_rom("iie.rom")
    )
    assert dots[:14] == bytes([2] * 7 + [1] * 7)


@pytest.mark.parametrize("style", Style)
def test_a_machine_without_lower_case_is_sent_capitals(style):
    codes = encode("Mine\x1b", style, Charset())
    assert [decode(code, Charset()) for code in codes] == [(char, style) for char in "MINE?"]
