"""Reads Arbiter's AVF and Viennasweeper's RMV replays, with the sweeping-view library.

The library fails on many real names, so we read the player's name ourselves and hide it from the
library. It also misses an AVF's first events if they lie far to the right, so we find the first
event ourselves.
"""

import logging
import re
import struct
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from apple2ui.engine.formats.binary import StrictBytes, layout_of
from apple2ui.engine.formats.replay import (
    SQUARE_PIXELS,
    Event,
    Kind,
    Replay,
    numbered_mode,
    square_at,
    waypoint,
)
from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import Square
from apple2ui.engine.played import Waypoint
from apple2ui.errors import InputError
from apple2ui.text import decode

RMV_SIGNATURE = b"*rmv"
_KINDS = {
    "lmb_down": Kind.LEFT_DOWN,
    "lmb_up": Kind.LEFT_UP,
    "rmb_down": Kind.RIGHT_DOWN,
    "rmb_up": Kind.RIGHT_UP,
    "mmb_down": Kind.MIDDLE_DOWN,
    "mmb_up": Kind.MIDDLE_UP,
    "shift_lmb_down": Kind.SHIFT_LEFT_DOWN,
}
_AVF_LEVELS = (b"\3", b"\4", b"\5", b"\6")
_AVF_HEADING = re.compile(rb"\[[0-9]\|")
# An event is its kind, x high, seconds + 1 low, x low, hundredths, y high, seconds high and y low.
_AVF_KIND = rb"[\x01\x03\x05\x09\x0b\x11\x15\x21\x41\x91\xc1]"
_AVF_FIRST_EVENT = re.compile(_AVF_KIND + rb"[\0-\6]\x01...\0.", re.DOTALL)
_AVF_EVENTS = re.compile(rb"(?:%b[\0-\6]..[\0-\x63][\0-\6]..)*+" % _AVF_KIND, re.DOTALL)
_AVF_EVENT_SIZE = 8
_ARBITER_VERSIONS = range(40, 60)
_RMV_MODES = range(14)
_EPOCH = datetime(1970, 1, 1)  # an AVF has local time, with no zone
_RMV_OUTCOMES = {"win": Outcome.WON, "blast": Outcome.LOST}
# Up to the sections. Version 1 sizes its result text first; version 2 has none.
_RMV_1_HEADER, _RMV_2_HEADER = struct.Struct(">10xHHH12x"), struct.Struct(">12xHH14x")

logging.getLogger("sweeping_view").addHandler(logging.NullHandler())


class _NamelessAvf(StrictBytes):
    """Gives the library dummy names in place of an AVF's last lines, which it reads all at once."""

    def read(self, size: int | None = -1, /) -> bytes:
        return b"player\rprogram" if size == -1 else super().read(size)


def is_avf(data: bytes) -> bool:
    """Know an AVF, which has no signature, by the level in byte 6 and a heading after the mines."""
    return data[5:6] in _AVF_LEVELS and bool(_AVF_HEADING.search(data))


def begins_like_avf(data: bytes) -> bool:
    return data[5:6] in _AVF_LEVELS and data[0] in _ARBITER_VERSIONS


def read_avf(data: bytes) -> Replay:
    parsed = _parsed("AVF", lambda: _whole_avf(data))
    mines = (Square(column - 1, row - 1) for row, column in parsed.mines)
    return Replay(
        layout_of(parsed.cols, parsed.rows, mines),
        _events(parsed.events[:-1], SQUARE_PIXELS),  # the last only marks the end
        parsed.timeth,
        queries=parsed.properties["questionmarks"],
        player=decode(data.rsplit(b"\r", 2)[-2:][0]) or "",
        pointer=_pointer(parsed.events[:-1], SQUARE_PIXELS),
        program="FreeSweeper" if parsed.is_freesweeper else "Arbiter",
        started=(parsed.boardgen_time - _EPOCH).total_seconds(),
    )


