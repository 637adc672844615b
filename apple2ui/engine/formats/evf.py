"""Reads versions 3 and 4 of EVF, Metasweeper's replay format, and writes version 4.

Its numbers are big-endian.
"""

import re
import struct
from collections.abc import Iterator

from apple2ui.engine.formats.binary import StrictBytes, bitmap_size, read_bitmap, write_bitmap
from apple2ui.engine.formats.replay import (
    MODE_NUMBERS,
    SQUARE_PIXELS,
    Event,
    Kind,
    Label,
    Mode,
    Replay,
    centre_of,
    numbered_mode,
    program_in,
    square_at,
    waypoint,
)
from apple2ui.engine.game import Outcome
from apple2ui.engine.layout import Layout
from apple2ui.errors import InputError
from apple2ui.text import decode

VERSION = 4
_WON, _FAIR, _NO_FLAG, _TRANSCODED = 0x80, 0x20, 0x10, 0x08
_UNUSED_FLAGS = 0x07
# Version, flags, settings; rows, columns, mines, pixels; mode, 3BV, time; country, start, end.
_HEADER = ">BBB BBHB HHI 2sQQ"
_VERSION_3_HEADER, _VERSION_3_STRINGS, _VERSION_3_END = ">BBB BBHB HH", 8, 255
_MOUSE = ">Bhh"
_Mouse = tuple[int, int, int, int]  # the kind's code, x, y and the milliseconds
_END, _MOVEMENT, _LONG_GAP = 0, 1, 255
_KINDS = dict(
    enumerate(map(Kind, ("lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m")), 2)
)
_CODES = {kind: code for code, kind in _KINDS.items()}
_NUMBER_MEASURE, _TEXT_MEASURE = 200, 201
# The bytes that follow the gap, in the events that say nothing of the mouse.
_OTHER_EVENTS = {
    **dict.fromkeys(range(81, 100), 0),
    **dict.fromkeys(range(100, 122), 2),
    _NUMBER_MEASURE: 10,
    _TEXT_MEASURE: 2,
}


def evf_version(data: bytes) -> int | None:
    """Return an EVF file's version, or None. EVF has no signature, so look for a sound header."""
    if len(data) < 8 or data[0] > VERSION + 1 or data[1] & _UNUSED_FLAGS or data[2] & 0x1F:
        return None
    rows, columns, mines, pixels = struct.unpack_from(">BBHB", data, 3)
    return data[0] if mines < rows * columns and pixels else None


def read_evf(data: bytes) -> Replay:
    try:
        return (_read if data[0] == VERSION else _read_version_3)(StrictBytes(data))
    except EOFError:
        raise InputError("this EVF replay is truncated") from None


def write_evf(replay: Replay, label: Label) -> bytes:
    layout, milliseconds = replay.layout, replay.milliseconds or 0
    events, won = list(replay.events), replay.outcome is Outcome.WON
    flags = (
        _WON * won
        | _FAIR * (won and label.mode not in (Mode.HELPED, Mode.KNOWN_FIELD))
        | _NO_FLAG * all(event.kind is not Kind.RIGHT_DOWN for event in events)
    )
    started = max(round(label.started * 1e6), 0)
    header = struct.pack(
        _HEADER,
        *(VERSION, flags, 0),
        *(layout.grid.height, layout.grid.width, layout.mines.bit_count(), SQUARE_PIXELS),
        *(MODE_NUMBERS[label.mode], layout.bbbv, milliseconds),
        *(b"XX", started, started + milliseconds * 1000),
    )
    # The last two are a competition and an identifier.
    names = (label.software, label.player.replace("\0", ""), "", "")
    nothing = bytes(2)  # for the device, the custom measures and the checksum
    return b"".join(
        [
            header,
            *(name.encode(errors="replace") + b"\0" for name in names),
            nothing,
            write_bitmap(layout),
            nothing,
            *_packed_events(events),
            bytes([_END]),
            nothing,
        ]
    )


