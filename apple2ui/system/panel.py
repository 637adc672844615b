"""F1 opens this panel of help, keys and settings, which is modelled on the IIgs's control panel."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any

from apple2ui.machine.colors import Color
from apple2ui.machine.keys import SHORTCUTS, Box, Key
from apple2ui.machine.speaker import Sound
from apple2ui.machine.switches import HOLD_TIME, SWITCHES, VOLUME, WIDE
from apple2ui.play.app import launch
from apple2ui.play.bindings import BINDINGS, clash
from apple2ui.play.context import Context
from apple2ui.play.screens.controls import LEARN
from apple2ui.play.screens.rules import rule_controls
from apple2ui.play.settings import CLOCK, COACH, SQUARES, SWAPPED_BUTTONS
from apple2ui.settings import Setting, Settings
from apple2ui.system.menus import named_commands, obey_beneath
from apple2ui.ui.buttons import Item, Tabs
from apple2ui.ui.canvas import Align, Canvas
from apple2ui.ui.choosers import control_for
from apple2ui.ui.commands import BACK, NEXT_TAB, Command, Commands, name_of
from apple2ui.ui.control import Control
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Columns, Part, Space, Stack
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Line, prose
from apple2ui.ui.wording import guide_for

_GUIDE, _GAME, _MACHINE, _CONTROLS, _KEYS = "Guide", "Game", "Machine", "Controls", "Keys"
_STORY = "Story"
_SHORTCUTS = {"F1": "This help", "F3": "The disk: more games", "F4": "The last game"}
_NARROWEST_SETTING = 380  # dots
_DEFAULTS = Command("D")
_COMFORTS: tuple[Setting[Any], ...] = (SWAPPED_BUTTONS, CLOCK, SQUARES)
_COMFORTS_OF_A_FINGER: tuple[Setting[Any], ...] = (HOLD_TIME, CLOCK)


class _KeyChoice(Control):
    """This row changes one of the player's keys: after RETURN, it takes the next key pressed."""

    def __init__(self, settings: Settings, setting: Setting[str]) -> None:
        self.label = setting.label
        self._settings, self._setting = settings, setting
        self.reset()

    def show(self, canvas: Canvas, box: Box) -> None:
        key = "..." if self.typing else name_of(self._settings[self._setting])
        canvas.write(self.show_label(canvas, box), key, Align.RIGHT)

    def press(self) -> None:
        self.typing, self.about = True, f"Press the key for {self.label}, or ESC"

    def reset(self) -> None:
        self.typing, self.about = False, "RETURN changes this key"

    def type(self, key: str) -> None:
        self.reset()
        if key != Key.ESC:
            if refusal := clash(self._settings, self._setting, key.upper()):
                self.about = refusal
            else:
                self._settings.change(self._setting, key.upper())


