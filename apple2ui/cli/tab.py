"""This is the entry point in a browser. It does for a tab what `main` does for a process."""

import re
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from apple2ui.cli.tab_advice import advice_on_keeping
from apple2ui.cli.wiring import open_context
from apple2ui.games import FRONT_DOOR
from apple2ui.hosts.browser.folders import DOWNLOADS, Folders
from apple2ui.hosts.browser.host import BrowserHost
from apple2ui.hosts.browser.page import WebPage
from apple2ui.play.app import launch
from apple2ui.records.file.database import FILE_NAME
from apple2ui.records.hand import LOGS
from apple2ui.system.returning import go_back_to, latest_waiting
from apple2ui.system.shortcuts import add_shortcuts

NEEDED_BY_A_MOVE = (
    "apple2ui.engine.solver.generation",
    "apple2ui.engine.solver.review",
    "apple2ui.play.explaining",
    "apple2ui.records.file.restore",
    "filelock",
)
"""These modules are loaded after the title screen, so that no move has to wait for them."""
_SECONDS_TO_READ = 5
_ANCHOR = re.compile(r"(?!daily$)[a-z][\w-]*", re.IGNORECASE)


class Tab:
    """A tab runs one emulated machine on a web page.

    `site/events.d.ts` declares what the page may call. The page puts each event between
    `begin_event` and `end_event`.
    """

    def __init__(self, page: WebPage, folder: str, address: str, *old_tabs: str) -> None:
        """Start the machine, with its records in `folder`.

        `old_tabs` are folders from version 1 of the storage, with the latest first. Their records
        are merged in.
        """
        self._page, self._folder, self._address = page, Path(folder), address
        self._folders = Folders(page, self._folder, (FILE_NAME, LOGS))
        self.has_taken_in_old_tabs = False
        if old_tabs:
            from apple2ui.records.tabs import take_in_tabs  # only one visit needs it

            self.has_taken_in_old_tabs = take_in_tabs(self._folder, [*map(Path, old_tabs)])
        self._switch_on()
        if old_tabs and not self.has_taken_in_old_tabs:
            self.host.notify("Some records of an earlier visit could not be read, and are kept")
        self._preparations = self._prepare()
        self._advised_at = 0.0
        self._advised_over: object = None
        """Advice was last given over this screen, and is taken down when the screen changes."""

    def begin_event(self) -> None:
        self.host.advance()

    def end_event(self) -> None:
        """Show and store whatever has come of the event."""
        if not self._context.machine.running:  # a page cannot quit, so it starts afresh
            width, height, pixel_ratio, is_touched = self.host.viewport
            self._context.close()
            self._switch_on()
            self.host.use_finger(is_touched)
            self.host.resize(width, height, pixel_ratio)
        self.host.advance()
        if self.host.border.advice and self._context.stack.top is not self._advised_over:
            self._leave_advice()
        if FILE_NAME in self._folders.hand_over_changes():
            self._advise()
        self.host.update()

    def arrive(self, fragment: str, is_reload: bool) -> bool:
        """Open the link in the page's address, or else resume an unfinished game.

        Say whether the link should stay in the address. Only the link to the day ever does, so on
        a reload that one is old, and a game comes first.
        """
        waiting = latest_waiting(self._context)
        if _is_link(fragment) and not (is_reload and waiting and self._is_todays(fragment)):
            stays = self.follow_link(fragment)
        else:
            stays = True
            if waiting:
                self._context.machine.act(partial(go_back_to, self._context, waiting))
        self._advise()
        return stays

    def follow_link(self, fragment: str) -> bool:
        """Open what follows a link's #, and say whether that should stay in the address."""
        if not _is_link(fragment):
            return True
        self._context.machine.bring(f"{self._address}#{fragment}")
        return self._is_todays(fragment)

    def prepare(self) -> bool:
        """Do a little of what a first move would otherwise wait for. Say whether there is more."""
        return next(self._preparations, False)

    def _is_todays(self, fragment: str) -> bool:
        from apple2ui.engine.formats.challenge import is_link_to_today  # only a link needs it

        return is_link_to_today(f"{self._address}#{fragment}")

    def _prepare(self) -> Iterator[bool]:
        for name in NEEDED_BY_A_MOVE:
            import_module(name)
            yield True
        self._context.database.open()

    def _advise(self) -> None:
        """Show any advice that is due on keeping the records, unless some is showing."""
        border = self.host.border
        if not border.advice and (advice := advice_on_keeping(self._context, self._page)):
            border.advice, self._advised_over = advice, self._context.stack.top
            self._advised_at = self._page.now()

    def _leave_advice(self) -> None:
        """Put advice away as its screen goes, unless there has been no time to read it."""
        self._advised_over = self._context.stack.top
        if self._page.now() - self._advised_at >= _SECONDS_TO_READ:
            self.host.border.answer_advice("")

    def _switch_on(self) -> None:
        """Build a new machine and its host, and launch the first program."""
        options = Namespace(command=FRONT_DOOR.name, data_dir=self._folder, settings=())
        self._context = context = open_context(options, self._folder, keeps_backup=False)
        context.machine.live = True
        context.page_address, context.saving_folder = self._address, lambda: DOWNLOADS
        add_shortcuts(context)
        launch(context, FRONT_DOOR.name)
        self.host = BrowserHost(context.machine, self._page)


def _is_link(fragment: str) -> bool:
    """Say whether what follows the # may be one of our links, and not an anchor such as #top."""
    return bool(fragment) and not _ANCHOR.fullmatch(fragment)
