"""How a program makes itself known to the command line, the disk and the records."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from apple2ui.engine.game import Rules
from apple2ui.play.sizes import Sizes
from apple2ui.settings import Flag, Setting

if TYPE_CHECKING:
    from apple2ui.play.app import GameApp
    from apple2ui.play.context import Context


class CallLimits(NamedTuple):
    """What a BBS allows one caller."""

    seconds: float
    plays: int
    status_bar: bool


class Declaration(NamedTuple):
    """Everything that is known of a game without loading it."""

    name: str
    """Its command, and what the records call it."""
    blurb: str
    app: str
    """Its `GameApp`, as `module:Class`: only a game that is run should pay for its imports."""
    rules: Rules = Rules()
    settings: Sequence[Setting[Any]] = ()
    """Its own, for their flags."""
    board_sizes: Sizes | None = None
    """If `--board` can give it a field, the sizes that fit."""
    own_file: Flag | None = None
    """The argument that gives it a text file, for `GameApp.open_file`."""
    reads: str = ""
    """The kind of document that it opens when one is pasted or dropped."""
    shares_records_with: str = ""
    """Another game, whose best times are also this one's."""
    door: str = ""
    """Its app for a BBS caller, if it has one. That takes the `CallLimits` too."""

    @property
    def record_group(self) -> str:
        return self.shares_records_with or self.name

    def open(self, context: "Context") -> "GameApp":
        return _load(self.app)(context, self)

    def open_door(self, context: "Context", limits: CallLimits) -> "GameApp":
        return _load(self.door)(context, self, limits)


def _load(path: str) -> "Callable[..., GameApp]":
    module, _, name = path.partition(":")
    app: Callable[..., GameApp] = getattr(import_module(module), name)
    return app
