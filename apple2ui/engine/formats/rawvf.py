"""Reads and writes RAWVF, the community's replay format in plain text."""

import re
from collections.abc import Iterator

from apple2ui.engine.formats.notation import LARGEST_SIDE, layout_from, playable, too_large
from apple2ui.engine.formats.replay import (
    SQUARE_PIXELS,
    Event,
    Kind,
    Label,
    Mode,
    Replay,
    centre_of,
    program_in,
    square_at,
    waypoint,
)
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import TOP_LEFT
from apple2ui.engine.layout import Layout
from apple2ui.engine.played import Waypoint
from apple2ui.errors import InputError
from apple2ui.text import counted, printable

_BY_LINE = re.IGNORECASE | re.MULTILINE
_LONGEST_DESCRIPTION = 100_000
_LONG_STRETCH = 500_000
_KEY = re.compile(r"^[ \t]*(\w+)[ \t]*:(.*)$", _BY_LINE)
_ROWS = re.compile(r"^[ \t]*[*0][*0 \t]*(?:\n[*0 \t]*$)*$", _BY_LINE)
_LEVELS = {
    (8, 8, 10): "beginner",
    (9, 9, 10): "beginner",
    (16, 16, 40): "intermediate",
    (30, 16, 99): "expert",
}
_SIZE_KEYS = {"width", "height"}
_OTHER_RULES = ("autoflag", "lawnmower", "elmartechnique", "nonomouse", "superflag")
# Every line with a time, but for the pointer's many movements; and those that need no time.
_EVENT = re.compile(
    r"^[ \t]*+(?:(-?[0-9][0-9.,]*+)[ \t]++(?!mv\b)([a-z]+)|([lrm][cr]|sc|mt|board|reset)\b)(.*)$",
    _BY_LINE,
)
# What the program did in answer to the mouse, which the moves themselves show again.
_CONSEQUENCES = re.compile(
    "start|number|closed|flag|pressed(qm)?|questionmark|solved|cell|s[xy]"
    "|won|lost|boom|blast|defeat|nonstandard"
)
_OUTCOMES = {"won": Outcome.WON, **dict.fromkeys(("lost", "boom", "blast", "defeat"), Outcome.LOST)}
_ENDING = re.compile(rf"^[ \t0-9.,]*({'|'.join(_OUTCOMES)})[ \t]*$", _BY_LINE)
_PIXELS = re.compile(r"\( *(-?[0-9]{1,9})[ ,]+(-?[0-9]{1,9}) *\)")
_SECONDS = re.compile(r"-?[0-9]{1,9}([.,][0-9]+)?")
_POINTED = re.compile(
    rf"^[ \t]*+({_SECONDS.pattern})[ \t]++(?:mv|[lrm][cr])\b[^(\n]*+{_PIXELS.pattern}", _BY_LINE
)


def is_rawvf(text: str) -> bool:
    """Tell whether a text is RAWVF. A lone key such as `Width:` could be a board's title."""
    keys = _description(text).keys()
    return "rawvf_version" in keys or (keys >= _SIZE_KEYS and bool(keys & {"board", "events"}))


