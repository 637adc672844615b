"""The launcher for Windows."""

import os
from pathlib import Path

from apple2ui.files import replacing
from apple2ui.hosts.desktop import NAME
from apple2ui.hosts.desktop.icon import picture
from apple2ui.hosts.desktop.launcher import ARGUMENTS, Installation, Launcher
from apple2ui.hosts.desktop.shell_link import save_link

_SIZES = (256, 128, 64, 32, 16)


class StartMenuShortcut(Launcher):
    """A shortcut in the Start Menu, and the icon file to which it points."""

    def __init__(self) -> None:
        data = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming").absolute()
        self._icon = data / "minefield/minefield.ico"
        link = data / "Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"
        super().__init__(link, [self._icon], [self._icon.parent])

    def _write(self, installation: Installation) -> None:
        # pythonw opens no console beside the window.
        pythonw = installation.python.with_name("pythonw.exe")
        target = pythonw if pythonw.exists() else installation.python
        save_link(self._entry, target, ARGUMENTS, installation.folder, self._icon)
        pictures = [picture(size) for size in _SIZES]
        largest, *others = pictures
        with replacing(self._icon) as file:
            largest.save(file, "ICO", sizes=[each.size for each in pictures], append_images=others)
