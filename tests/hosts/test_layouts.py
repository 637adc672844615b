import pytest

from apple2ui.hosts.layouts import key_meant
from tests.rig import NEW_PLAYER, Rig


@pytest.mark.parametrize(
    ("typed", "place", "shifted", "meant"),
    [
        ("ф", "a", False, "a"),
        ("é", "w", False, "é"),
        (";", "q", False, ";"),
        ("&", "1", False, "1"),
        ("!", "1", True, "!"),
    ],
)
def test_a_digit_or_a_foreign_letter_goes_by_its_place_but_not_in_a_name(
    typed, place, shifted, meant
):
    assert key_meant(Rig().machine, typed, place, shifted=shifted) == meant
    assert key_meant(Rig().keys(NEW_PLAYER).machine, typed, place, shifted=shifted) == typed
