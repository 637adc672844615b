"""Version 4 of EVF, Metasweeper's replay format. Its numbers are big-endian."""

import struct
from collections.abc import Iterator

from apple2ui.engine.formats import bitmap
from apple2ui.engine.formats.strict import StrictBytes
from apple2ui.engine.formats.tape import (
    SQUARE_PIXELS,
    Event,
    Kind,
    Label,
    Mode,
    Tape,
    centre_of,
    square_at,
)
from apple2ui.errors import InputError

VERSION = 4
WON, _FAIR, _NO_FLAG, _TRANSCODED = 0x80, 0x20, 0x10, 0x08
_UNUSED_FLAGS = 0x07
# Version, flags, settings; rows, columns, mines, pixels; mode, 3BV, time; country, start, end.
_HEADER = ">BBB BBHB HHI 2sQQ"
_MOUSE = ">Bhh"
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
_MODES = {
    Mode.STANDARD: 0,
    Mode.KNOWN_FIELD: 1,
    Mode.HELPED: 2,
    Mode.OPENING_START: 4,
    Mode.NO_GUESS: 5,
}


def evf_version(data: bytes) -> int | None:
    """It has no signature, so the header must make sense."""
    if len(data) < 8 or data[0] > VERSION + 1 or data[1] & _UNUSED_FLAGS or data[2] & 0x1F:
        return None
    rows, columns, mines, pixels = struct.unpack_from(">BBHB", data, 3)
    return data[0] if mines < rows * columns and pixels else None


def read_evf(data: bytes) -> Tape:
    try:
        return _read(StrictBytes(data))
    except EOFError:
        raise InputError("this EVF replay is truncated") from None


def write_evf(tape: Tape, label: Label) -> bytes:
    layout, milliseconds = tape.layout, tape.milliseconds or 0
    flags = (
        WON * tape.says_won
        | _FAIR * (tape.says_won and label.mode not in (Mode.HELPED, Mode.KNOWN_FIELD))
        | _NO_FLAG * all(event.kind is not Kind.RIGHT_DOWN for event in tape.events)
    )
    started = max(round(label.started * 1e6), 0)
    header = struct.pack(
        _HEADER,
        *(VERSION, flags, 0),
        *(layout.grid.height, layout.grid.width, layout.mines.bit_count(), SQUARE_PIXELS),
        *(_MODES[label.mode], layout.bbbv, milliseconds),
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
            bitmap.pack(layout),
            nothing,
            *_packed_events(tape),
            bytes([_END]),
            nothing,
        ]
    )


def _read(file: StrictBytes) -> Tape:
    _, flags, _, rows, columns, mines, pixels, _, _, milliseconds, *_ = file.unpack(_HEADER)
    for _ in range(6 if flags & _TRANSCODED else 4):
        file.skip_string()
    file.read(file.number(2))  # the device
    layout = bitmap.unpack(file.read(bitmap.size_in_bytes(columns, rows)), columns, rows)
    if (found := layout.mines.bit_count()) != mines:
        raise InputError(f"this EVF replay is damaged: it says {mines} mines, but shows {found}")
    for _ in range(file.number(2)):  # the names of custom measures
        file.skip_string()
    events = list(_events(file, pixels))
    file.read(file.number(2))  # the checksum
    return Tape(layout, events, milliseconds, says_won=bool(flags & WON))


def _events(file: StrictBytes, square_pixels: int) -> Iterator[Event]:
    now = x = y = 0
    while (code := file.number(1)) != _END:
        if code == _LONG_GAP:
            now += file.number(2)
        elif code == _MOVEMENT or code in _KINDS:
            gap, across, down = file.unpack(_MOUSE)
            now, x, y = now + gap, x + across, y + down
            if code in _KINDS:
                yield Event(_KINDS[code], square_at(x, y, square_pixels), now)
        elif code in _OTHER_EVENTS:
            now += file.number(1)
            file.read(_OTHER_EVENTS[code])
            if code == _TEXT_MEASURE:
                file.skip_string()
        else:
            raise InputError(f"this EVF replay is damaged: there is no event of kind {code}")


def _packed_events(tape: Tape) -> Iterator[bytes]:
    now = last_x = last_y = 0
    for kind, square, milliseconds in tape.events:
        gap, (x, y) = milliseconds - now, centre_of(square)
        while gap > 0xFF:
            pause = min(gap, 0xFFFF)
            yield bytes([_LONG_GAP]) + pause.to_bytes(2)
            gap -= pause
        yield bytes([_CODES[kind]]) + struct.pack(_MOUSE, gap, x - last_x, y - last_y)
        now, last_x, last_y = milliseconds, x, y
