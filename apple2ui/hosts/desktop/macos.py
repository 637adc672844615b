"""Makes the launcher for macOS."""

import os
import platform
import plistlib
import shlex
from pathlib import Path

from apple2ui import __version__
from apple2ui.files import replacing, save
from apple2ui.hosts.desktop import NAME
from apple2ui.hosts.desktop.icon import picture
from apple2ui.hosts.desktop.launcher import ARGUMENTS, Installation, Launcher

_SIZES = (1024, 512, 256, 128, 64, 32)


class AppBundle(Launcher):
    """Writes an application in `~/Applications`, whose program is a shell script."""

    def __init__(self) -> None:
        self._bundle = Path.home() / "Applications" / f"{NAME}.app"
        contents = self._bundle / "Contents"
        script = contents / "MacOS/minefield"
        self._info = contents / "Info.plist"
        self._icon = contents / "Resources/minefield.icns"
        folders = (script.parent, self._icon.parent, contents, self._bundle)
        super().__init__(script, (self._info, self._icon), folders)

    def _write(self, installation: Installation) -> None:
        folder, python = (
            shlex.quote(str(path)) for path in (installation.folder, installation.python)
        )
        script = f"#!/bin/sh\ncd {folder} && exec {python} {ARGUMENTS}\n"
        save(self._entry, os.fsencode(script))
        self._entry.chmod(0o755)
        info = {
            "CFBundleName": NAME,
            "CFBundleIdentifier": "apple2ui.minefield",
            "CFBundlePackageType": "APPL",
            "CFBundleShortVersionString": __version__,
            "CFBundleExecutable": self._entry.name,
            "CFBundleIconFile": self._icon.name,
            "LSApplicationCategoryType": "public.app-category.puzzle-games",
            # A script names no processor, so macOS might run it, and Python, under Rosetta.
            "LSArchitecturePriority": [platform.machine()],
            "NSHighResolutionCapable": True,
        }
        save(self._info, plistlib.dumps(info))
        largest, *others = map(picture, _SIZES)
        with replacing(self._icon) as file:
            largest.save(file, "ICNS", append_images=others)
        # The Finder reads a bundle again only when the folder itself has changed.
        os.utime(self._bundle)

    def _is_foreign(self) -> bool:
        """Count a bundle as another program's too if it has an `Info.plist` but not our script."""
        return super()._is_foreign() or (self._info.exists() and not self._entry.exists())
