"""`minefield install` adds Minefield to the desktop's menu, or removes it."""

import sys
from argparse import Namespace
from pathlib import Path

import apple2ui
from apple2ui.errors import MinefieldError
from apple2ui.hosts.desktop.launcher import Installation, Launcher
from apple2ui.hosts.desktop.linux import DesktopEntry
from apple2ui.hosts.desktop.macos import AppBundle
from apple2ui.hosts.desktop.windows import StartMenuShortcut


def run(options: Namespace, platform: str = sys.platform) -> None:
    launcher = _launcher(platform)
    if options.remove:
        lines = [f"Removed {file}" for file in launcher.remove()]
    else:
        # Not resolved: a virtual environment's Python is a link to one that lacks our packages.
        installation = Installation(Path(sys.executable), Path(apple2ui.__file__).parents[1])
        lines = [f"Added {file}" for file in launcher.add(installation)]
    print("\n".join(lines) or "There is no launcher of ours to remove.")


def _launcher(platform: str) -> Launcher:
    try:
        if platform == "win32":
            return StartMenuShortcut()
        return AppBundle() if platform == "darwin" else DesktopEntry()
    except RuntimeError:
        raise MinefieldError("cannot find your home folder; set HOME or USERPROFILE") from None
