"""Compares a picture with its reference, and leaves evidence when they differ."""

from pathlib import Path

from PIL import ImageChops

FAILURES = Path(__file__).parents[1] / "failures"
# Mesa versions differ by 2 in 255. One wrong character differs by more than 100.
SHADER_TOLERANCE = 6


def largest_difference(first, second):
    difference = ImageChops.difference(first.convert("RGB"), second.convert("RGB"))
    return max(high for _, high in difference.getextrema())


def check_against(actual, expected, name, tolerance, failures=FAILURES):
    if actual.size == expected.size and largest_difference(actual, expected) <= tolerance:
        return
    failures.mkdir(exist_ok=True)
    actual.save(failures / f"{name}.actual.png")
    difference = ImageChops.difference(actual.convert("RGB"), expected.convert("RGB"))
    difference.point(lambda level: 255 * (level > tolerance)).save(failures / f"{name}.diff.png")
    raise AssertionError(f"{name} changed: see {failures}, or run pytest --update-references")
