"""Describes the shape of a field, and does the arithmetic on sets of its squares.

`Squares` is a set of squares, kept as an int with one bit for each. So `|`, `&` and `& ~` are
union, intersection and difference. One square is often passed as a set of one; `Square` is its
column and row. The bits are in reading order. All the shifts that find neighbours are in this file.
"""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

Squares = int

# Spare columns after each row, so that a shift of two squares cannot wrap into the next row.
_PADDING = 2
_DIGIT_TO_MASK = bytes.maketrans(b"01", b"\x00\xff")


class Square(NamedTuple):
    """Locates a square by its column and row, counted from 0 at the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.column + 1}"

    def moved(self, across: int, down: int) -> "Square":
        return Square(self.column + across, self.row + down)

    def distance(self, other: "Square") -> int:
        """Return how far away another square is, in a chess king's moves."""
        return max(abs(self.column - other.column), abs(self.row - other.row))


TOP_LEFT = Square(0, 0)


class Counts(NamedTuple):
    """Stores a number from 0 to 8 for every square, as one set for each binary digit."""

    ones: Squares = 0
    twos: Squares = 0
    fours: Squares = 0
    eights: Squares = 0

    def at(self, square: Squares) -> int:
        ones, twos, fours, eights = self
        low = (1 if ones & square else 0) + (2 if twos & square else 0)
        return low + (4 if fours & square else 0) + (8 if eights & square else 0)

    def differences(self, other: "Counts") -> Squares:
        """Find the squares whose number here differs from their number in `other`."""
        low = (self.ones ^ other.ones) | (self.twos ^ other.twos)
        return low | (self.fours ^ other.fours) | (self.eights ^ other.eights)

    def within(self, squares: Squares) -> "Counts":
        return Counts(*(digit & squares for digit in self))

    def including(self, squares: Squares, number: int) -> "Counts":
        """Return these counts with `number` put on some squares, which must have been 0."""
        digits = zip(self, (1, 2, 4, 8), strict=True)
        return Counts(*(digit | squares if number & worth else digit for digit, worth in digits))


def each(squares: Squares) -> Iterator[Squares]:
    """Yield the members in reading order, each as a set of one."""
    while squares:
        square = squares & -squares
        yield square
        squares ^= square


def first(squares: Squares) -> Squares:
    """Return the first member in reading order. An int and its negative share only that bit."""
    return squares & -squares


def nth(squares: Squares, index: int) -> Squares:
    """Find the member at that index in reading order, by a binary search."""
    low, high = 0, squares.bit_length()
    members_after = squares.bit_count() - index
    while high - low > 1:
        middle = (low + high) // 2
        if (squares >> middle).bit_count() >= members_after:
            low = middle
        else:
            high = middle
    return 1 << low


