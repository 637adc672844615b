"""Reading a binary file that may stop short."""

import struct
from io import BytesIO
from typing import Any


class StrictBytes(BytesIO):
    """Raises `EOFError` at a short read, where a parser might loop for ever or take noughts."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if len(data) < (size or 0):
            raise EOFError
        return data

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.read(struct.calcsize(layout)))

    def number(self, size: int) -> int:
        return int.from_bytes(self.read(size))

    def skip_string(self) -> None:
        while self.read(1) != b"\0":
            pass
