"""Lets a game's keys work on keyboards whose layout is not American."""

import unicodedata
from functools import cache

from apple2ui.machine.computer import Machine


def key_meant(machine: Machine, typed: str, in_its_place: str, *, shifted: bool) -> str:
    """Return the key that the player meant: usually `typed`, but sometimes `in_its_place`.

    `in_its_place` is what the same key types on an American keyboard, or "" if that is unknown. It
    is used for a letter of a non-Latin alphabet, and for an unshifted sign on the row of digits
    that the program has no use for. While a name is being entered, it is never used.
    """
    if machine.program.reads_a_name:
        return typed
    is_a_letter = in_its_place.isalpha() and _is_of_another_alphabet(typed)
    # French and Czech keyboards have signs on the row of digits. A sign that is a command stays.
    is_a_digit = in_its_place.isdigit() and not shifted and not _is_wanted_as_it_is(machine, typed)
    return in_its_place if is_a_letter or is_a_digit else typed


def _is_wanted_as_it_is(machine: Machine, typed: str) -> bool:
    return typed.isdigit() or machine.program.has_use_for(typed)


@cache
def _is_of_another_alphabet(char: str) -> bool:
    is_letter_or_vowel_sign = unicodedata.category(char)[0] in "LM"
    return is_letter_or_vowel_sign and not unicodedata.name(char, "").startswith("LATIN")
