"""Makes the field of the day from its date alone. Any change here would change every day's."""

from collections.abc import Generator
from datetime import date, timedelta
from functools import cache
from itertools import count

from apple2ui.engine.dice import Dice
from apple2ui.engine.field import Field, Guarantee, Origin
from apple2ui.engine.grid import Grid
from apple2ui.engine.layout import Layout
from apple2ui.engine.slices import finish
from apple2ui.engine.solver import generation

_WEEK = (
    ("Monday", 9, 9, 10, Guarantee.EASY),
    ("Tuesday", 12, 12, 22, Guarantee.EASY),
    ("Wednesday", 16, 14, 36, Guarantee.MEDIUM),
    ("Thursday", 20, 15, 52, Guarantee.MEDIUM),
    ("Friday", 24, 16, 70, Guarantee.MEDIUM),
    ("Saturday", 27, 16, 84, Guarantee.HARD),
    ("Sunday", 30, 16, 99, Guarantee.HARD),
)
_SEEDS_A_DAY = 1000
_DAYS_KNOWN = range(-6, 3)  # a friend's calendar can be two days ahead of ours


def field_of(day: date) -> Field:
    """Describe that day's field, with its mines still to be laid."""
    name, width, height, mine_count, grade = _WEEK[day.weekday()]
    return Field(Origin.DAILY, name, Grid(width, height), mine_count, guarantee=grade, day=day)


def lay(day: date) -> Generator[float, None, Field]:
    """Lay that day's mines and choose its start. If a search gives up, try the next seed."""
    field = field_of(day)
    seeds = count(day.toordinal() * _SEEDS_A_DAY)
    while not field.layout:
        dice = Dice(next(seeds))
        start = field.grid.square(dice.one_of(field.grid.squares))
        field = field._replace(layout=(yield from generation.lay(field, start, dice)))
    return field


def day_of(layout: Layout, today: date, claimed: date | None = None) -> date | None:
    """Find the day that has those mines. Try only the day claimed, or else the days near today."""

    nearby_days = (today + timedelta(ahead) for ahead in _DAYS_KNOWN)
    size = Field.given(layout).category[:3]
    for day in [claimed] if claimed else nearby_days:
        if field_of(day).category[:3] == size and _fingerprint_of(day) == layout.fingerprint:
            return day
    return None


@cache
def _fingerprint_of(day: date) -> str:
    layout = finish(lay(day)).layout
    assert layout
    return layout.fingerprint
