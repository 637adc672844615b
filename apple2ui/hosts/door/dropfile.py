"""Reads the drop file, in which a BBS tells a door who is calling.

DOOR.SYS can hold the caller's password, so no message here ever quotes a line.
"""

import re
from pathlib import Path
from typing import NamedTuple

from apple2ui.errors import InputError
from apple2ui.text import require_text

_LARGEST = 16_384
_DORINFO = re.compile(r"DORINFO([0-9]*|[A-Z])\.DEF")
_NAMES = "DOOR32.SYS, DOOR.SYS or DORINFOx.DEF"
_TELNET = 2
_HIGHEST_STANDARD_STREAM = 2


class Caller(NamedTuple):
    """Says who is calling, and on what line."""

    name: str
    minutes: int
    ansi: bool
    real_name: str | None = None
    user_number: int | None = None
    node: int | None = None
    socket: int | None = None


def read_caller(place: Path) -> Caller:
    """Find out who is calling, from a drop file or from the folder that holds one."""
    try:
        path = _find(place)
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise InputError(f"cannot read the drop file {place}: {error.strerror}") from None
    try:
        return parse(path.name, data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse(file_name: str, data: bytes) -> Caller:
    if len(data) > _LARGEST:
        raise InputError(f"too large for a drop file; the limit is {_LARGEST} bytes")
    name, lines = file_name.upper(), _Lines(data)
    if name == "DOOR32.SYS":
        return _door32(lines)
    if name == "DOOR.SYS":
        return _door_sys(lines)
    if dorinfo := _DORINFO.fullmatch(name):
        return _dorinfo(lines, dorinfo[1])
    raise InputError(f"a drop file's name gives its format, and must be {_NAMES}")


def _find(place: Path) -> Path:
    """Find the drop file, in any letter case. In a folder, prefer the format that says most."""
    if place.is_file():
        return place
    folder = place if place.is_dir() else place.parent
    files = {path.name.upper(): path for path in sorted(folder.iterdir())}
    if folder != place:
        return files.get(place.name.upper(), place)
    if found := files.get("DOOR32.SYS") or files.get("DOOR.SYS"):
        return found
    candidates = [path for name, path in files.items() if _DORINFO.fullmatch(name)]
    if len(candidates) > 1:
        raise InputError(f"{folder.absolute()} holds several DORINFOx.DEF; name this node's")
    if not candidates:
        raise InputError(
            f"no {_NAMES} in {folder.absolute()}; give its path, or try the door with --local"
        )
    return candidates[0]


class _Lines:
    """Gives a drop file's lines by number, from 1, as the formats do. Blank lines count."""

    def __init__(self, data: bytes) -> None:
        saved_by_an_editor = data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
        text = (
            require_text(data)
            if saved_by_an_editor
            else "".join(map(_decode, data.splitlines(keepends=True)))
        )
        self._lines = re.split(r"\r*\n|\r", text.rstrip("\x1a\r\n"))

    def need(self, count: int) -> None:
        if len(self._lines) < count:
            raise InputError(f"it is cut short: {len(self._lines)} of at least {count} lines")

    def text(self, number: int) -> str:
        return self._lines[number - 1].strip() if number <= len(self._lines) else ""

    def optional_number(self, number: int) -> int | None:
        text = self.text(number)
        return int(text) if re.fullmatch(r"-?[0-9]{1,20}", text) else None

    def number(self, number: int, meaning: str) -> int:
        value = self.optional_number(number)
        if value is None:
            raise InputError(f"line {number} should be a number: {meaning}")
        return value


def _decode(line: bytes) -> str:
    """Decode a line as UTF-8, or failing that as CP437. One file may hold lines of each.

    Trying UTF-8 first is safe, because CP437's accents are almost never valid UTF-8.
    """
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp437")


def _named(name: str, number: int) -> str:
    if not name:
        raise InputError(f"line {number} should be the caller's name, but is blank")
    return name


def _dorinfo(lines: _Lines, suffix: str) -> Caller:
    lines.need(12)
    first, last = lines.text(7), lines.text(8)
    # Most hosts write DORINFO1.DEF on every node, so a 1 says nothing. Letters follow 9.
    node = int(suffix, 10 if suffix.isdigit() else 36) if suffix else 0
    return Caller(
        # ENiGMA writes a name's first word on both lines.
        name=_named(first if first == last else f"{first} {last}".strip(), 7),
        minutes=lines.number(12, "the minutes left"),
        ansi=lines.number(10, "the graphics mode") != 0,
        node=node if node > 1 else None,
    )


def _door_sys(lines: _Lines) -> Caller:
    lines.need(20)
    graphics = lines.text(20).upper()
    if graphics not in ("GR", "NG", "7E"):
        raise InputError("line 20 should be GR, NG or 7E")
    return Caller(
        name=_named(lines.text(36) or lines.text(10), 10),
        minutes=lines.number(19, "the minutes left"),
        ansi=graphics == "GR",
        real_name=lines.text(10),
        user_number=lines.optional_number(26),
        node=lines.optional_number(4),
    )


def _door32(lines: _Lines) -> Caller:
    lines.need(10)
    kind, handle = lines.number(1, "the connection type"), lines.number(2, "the handle")
    time_left = lines.number(9, "the minutes left")
    return Caller(
        name=_named(lines.text(7) or lines.text(6), 7),
        # WWIV writes seconds.
        minutes=time_left // 60 if lines.text(4).upper().startswith("WWIV") else time_left,
        ansi=lines.number(10, "the emulation") != 0,
        real_name=lines.text(6),
        user_number=lines.optional_number(5),
        node=lines.optional_number(11),
        socket=handle if kind == _TELNET and handle > _HIGHEST_STANDARD_STREAM else None,
    )