class Grid:
    """Says which squares a field has: a whole rectangle, or any part of one."""

    __slots__ = ("_stride", "height", "squares", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._stride = width + _PADDING
        self.squares: Squares = int(("0" * _PADDING + "1" * width) * height, 2)

    @classmethod
    def drawn(cls, rows: list[str], symbols: str) -> Self:
        """Make a grid of the places where a picture has one of the symbols."""
        grid = cls(max(map(len, rows)), len(rows))
        grid.squares = grid.find(rows, symbols)
        return grid

    def __contains__(self, square: Square) -> bool:
        return bool(self.only(square))

    @property
    def area(self) -> int:
        return self.squares.bit_count()

    @property
    def centre(self) -> Square:
        return Square(self.width // 2, self.height // 2)

    @property
    def fingerprint(self) -> str:
        """Return a short name for the outline, the same for any grids with the same squares."""
        outline = "\n".join(self.picture([(self.squares, "#")]))
        return f"{zlib.crc32(outline.encode()):08x}"

    def only(self, square: Square) -> Squares:
        """Return the set of that one square, or an empty set if it is off the field."""
        column, row = square
        if 0 <= column < self.width and 0 <= row < self.height:
            return (1 << (row * self._stride + column)) & self.squares
        return 0

    def square(self, squares: Squares) -> Square:
        """Return the column and row of the first member."""
        row, column = divmod(first(squares).bit_length() - 1, self._stride)
        return Square(column, row)

    def members(self, squares: Squares) -> Iterator[Square]:
        return map(self.square, each(squares))

    def nearest(self, squares: Squares, to: Square) -> Square:
        return to if self.only(to) & squares else min(self.members(squares), key=to.distance)

    def box(self, columns: range, rows: range) -> Squares:
        """Return the squares in a rectangle, which may overhang the field."""
        left, right = max(columns.start, 0), min(columns.stop, self.width)
        line = (1 << right) - (1 << left)
        return sum(line << (row * self._stride) for row in rows if row >= 0) & self.squares

    def shift(self, squares: Squares, across: int, down: int) -> Squares:
        """Move every member the same way. `across` may be at most two columns."""
        distance = down * self._stride + across
        return (squares << distance if distance >= 0 else squares >> -distance) & self.squares

    def around(self, squares: Squares) -> Squares:
        """Return the members together with all their neighbours."""
        row = squares | squares << 1 | squares >> 1
        return (row | row << self._stride | row >> self._stride) & self.squares

    def left_behind(self, squares: Squares, across: int, down: int) -> Squares:
        """Find what a member touches now, but would not if it moved by up to two squares."""
        stride = self._stride
        behind = 0
        for steps, along, sideways in ((across, 1, stride), (down, stride, 1)):
            if steps:
                line = squares | squares << sideways | squares >> sideways
                behind |= line >> along if steps > 0 else line << along
                if abs(steps) == 2:
                    behind |= line
        return behind & self.squares

    def flood(self, start: Squares, through: Squares) -> Squares:
        """Return `start`, and every square of `through` that is joined to it."""
        reached = start
        while (further := reached | (self.around(reached) & through)) != reached:
            reached = further
        return reached

    def count_neighbours(self, squares: Squares) -> Counts:
        """Count, for every square at once, how many of its neighbours are members."""
        stride = self._stride
        ones = twos = fours = eights = 0
        for distance in (1, stride - 1, stride, stride + 1):
            for carry in (squares << distance, squares >> distance):
                ones, carry = ones ^ carry, ones & carry
                twos, carry = twos ^ carry, twos & carry
                fours, carry = fours ^ carry, fours & carry
                eights |= carry
        return Counts(ones, twos, fours, eights)

    def find(self, rows: list[str], symbols: str) -> Squares:
        """Find the squares where a picture of the field has one of the symbols."""
        digits = "".join(
            "1" if symbol in symbols else "0"
            for row in rows
            for symbol in row.ljust(self._stride, "\0")
        )
        return int(digits[::-1], 2)

    def picture(
        self, layers: Iterable[tuple[Squares, str]], numbers: Counts | None = None
    ) -> list[str]:
        """Draw each square as its number, painted over by each layer. Holes are spaces."""
        size = self._stride * self.height

        def paint(squares: Squares, code: int) -> int:
            """Give each member a byte of `code`, so that a layer goes on in one operation."""
            mask = f"{squares:b}".encode().translate(_DIGIT_TO_MASK)
            return int.from_bytes(mask) & int.from_bytes(bytes([code]) * size)

        canvas = int.from_bytes(b"0" * size)
        for place, digit in enumerate(numbers or ()):
            canvas |= paint(digit & self.squares, 1 << place)
        everywhere = (1 << size) - 1
        holes = everywhere & ~self.squares
        for squares, symbol in (*layers, (holes, " ")):
            if squares:
                canvas = (canvas & ~paint(squares, 0xFF)) | paint(squares, ord(symbol))
        text = canvas.to_bytes(size, "little").decode()
        return [text[start : start + self.width] for start in range(0, size, self._stride)]