class ControlPanel(Form):
    """The panel has a row of tabs, and under it a page of words, of settings or of keys."""

    closes_on_escape = wraps = paints = True
    has_menu = False

    def __init__(self, context: Context) -> None:
        self._context = context
        self._settings = settings = context.settings
        self._volume = settings[VOLUME]
        self._switches = [one for one in SWITCHES if one not in context.machine.missing_switches]
        self._pages: dict[str, list[Control]] = {
            _GUIDE: [],
            _GAME: [*rule_controls(context), control_for(settings, COACH)],
            **(self._for_a_finger() if context.machine.is_touched else self._for_keys()),
        }
        program = context.catalog.get(context.stack.app.name) if context.stack.app else None
        self._story = program.story if program else ""
        if self._story:
            self._pages[_STORY] = []
        self._tabs = Tabs(list(self._pages), self._turn_to)
        super().__init__(context.stack, self._tabs)

    @property
    def reads_a_name(self) -> bool:
        return False

    def parts(self) -> Sequence[Part]:
        page, controls = self._tabs.name, self.controls[1:]
        top: list[Part] = [Heading("Help"), self._tabs]
        keys = Keys(NEXT_TAB, LEARN, BACK)
        if page == _GUIDE:
            guides = (screen.guide for screen in reversed(self.stack.screens))
            guide = guide_for(self.machine, next(filter(None, guides), ""))
            return [*top, prose(guide), Space(), keys]
        if page == _STORY:
            return [*top, prose(self._story), Space(), keys]
        if page == _KEYS:
            return [*top, *controls, keys]
        about = self.selected.about
        if key_count := sum(isinstance(control, _KeyChoice) for control in controls):
            about, split, least = about or "These are for Minefield II", key_count, 0
        else:
            split, least = ceil(len(controls) / 2), _NARROWEST_SETTING
        halves = (Stack(*half, may_touch=True) for half in (controls[:split], controls[split:]))
        body = Columns(*halves, least=least, may_touch=True)
        return [*top, body, Space(), Line(about, align=Align.CENTRE, color=Color.GREY), keys]

    def commands(self) -> Commands:
        if self.selected.typing:
            return {BACK: self.selected.reset}
        return {**super().commands(), LEARN: self._learn, NEXT_TAB: self._tabs.press}

    def scroll(self, notches: int) -> None:
        if self._tabs.name == _KEYS:
            self.select(1)
        super().scroll(notches)

    def wake_at(self) -> float | None:
        return None if self._settings[VOLUME] == self._volume else self.machine.now

    def tick(self) -> None:
        """Let a new volume be heard."""
        if self._settings[VOLUME] != self._volume:
            self._volume = self._settings[VOLUME]
            self.machine.play(Sound.BELL)

    def _for_keys(self) -> dict[str, list[Control]]:
        settings = self._settings
        return {
            _MACHINE: [control_for(settings, switch) for switch in self._switches],
            _CONTROLS: [
                *(_KeyChoice(settings, setting) for setting in BINDINGS.values()),
                *(control_for(settings, setting) for setting in _COMFORTS),
                Item(_DEFAULTS, "Defaults", self._restore_defaults, "Put all of these back"),
            ],
            _KEYS: [self._every_key()],
        }

    def _for_a_finger(self) -> dict[str, list[Control]]:
        """Make the pages for a touch screen, which needs no keys and no `WIDE` switch."""
        settings = self._settings
        return {
            _MACHINE: [control_for(settings, one) for one in self._switches if one is not WIDE],
            _CONTROLS: [control_for(settings, setting) for setting in _COMFORTS_OF_A_FINGER],
        }

    def _every_key(self) -> Listing:
        """List the keys of the screen beneath, then the machine's. Choosing one presses it."""
        over, machine = self._context.stack.top, self._context.machine
        screen, named = named_commands(over)
        commands = [command for command in named if command.keys]
        actions: list[Callable[[], None]] = [
            *(partial(obey_beneath, self, over, screen, command) for command in commands),
            *(partial(machine.signal, SHORTCUTS[key]) for key in _SHORTCUTS),
        ]
        own = [(name_of(screen.keys_of(c)[0]), screen.word_for(c).capitalize()) for c in commands]
        entries = [Entry(key) for key in (*own, *_SHORTCUTS.items(), *machine.host_keys)]
        return Listing.of(entries, lambda at: at < len(actions) and actions[at](), name_column=1)

    def _restore_defaults(self) -> None:
        for setting in (*BINDINGS.values(), *_COMFORTS):
            if self._settings[setting] != setting.default:
                self._settings.change(setting, setting.default)

    def _learn(self) -> None:
        """Close the panel and launch the course, unless the course is in front already."""
        self.close()
        if self._context.teacher not in (app.name for app in self.stack.apps[-1:]):
            launch(self._context, self._context.teacher)

    def _turn_to(self, page: int) -> None:
        self.select(0)
        self.offer(self._tabs, *self._pages[self._tabs.name])
