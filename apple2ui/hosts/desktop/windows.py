"""Makes the launcher for Windows."""

import os
import subprocess
from pathlib import Path

from apple2ui.errors import MinefieldError
from apple2ui.files import replacing
from apple2ui.hosts.desktop import NAME
from apple2ui.hosts.desktop.icon import picture
from apple2ui.hosts.desktop.launcher import ARGUMENTS, Installation, Launcher
from apple2ui.hosts.desktop.shell_link import save_link

_SIZES = (256, 128, 64, 32, 16)


class StartMenuShortcut(Launcher):
    """Writes a shortcut in the Start Menu, and the icon file that it uses."""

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
        for path in (self._entry, self._icon):
            _bring_out_of_package(path)


def _bring_out_of_package(path: Path) -> None:
    """Move a file to where it was meant to go, if the Store's Python has kept it to itself.

    Windows diverts that Python's new files to its own `LocalCache`, but not another program's.
    """
    written = path.resolve()
    if "LocalCache" in written.parts and "LocalCache" not in path.parts:
        move = ["robocopy", str(written.parent), str(path.parent), path.name, "/MOV", "/R:0"]
        subprocess.run(move, capture_output=True)
        if path.resolve() == written:
            raise MinefieldError(
                f"the Store's Python keeps its files from the Start menu; "
                f"move {written} to {path.parent}"
            )
