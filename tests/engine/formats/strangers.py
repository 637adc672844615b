"""Replays in other programs' formats, made by writers that only the tests need."""

import struct

# Each is a kind, milliseconds, and a square. The field is 3x3 with mines at (2,0) and (2,2).
MINES = [(2, 0), (2, 2)]
WIN = [
    ("lc", 0, 0, 0),
    ("lr", 0, 0, 0),
    ("rc", 500, 2, 0),
    ("rr", 550, 2, 0),
    ("rc", 900, 2, 2),
    ("lc", 1000, 1, 1),
    ("lr", 1250, 1, 1),
]
_CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


def avf(events=WIN, name=b"Ann", width=3, padding=b"\x09\x09", inset=8):
    """A wider field has the usual one at its right. Each click is `inset` pixels into a square."""
    left = width - 3
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17}

    def packed(kind, milliseconds, column, row):
        second, hundredths = divmod(milliseconds // 10, 100)
        high, low = divmod((left + column) * 16 + inset, 256)
        return bytes([codes[kind], high, second + 1, low, hundredths, 0, 0, row * 16 + inset])

    return b"".join(
        [
            bytes([52, 9, 9, 9, 9, 6, width - 1, 2, 0, len(MINES)]),
            *(bytes([row + 1, left + column + 1]) for column, row in MINES),
            b"\x7f\x02[3|W%dH3M2|1.2.2020.10:00:00:123|B2T2.25]" % width + padding,
            *(packed(*event) for event in events),
            packed("mv", -1000, 0, 0),
            b"..cs=" + bytes(17) + b"RealTime: 1.25\r" + name + b"\rMinesweeper Arbiter",
        ]
    )


def rmv(events=WIN, name=b"Ann", mode=0, version=2, ending=16):
    """It begins with a release, as Viennasweeper's do."""
    board = struct.pack(">IBBH", 0, 3, 3, len(MINES)) + b"".join(map(bytes, MINES))
    pitch, left, top = (24, 0, 0) if version == 2 else (16, 12, 56)
    video = b"".join(
        bytes([_CODES[kind]])
        + at.to_bytes(3)
        + struct.pack(">BHH", 0, left + x * pitch + 5, top + y * pitch + 5)
        for kind, at, x, y in events[1:]
    )
    player = b"\0\1" + bytes([len(name)]) + name
    if version == 2:
        sizes = (2, 1, 5, 0, 0, len(player), len(board), 0, 7, 2, len(video), 2)
        start = struct.pack(">HBBIHHHHHHIH", *sizes)
        properties = bytes([0, 0, mode, 3, 2, 0, 24, 0, 0])
    else:
        result = b"\nNAME:" + name + b"#3BV:2#\n"
        sizes = (1, 0, len(result), 0, len(player), len(board), 0, 4, len(video), 2)
        start, properties = struct.pack(">HIHHHHHHIH", *sizes) + result, bytes([0, 0, mode, 3])
    end = bytes([ending]) + events[-1][1].to_bytes(3) + b"ok"
    return b"*rmv" + start + player + board + properties + video + end


def evf3(events=WIN, name=b""):
    header = struct.pack(">BBBBBHBHH", 3, 0x80, 0, 3, 3, 2, 20, 0, 2) + events[-1][1].to_bytes(3)
    video = b"".join(
        bytes([_CODES[kind]]) + at.to_bytes(3) + struct.pack(">HH", x * 20 + 5, y * 20 + 5)
        for kind, at, x, y in events
    )
    return header + b"\0" + name.replace(b"\0", b"") + bytes(7) + b"\x20\x80" + video + b"\xff"


def evf4(events=WIN):
    """Transcoded, with a custom measure and every other kind of event mixed in."""
    header = struct.pack(">BBBBBHBHHI", 4, 0x88, 0, 3, 3, 2, 20, 0, 2, events[-1][1]) + bytes(18)
    video, last = b"\x01\0\0\5\0\5", (0, 0, 0)
    for kind, *now in events:
        gap, across, down = (new - old for new, old in zip(now, last, strict=True))
        video += b"\xff" + gap.to_bytes(2) + b"\x51\0\x63\0\x64\0ab\x79\0ab"
        video += b"\xc8\0" + bytes(10) + b"\xc9\0\0\0text\0"
        video += struct.pack(">BBhh", _CODES[kind], 0, across * 20, down * 20)
        last = now
    return header + b"a\0" * 6 + b"\0\2id\x20\x80\0\1iq\0" + video + b"\0\0\2ok"


def rawvf(events=WIN, keys=""):
    """With no `Mines:` line, no `Events:` line, and columns that cannot be trusted."""
    lines = (
        f"{at / 1000} {kind} 9 9 ({x * 16} {y * 16})\nnumber3 4 2" for kind, at, x, y in events
    )
    heading = f"{keys}\nHEIGHT: 3\nWidth: 3\nTime: 2.25\nBoard:\n00*\n000\n00*\n0.00 start\n"
    return (heading + "\n".join(lines)).encode()


WRITERS = [avf, rmv, evf3, evf4, rawvf]