def read_rmv(data: bytes) -> Replay:
    from sweeping_view.rmv import RMVReplay

    every_mode = type(
        "EveryMode", (RMVReplay,), {"MODES": {n: numbered_mode(n) for n in _RMV_MODES}}
    )
    player, nameless = _parsed("RMV", lambda: _without_names(data))
    parsed = _parsed("RMV", lambda: every_mode(StrictBytes(nameless)))
    early = [Event(Kind.EARLY_MARK, square, 0) for square in _squares(parsed.preflags)]
    return Replay(
        layout_of(parsed.cols, parsed.rows, _squares(parsed.mines)),
        early + _events(parsed.events, parsed.square_size),
        parsed.timeth,
        _RMV_OUTCOMES.get(parsed.events[-1]["how"]),
        queries=parsed.properties["questionmarks"],
        player=player,
        pointer=_pointer(parsed.events, parsed.square_size),
        program="Viennasweeper",
        started=parsed.timestamp_boardgen,
        mode=parsed.properties["mode"],
    )


def _whole_avf(data: bytes) -> Any:
    """Parse an AVF from its first event, which the library knows only if its x is under 256."""
    from sweeping_view.avf import AVFReplay  # a browser fetches it only for a file

    heading = _AVF_HEADING.search(data)
    if not heading or not (padding := data.find(b"]", heading.end()) + 1):
        raise EOFError
    first = _first_avf_event(data, padding)
    moved_left = data[:padding] + data[first : first + 1] + b"\0" + data[first + 2 :]
    parsed = AVFReplay(_NamelessAvf(moved_left))
    parsed.events[0]["xpos"] += data[first + 1] << 8
    return parsed


def _first_avf_event(data: bytes, padding: int) -> int:
    """Find where the events begin, after some random bytes."""
    if not (found := _AVF_FIRST_EVENT.search(data, padding)):
        raise EOFError

    def run_from(start: int) -> int:
        events = _AVF_FIRST_EVENT.match(data, start) and _AVF_EVENTS.match(data, start)
        return events.end() - start if events else 0

    # The last random bytes may look like an event's first, but what follows is then out of step.
    return max(range(found.start(), found.start() + _AVF_EVENT_SIZE), key=run_from)


def _without_names(data: bytes) -> tuple[str, bytes]:
    """Return an RMV's player, and a copy of the file with no names and a dummy result text."""
    file, is_first_version = StrictBytes(data), data[4:6] == b"\0\1"
    header = _RMV_1_HEADER if is_first_version else _RMV_2_HEADER
    *result_size, version_size, _ = file.unpack(header.format)
    result = b"3BV:0".ljust(len(file.read(*result_size))) if is_first_version else b""
    version = file.read(version_size)
    names = [file.read(file.number(1)) for _ in range(file.number(2))]
    player = decode(b"".join(names[:1])) or ""
    return player, data[: header.size] + result + version + bytes(2) + file.read()


def _parsed(name: str, parse: Callable[[], Any]) -> Any:
    """Run a parser, and turn any failure into an error that the user can read."""
    try:
        return parse()
    except EOFError:
        raise InputError(f"this {name} replay is truncated") from None
    except Exception:  # the library lets out whatever a bad byte happens to cause
        raise InputError(f"this {name} replay is damaged, or of an unknown version") from None


def _squares(places: list[tuple[int, int]]) -> list[Square]:
    return [Square(column, row) for row, column in places]


def _events(events: list[dict[str, Any]], square_pixels: int) -> list[Event]:
    return [
        Event(_KINDS[e["subtype"]], square_at(e["xpos"], e["ypos"], square_pixels), e["gametime"])
        for e in events
        if e["type"] == "mouse" and e["subtype"] != "move"
    ]


def _pointer(events: list[dict[str, Any]], square_pixels: int) -> Iterator[Waypoint]:
    mouse = (event for event in events if event["type"] == "mouse")
    return (waypoint(e["xpos"], e["ypos"], square_pixels, e["gametime"]) for e in mouse)
