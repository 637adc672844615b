"""Each setting is declared once, for the command line, the records and the control panel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class Toggle(StrEnum):
    """Spells on and off as they are typed and stored. Only `ON` is true."""

    OFF = "off"
    ON = "on"

    def __bool__(self) -> bool:
        return self is Toggle.ON


class Flag(NamedTuple):
    """Describes a command-line option that changes a setting."""

    name: str
    help: str
    sets: object = None
    """The value that the option gives. With None, the value follows the option."""


@dataclass(frozen=True, eq=False)
class Setting(Generic[Value]):
    """Declares something that the player can choose. `Settings` holds its current value."""

    name: str
    """What the records call it."""
    default: Value
    values: Sequence[Value] = ()
    """Every value that it may have. If this is empty, it may be any text."""
    flags: Sequence[Flag] = ()
    label: str = ""
    """What a form calls it."""
    about: str = ""
    """A line for the control panel."""
    spellings: Mapping[Value, str] = field(default_factory=dict)
    """How a form shows the values that need more than a capital letter."""

    def read(self, text: str) -> Value:
        """Turn stored text into a value, or into the default if this version does not know it."""
        options: Sequence[Any] = self.values or [text]
        return next((value for value in options if str(value) == text), self.default)

    def spell(self, value: Value) -> str:
        return self.spellings.get(value, str(value).capitalize())

    def after(self, value: Value, step: int = 1) -> Value:
        """Return the value `step` places after this one, going round from the last to the first."""
        return self.values[(self.values.index(value) + step) % len(self.values)]


class Settings:
    """Holds the values in force: a flag for this run, else what is stored, else the default."""

    def __init__(
        self,
        stored: Mapping[str, str] | None = None,
        store: Callable[[str, str], None] = lambda name, text: None,
    ) -> None:
        self._stored = dict(stored or {})
        self._store = store
        self._values: dict[Setting[Any], Any] = {}
        self._overridden: set[Setting[Any]] = set()

    def __getitem__(self, setting: Setting[Value]) -> Value:
        if setting not in self._values:
            text = self._stored.get(setting.name)
            self._values[setting] = setting.default if text is None else setting.read(str(text))
        value: Value = self._values[setting]
        return value

    def is_overridden(self, setting: Setting[Any]) -> bool:
        return setting in self._overridden

    def is_chosen(self, setting: Setting[Any]) -> bool:
        """Whether the value in force was asked for, and is not merely the default."""
        return setting in self._overridden or setting.name in self._stored

    def override(self, setting: Setting[Value], value: Value) -> None:
        """Set a value for this run only."""
        self._values[setting] = value
        self._overridden.add(setting)

    def change(self, setting: Setting[Value], value: Value) -> None:
        """Set a value for this run and later ones."""
        self._values[setting] = value
        self._overridden.discard(setting)
        self._stored[setting.name] = str(value)
        self._store(setting.name, str(value))