def read_rawvf(text: str) -> Replay:
    """Read a replay. Its `Time:` line is ignored, since some programs count from one."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    values = _description(text)
    rows = _ROWS.search(text, 0, _LONGEST_DESCRIPTION)
    if not rows:
        raise InputError("this RAWVF replay has no rows of * and 0; it may be truncated")
    ending = _ENDING.search(text[-_LONGEST_DESCRIPTION:])
    claim = values.get("status") or (ending[1].lower() if ending else "")
    modes = {"": Mode.STANDARD, "normal": Mode.STANDARD} | {mode.lower(): mode for mode in Mode}
    return Replay(
        _layout(rows[0], values),
        _events(text, rows.end(), values),
        outcome=_OUTCOMES.get(claim),
        queries=values.get("marks") == "on",
        left_chords=values.get("superclick") == "on",
        player=_as_written(text, "player"),
        pointer=_pointer(text, values),
        program=program_in(_as_written(text, "program"), "RAWVF"),
        mode=modes.get(values.get("mode", "").replace(" ", "-"), Mode.OTHER_RULES),
    )


def write_rawvf(replay: Replay, label: Label) -> bytes:
    layout, grid = replay.layout, replay.layout.grid
    facts = {
        "RawVF_Version": "Rev5",
        "Program": label.software,
        "Player": printable(label.player),
        "Level": _LEVELS.get((grid.width, grid.height, layout.mines.bit_count()), "custom"),
        "Width": grid.width,
        "Height": grid.height,
        "Mines": layout.mines.bit_count(),
        "Marks": "off",
        "Mode": label.mode,
        "Time": f"{(replay.milliseconds or 0) / 1000:.3f}",
        "BBBV": layout.bbbv,
        **({"Status": "won"} if replay.outcome is Outcome.WON else {}),
    }
    lines = [
        *(f"{key}: {value}" for key, value in facts.items()),
        "Board:",
        *grid.picture([(grid.squares, "0"), (layout.mines, "*")]),
        "Events:",
        *map(_event_line, replay.events),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _description(text: str) -> dict[str, str]:
    """Collect the `Key: value` lines, in lower case. Of repeated keys, the first is kept."""
    pairs = _KEY.findall(text[:_LONGEST_DESCRIPTION].replace("\r", "\n"))
    return {key.lower(): value.strip().lower() for key, value in reversed(pairs)}


def _as_written(text: str, key: str) -> str:
    """Find the value of one `Key: value` line, in its own letter case."""
    pairs = _KEY.findall(text[:_LONGEST_DESCRIPTION])
    return next((value.strip() for name, value in pairs if name.lower() == key), "")


def _number(values: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", values.get(key, "")):
        raise InputError(f"this RAWVF replay needs a '{key.title()}:' line with a whole number")
    return int(values[key])


def _layout(drawing: str, values: dict[str, str]) -> Layout:
    width, height = _number(values, "width"), _number(values, "height")
    if max(width, height) > LARGEST_SIDE:
        raise too_large(f"is {width}x{height}")
    rows = re.sub(r"[ \t]", "", drawing).replace("0", ".").split()
    if len(rows) != height or set(map(len, rows)) != {width}:
        raise InputError(
            f"this RAWVF replay says {width}x{height}, but its board is "
            f"{len(rows[-1])}x{len(rows)}; it may be truncated"
        )
    layout = layout_from(rows)
    found = layout.mines.bit_count()
    if "mines" in values and (count := _number(values, "mines")) != found:
        raise InputError(f"this RAWVF replay says {counted(count, 'mine')}, but shows {found}")
    return playable(layout)


def _events(text: str, start: int, values: dict[str, str]) -> Iterator[Event]:
    """Read the mouse's events by their pixels, since columns and rows may be missing or from 0."""
    rules = [rule for rule in _OTHER_RULES if values.get(rule) == "on"]
    if rules or values.get("lives", "") not in ("", "0", "1"):
        raise InputError(f"this replay was played with {[*rules, 'lives'][0]}, a rule that we lack")
    square_pixels = _square_pixels(values)
    for line in _event_lines(text, start):
        if not line:
            yield Event(Kind.MOVE, TOP_LEFT, 0)
            continue
        seconds, kind, pixels = line[1] or "", (line[2] or line[3]).lower(), _PIXELS.search(line[4])
        if _CONSEQUENCES.fullmatch(kind):
            continue
        if kind not in tuple(Kind):
            raise _fault(text, line, f"we do not know the event {kind[:20]!r}, and it may matter")
        if not _SECONDS.fullmatch(seconds) or not (pixels or kind == Kind.SWITCH_QUERIES):
            raise _fault(text, line, "an event should be like '1.25 lc (8 24)'")
        x, y = map(int, pixels.groups()) if pixels else (0, 0)
        yield Event(Kind(kind), square_at(x, y, square_pixels), _milliseconds(seconds))


def _event_lines(text: str, start: int) -> Iterator[re.Match[str] | None]:
    """Yield each event's line, and a None after each long stretch so that the caller can pause."""
    while (end := text.find("\n", start + _LONG_STRETCH)) > 0:
        yield from _EVENT.finditer(text, start, end)
        yield None
        start = end
    yield from _EVENT.finditer(text, start)


def _pointer(text: str, values: dict[str, str]) -> Iterator[Waypoint]:
    square_pixels = _square_pixels(values)
    for line in _POINTED.finditer(text):
        seconds, _, x, y = line.groups()
        yield waypoint(int(x), int(y), square_pixels, _milliseconds(seconds))


def _square_pixels(values: dict[str, str]) -> int:
    return _number(values, "squaresize") if "squaresize" in values else SQUARE_PIXELS


def _milliseconds(seconds: str) -> int:
    return round(float(seconds.replace(",", ".")) * 1000)


def _fault(text: str, line: re.Match[str], cause: str) -> InputError:
    number = text.count("\n", 0, line.end()) + 1
    return InputError(f"line {number}: {cause}")


def _event_line(event: Event) -> str:
    kind, square, milliseconds = event
    # Few readers know `cc`, and in our chords the right button is always the second.
    kind = Kind.RIGHT_DOWN if kind is Kind.BOTH_DOWN else kind
    x, y = centre_of(square)
    return f"{milliseconds / 1000:.3f} {kind} {square.column + 1} {square.row + 1} ({x} {y})"