def _read(file: StrictBytes) -> Replay:
    _, flags, _, rows, columns, mines, pixels, mode, _, milliseconds, _, began, _ = file.unpack(
        _HEADER
    )
    title, *_, player, _, _ = (file.string() for _ in range(6 if flags & _TRANSCODED else 4))
    file.read(file.number(2))  # the device
    layout = _read_mines(file, columns, rows, mines)
    for _ in range(file.number(2)):  # the names of custom measures
        file.string()
    mouse = list(_mouse_events(file))
    file.read(file.number(2))  # the checksum
    outcome = Outcome.WON if flags & _WON else None
    replay = Replay(layout, (), milliseconds, outcome, started=began / 1e6)
    return _completed(replay, mouse, pixels, (title, player), mode)


def _read_version_3(file: StrictBytes) -> Replay:
    _, flags, _, rows, columns, mines, pixels, mode, _ = file.unpack(_VERSION_3_HEADER)
    milliseconds = file.number(3)
    title, player, _, _, began, *_ = (file.string() for _ in range(_VERSION_3_STRINGS))
    layout, mouse = _read_mines(file, columns, rows, mines), []
    while (code := file.number(1)) not in (_END, _VERSION_3_END):
        now, (x, y) = file.number(3), file.unpack(">HH")
        if code != _MOVEMENT and code not in _KINDS:
            raise _unknown_event(code)
        mouse.append((code, x, y, now))
    outcome = Outcome.WON if flags & _WON else None
    started = int(began) / 1e6 if re.fullmatch(b"[0-9]{1,19}", began) else 0
    replay = Replay(layout, (), milliseconds, outcome, started=started)
    return _completed(replay, mouse, pixels, (title, player), mode)


def _completed(
    replay: Replay, mouse: list[_Mouse], pixels: int, names: tuple[bytes, bytes], mode: int
) -> Replay:
    """Add to a replay the parts that both versions share: events, names and mode."""
    title, player = (decode(name) or "" for name in names)
    clicks = (event for event in mouse if event[0] != _MOVEMENT)
    return replay._replace(
        events=[Event(_KINDS[code], square_at(x, y, pixels), now) for code, x, y, now in clicks],
        pointer=(waypoint(x, y, pixels, now) for _, x, y, now in mouse),
        player=player,
        program=program_in(title, "Metasweeper"),
        mode=numbered_mode(mode),
    )


def _read_mines(file: StrictBytes, columns: int, rows: int, stated: int) -> Layout:
    layout = read_bitmap(file.read(bitmap_size(columns, rows)), columns, rows)
    if (found := layout.mines.bit_count()) != stated:
        raise InputError(f"this EVF replay is damaged: it says {stated} mines, but shows {found}")
    return layout


def _unknown_event(code: int) -> InputError:
    return InputError(f"this EVF replay is damaged: there is no event of kind {code}")


def _mouse_events(file: StrictBytes) -> Iterator[_Mouse]:
    """Read version 4's events, whose times and places are each relative to the one before."""
    now = x = y = 0
    while (code := file.number(1)) != _END:
        if code == _LONG_GAP:
            now += file.number(2)
        elif code == _MOVEMENT or code in _KINDS:
            gap, across, down = file.unpack(_MOUSE)
            now, x, y = now + gap, x + across, y + down
            yield code, x, y, now
        elif code in _OTHER_EVENTS:
            now += file.number(1)
            file.read(_OTHER_EVENTS[code])
            if code == _TEXT_MEASURE:
                file.string()
        else:
            raise _unknown_event(code)


def _packed_events(events: list[Event]) -> Iterator[bytes]:
    now = last_x = last_y = 0
    for kind, square, milliseconds in events:
        gap, (x, y) = milliseconds - now, centre_of(square)
        while gap > 0xFF:
            pause = min(gap, 0xFFFF)
            yield bytes([_LONG_GAP]) + pause.to_bytes(2)
            gap -= pause
        yield bytes([_CODES[kind]]) + struct.pack(_MOUSE, gap, x - last_x, y - last_y)
        now, last_x, last_y = milliseconds, x, y
