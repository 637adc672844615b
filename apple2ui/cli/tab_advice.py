"""This module warns a player in a browser, once, of two ways in which their records can go missing.

The browser may clear them, and a page on the home screen may have records apart from Safari's.
"""

from functools import partial

from apple2ui.hosts.browser.border import Reminder
from apple2ui.hosts.browser.page import WebPage
from apple2ui.play.context import Context
from apple2ui.records import days, results
from apple2ui.settings import Setting, Toggle

_TOLD_OF_CLEARING = Setting("browser.told_of_clearing", Toggle.OFF, list(Toggle))
_TOLD_OF_HOME_SCREEN = Setting("browser.told_of_home_screen", Toggle.OFF, list(Toggle))
_MAY_BE_CLEARED = "Your streak is kept in this browser, which may clear it."
_ANY_HOME_SCREEN = "To keep it, add this page to your home screen, or save a copy now and then."
_HOME_SCREEN_APART = (
    "To keep it, save a copy. Then add this page to your home screen, and open the copy there."
)
_ONLY_A_COPY = "To keep it, save a copy now and then."
_BEGINS_EMPTY = (
    "On the home screen, Minefield has records of its own. To bring yours from Safari,"
    " choose Save a copy in the Records there, and then open that file here."
)


def advice_on_keeping(context: Context, page: WebPage) -> Reminder | None:
    """Find the advice that is due now, if any. It stays due until it is noted as told."""
    settings, database = context.settings, context.database
    is_apart = page.is_on_home_screen and page.home_screen_is_apart
    may_begin_empty = is_apart and not settings[_TOLD_OF_HOME_SCREEN]
    if may_begin_empty and not results.finished(database, 1, context.player):
        note = partial(settings.change, _TOLD_OF_HOME_SCREEN, Toggle.ON)
        return Reminder(_BEGINS_EMPTY, note, {"Open a file": page.choose_files})
    if settings[_TOLD_OF_CLEARING]:
        return None
    if not days.streaks(days.first_tries(database, context.player), context.today).present:
        return None
    words = f"{_MAY_BE_CLEARED} {_how_to_keep(page)}"
    note = partial(settings.change, _TOLD_OF_CLEARING, Toggle.ON)
    return Reminder(words, note, {"Save a copy": partial(_save_a_copy, context)})


def _how_to_keep(page: WebPage) -> str:
    if page.is_on_home_screen:
        return _ONLY_A_COPY
    return _HOME_SCREEN_APART if page.home_screen_is_apart else _ANY_HOME_SCREEN


def _save_a_copy(context: Context) -> None:
    from apple2ui.system.carrying import take_a_copy  # imported late, for a quick start

    take_a_copy(context)
