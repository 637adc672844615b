"""What a key means on a keyboard whose layout is not the Apple's."""

import unicodedata
from functools import cache

from apple2ui.machine.computer import Machine


def key_meant(machine: Machine, typed: str, in_its_place: str, *, shifted: bool) -> str:
    """The key that was typed; but outside a name, a letter or a digit is also known by its place.

    `in_its_place` is what an American keyboard has there, if that is known.
    """
    if machine.program.reads_a_name:
        return typed
    is_a_letter = in_its_place.isalpha() and _is_of_another_alphabet(typed)
    # French and Czech keyboards have signs on the row of digits. Two of those are keys of ours.
    is_a_digit = in_its_place.isdigit() and not shifted and not _is_wanted_as_it_is(machine, typed)
    return in_its_place if is_a_letter or is_a_digit else typed


def _is_wanted_as_it_is(machine: Machine, typed: str) -> bool:
    return typed.isdigit() or machine.program.has_use_for(typed)


@cache
def _is_of_another_alphabet(char: str) -> bool:
    is_letter_or_vowel_sign = unicodedata.category(char)[0] in "LM"
    return is_letter_or_vowel_sign and not unicodedata.name(char, "").startswith("LATIN")
