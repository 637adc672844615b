"""This module makes the rows of a form that choose the player and the help that they get."""

from functools import partial

from apple2ui.play.context import Context
from apple2ui.play.naming import become
from apple2ui.play.screens.players import PlayerList, names_to_play_as
from apple2ui.play.settings import FIRST_MOVE, GRADE, NO_GUESS, PLAYER, guarantee_asked
from apple2ui.settings import Settings, Toggle
from apple2ui.ui.choosers import Choice, control_for
from apple2ui.ui.control import Control


def rule_controls(context: Context) -> list[Control]:
    """Make the controls for no-guess, the grade, the first move and the player."""
    settings = context.settings
    no_guess = Choice(
        NO_GUESS.label,
        NO_GUESS.values,
        lambda: Toggle.ON if guarantee_asked(settings) else Toggle.OFF,
        partial(_set_no_guess, settings),
        NO_GUESS.spell,
    )
    no_guess.about = NO_GUESS.about
    others = (control_for(settings, GRADE), control_for(settings, FIRST_MOVE))
    return [no_guess, *others, _PlayerChoice(context)]


class _PlayerChoice(Choice[str]):
    """Left and right go through the players, and RETURN lists them."""

    about = PLAYER.about

    def __init__(self, context: Context) -> None:
        super().__init__(PLAYER.label, (), lambda: context.player, partial(become, context), str)
        self._context = context

    def adjust(self, step: int) -> bool:
        players = names_to_play_as(self._context)
        become(self._context, players[(players.index(self._context.player) + step) % len(players)])
        return True

    def press(self) -> None:
        self._context.stack.push(PlayerList(self._context))


def _set_no_guess(settings: Settings, value: Toggle) -> None:
    settings.change(NO_GUESS, value)
    if not value:
        settings.change(GRADE, GRADE.default)  # or the grade would keep it on
