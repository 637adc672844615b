"""The grades of a field that needs no guess."""

from enum import StrEnum


class Grade(StrEnum):
    """The most reasoning that a field ever asks of a player who sees only its numbers."""

    EASY = "easy"
    """One number at a time is always enough, without the mine total."""
    MEDIUM = "medium"
    """At some point it is not, but two numbers together always are."""
    HARD = "hard"
    """At some point a safe square takes three or more numbers, or the mine total."""
