"""Works out, from a screen's commands, the buttons that a finger needs beside its text page."""

from functools import partial

from apple2ui.machine.keys import SHORTCUTS, Key, Signal
from apple2ui.machine.touch import ThumbKey, ThumbKeys
from apple2ui.ui.commands import ANY_KEY, MENU, REDRAW, Command, name_of
from apple2ui.ui.screen import Screen

_MAIN_KEYS = (Key.SPACE, Key.RETURN)
_MOST_OTHERS = 3  # the menu has the rest


def thumb_keys_of(screen: Screen) -> ThumbKeys:
    """Choose the buttons to show beside a screen's text page.

    The right thumb gets the screen's chief button, SPACE and RETURN. A few other commands go in a
    row that ends with ESC and the menu.
    """
    machine, commands = screen.machine, screen.commands()
    main_commands = [*filter(screen.word_for, map(screen.command_for_key, _MAIN_KEYS))]
    escape = [*filter(screen.word_for, [screen.command_for_key(Key.ESC)])]
    buttons = screen.thumb_buttons()
    main = [*buttons[:1], *(_key_for(screen, command) for command in main_commands)]
    if ANY_KEY in commands and not main:
        main.append(ThumbKey("Go on", partial(machine.press, Key.SPACE)))
    pad = screen.thumb_pad()
    others = [*buttons[1:]] + [
        _key_for(screen, command)
        for command in commands
        if screen.word_for(command)
        and command.keys
        and screen.command_for_key(screen.keys_of(command)[0]) is command
        and command not in (*main_commands, *escape, REDRAW)
        and not (pad and {Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN} & {*command.keys})
    ]
    others = others[: _MOST_OTHERS - len(escape)] + [_key_for(screen, key) for key in escape]
    menu = [ThumbKey(MENU.word, partial(machine.signal, Signal.MENU))] * screen.has_menu
    if screen.needs_keyboard or screen.reads_a_name:  # the phone's keyboard takes the room
        # Any touch brings that keyboard up, but a newcomer needs to be told where to begin.
        typing = [
            ThumbKey("Type", lambda: None),
            ThumbKey("Enter", partial(machine.press, Key.RETURN), "RETURN"),
        ]
        return ThumbKeys(others=[*typing, *(_key_for(screen, key) for key in escape), *menu])
    return ThumbKeys(pad, main, [*others, *menu])


def _key_for(screen: Screen, command: Command) -> ThumbKey:
    key, machine = screen.keys_of(command)[0], screen.machine
    word = screen.word_for(command).capitalize()
    if key in SHORTCUTS:
        return ThumbKey(word, partial(machine.signal, SHORTCUTS[key]))
    return ThumbKey(word, partial(machine.press, key), name_of(key))
