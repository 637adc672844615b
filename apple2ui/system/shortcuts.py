"""This module sets up the keys that work in every program, such as F1, F3 and F4.

Each screen that they open is imported only when it is wanted.
"""

from functools import partial

from apple2ui.machine.keys import Signal
from apple2ui.machine.program import Brought
from apple2ui.play.context import Context


def add_shortcuts(context: Context) -> None:
    """Make the shortcuts work. The BBS door omits this, so a caller reaches only the game."""
    context.router.shortcuts = {
        Signal.PANEL: partial(_toggle_panel, context),
        Signal.DISK: partial(_toggle_disk, context),
        Signal.LAST_GAME: partial(_toggle_last_game, context),
        Signal.MENU: partial(_toggle_menu, context),
    }
    context.router.open_brought = partial(_open_brought, context)


def _open_brought(context: Context, brought: Brought) -> None:
    from apple2ui.system.paste_and_drop import open_brought

    open_brought(context, brought)


def _toggle_panel(context: Context) -> None:
    from apple2ui.system.panel import ControlPanel

    if not _close(context, ControlPanel):
        context.stack.push(ControlPanel(context))


def _toggle_disk(context: Context) -> None:
    from apple2ui.system.disk import Disk
    from apple2ui.system.panel import ControlPanel

    _close(context, ControlPanel)
    front = context.stack.app
    if isinstance(front, Disk):
        front.show_again()
    else:
        context.stack.launch(Disk(context, behind=front))


def _toggle_last_game(context: Context) -> None:
    from apple2ui.system.history.summary import LastGame
    from apple2ui.system.panel import ControlPanel
    from apple2ui.system.spoilers import show_mines

    _close(context, ControlPanel)
    if _close(context, LastGame):
        return
    if saved := context.last_game():
        show_mines(context, saved, partial(LastGame, context, saved))
    else:
        context.stack.push(LastGame(context, None))


def _toggle_menu(context: Context) -> None:
    from apple2ui.system.menus import FingerMenu, Menu, PadMenu

    machine = context.machine
    if not _close(context, Menu):
        menu = FingerMenu if machine.is_touched and not machine.is_pad_in_hand else PadMenu
        context.stack.push(menu(context.stack.top))


def _close(context: Context, kind: type) -> bool:
    """Close the front program's screen of that kind, and say whether it had one."""
    for screen in context.stack.front_screens:
        if isinstance(screen, kind):
            screen.close()
            return True
    return False
