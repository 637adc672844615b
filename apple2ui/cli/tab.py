"""The entry point in a browser: what `main` and `wiring` are to a process, this is to a tab."""

from argparse import Namespace
from pathlib import Path

from apple2ui.cli.wiring import open_context
from apple2ui.engine.slices import finish
from apple2ui.errors import MinefieldError
from apple2ui.games import FRONT_DOOR
from apple2ui.hosts.browser import locks
from apple2ui.hosts.browser.folders import DOWNLOADS, Folders
from apple2ui.hosts.browser.host import BrowserHost
from apple2ui.hosts.browser.page import Page
from apple2ui.play.app import launch
from apple2ui.records.file.database import FILE_NAME
from apple2ui.records.hand import LOGS
from apple2ui.system.shortcuts import add_shortcuts


class Tab:
    """A machine on a page. Each tab has records of its own, to which it adds every other's."""

    def __init__(self, page: Page, folder: str, address: str) -> None:
        self._page, self._folder, self._address = page, Path(folder), address
        self._folders = Folders(page, self._folder, (FILE_NAME, LOGS))
        self._switch_on()

    def send(self, event: str, *details: object) -> object:
        """Give an event to the host, or to this tab, and show what comes of it."""
        self._host.advance()
        answer = getattr(self if hasattr(self, event) else self._host, event)(*details)
        if not self._context.machine.running:  # a page cannot quit, so it starts afresh
            width, height, pixel_ratio, is_touched = self._host.viewport
            self._context.close()
            self._switch_on()
            self._host.use_finger(is_touched)
            self._host.resize(width, height, pixel_ratio)
        self._host.update()
        self._folders.hand_over_changes()
        return answer

    def follow_link(self, fragment: str) -> bool:
        """Open what follows a link's #, and say whether a reload should do so again."""
        from apple2ui.engine.formats.challenge import is_link_to_today

        self._context.machine.bring(link := f"{self._address}#{fragment}")
        return is_link_to_today(link)

    def note_games_elsewhere(self, *logs: str) -> None:
        """Leave alone the games that other open tabs have in hand."""
        locks.held_elsewhere = {Path(log).stem for log in logs}

    def join(self, folder: str) -> bool:
        """Add another tab's records to these, and say whether they all came."""
        from apple2ui.records.importing import Importer

        context, file = self._context, Path(folder, FILE_NAME)
        notify = context.machine.notices.append
        importer = Importer(context.database, notify, program=context.home, now=context.calendar())
        try:
            finish(importer.bring_in([file] if file.exists() else []))
        except MinefieldError:  # ours cannot be written, and the player has been told
            return False
        return not importer.refused

    def _switch_on(self) -> None:
        options = Namespace(command=FRONT_DOOR.name, data_dir=self._folder, settings=())
        self._context = context = open_context(options, self._folder)
        context.machine.live = True
        context.page_address, context.saving_folder = self._address, lambda: DOWNLOADS
        add_shortcuts(context)
        launch(context, FRONT_DOOR.name)
        self._host = BrowserHost(context.machine, self._page)
