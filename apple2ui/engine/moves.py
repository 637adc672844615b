"""Defines what a player can do, and keeps the list of what was done."""

import struct
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from apple2ui.engine.grid import Square


class Action(StrEnum):
    """Names a kind of move. The values are stored in the records."""

    REVEAL = "r"
    MARK = "m"
    QUERY = "q"
    CHORD = "c"
    STEP = "s"
    UNDO = "u"
    HINT = "h"
    MISS = "x"  # a click that slid off the field or was cancelled, which still counts as one


class Move(NamedTuple):
    """Records an action on a square, and the game's clock when it was made."""

    action: Action
    square: Square
    seconds: float = 0.0


class MoveList:
    """Packs moves into a few bytes each, so that a key left held down costs little memory."""

    _PACKING = struct.Struct("<cBBd")

    def __init__(self) -> None:
        self._packed = bytearray()

    def __len__(self) -> int:
        return len(self._packed) // self._PACKING.size

    def __iter__(self) -> Iterator[Move]:
        return self.since(0)

    def since(self, index: int) -> Iterator[Move]:
        tail = self._packed[index * self._PACKING.size :]
        for action, column, row, seconds in self._PACKING.iter_unpack(tail):
            yield Move(Action(action.decode()), Square(column, row), seconds)

    def append(self, move: Move) -> None:
        self._packed += self._PACKING.pack(move.action.encode(), *move.square, move.seconds)
