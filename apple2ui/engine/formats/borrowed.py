"""The replays that the sweeping-view library reads: AVF, RMV, and version 3 of EVF."""

import logging
import re
from typing import Any

from sweeping_view.avf import AVFReplay
from sweeping_view.evf import EVFReplay
from sweeping_view.rmv import RMVReplay

from apple2ui.engine.formats.evf import WON
from apple2ui.engine.formats.strict import StrictBytes
from apple2ui.engine.formats.tape import SQUARE_PIXELS, Event, Kind, Tape, layout_of, square_at
from apple2ui.engine.grid import Square
from apple2ui.errors import InputError

_KINDS = {
    "lmb_down": Kind.LEFT_DOWN,
    "lmb_up": Kind.LEFT_UP,
    "rmb_down": Kind.RIGHT_DOWN,
    "rmb_up": Kind.RIGHT_UP,
    "mmb_down": Kind.MIDDLE_DOWN,
    "mmb_up": Kind.MIDDLE_UP,
    "shift_lmb_down": Kind.SHIFT_LEFT_DOWN,
    "preflag": Kind.EARLY_MARK,
    "chord": Kind.BOTH_DOWN,
    "lmb": Kind.LEFT_TOGGLE,
    "rmb": Kind.RIGHT_TOGGLE,
    "mmb": Kind.MIDDLE_TOGGLE,
}
_AVF_LEVELS = range(3, 7)
_ARBITER_VERSIONS = range(40, 60)
_AVF_HEADING = re.compile(rb"\[[0-9]\|")

logging.getLogger("sweeping_view").addHandler(logging.NullHandler())


def is_avf(data: bytes) -> bool:
    """It has no signature, but the sixth byte is its level, and a heading follows the mines."""
    if len(data) < 6 or data[5] not in _AVF_LEVELS:
        return False
    return data[0] in _ARBITER_VERSIONS or bool(_AVF_HEADING.search(data))


def read_avf(data: bytes) -> Tape:
    replay = _parsed(AVFReplay, "AVF", data)
    mines = (Square(column - 1, row - 1) for row, column in replay.mines)
    return Tape(
        layout_of(replay.cols, replay.rows, mines),
        # The last event only marks the end.
        _events(replay.events[:-1], SQUARE_PIXELS),
        replay.timeth,
        queries=replay.properties["questionmarks"],
    )


def read_rmv(data: bytes) -> Tape:
    replay = _parsed(RMVReplay, "RMV", data)
    early = [Event(Kind.EARLY_MARK, square, 0) for square in _squares(replay.preflags)]
    return Tape(
        layout_of(replay.cols, replay.rows, _squares(replay.mines)),
        early + _events(replay.events, replay.square_size),
        replay.timeth,
        says_won=replay.events[-1]["how"] == "win",
        queries=replay.properties["questionmarks"],
    )


def read_evf3(data: bytes) -> Tape:
    replay = _parsed(EVFReplay, "EVF", data)
    return Tape(
        layout_of(replay.cols, replay.rows, _squares(replay.mines)),
        _events(replay.events, replay.cell_size),
        replay.timeth,
        says_won=bool(data[1] & WON),  # the library misreads these flags
    )


def _parsed(reader: Any, name: str, data: bytes) -> Any:
    try:
        return reader(StrictBytes(data))
    except EOFError:
        raise InputError(f"this {name} replay is truncated") from None
    except Exception:  # the library lets out whatever a bad byte happens to cause
        raise InputError(f"this {name} replay is damaged, or of an unknown version") from None


def _squares(places: list[tuple[int, int]]) -> list[Square]:
    return [Square(column, row) for row, column in places]


def _events(events: list[dict[str, Any]], square_pixels: int) -> list[Event]:
    return [
        Event(kind, square_at(event["xpos"], event["ypos"], square_pixels), event["gametime"])
        for event in events
        if event["type"] == "mouse" and (kind := _KINDS.get(event["subtype"]))
    ]
