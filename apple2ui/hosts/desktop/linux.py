"""Makes the launcher for Linux and the BSDs, as freedesktop.org specifies it."""

import os
import re

from platformdirs.unix import Unix

from apple2ui.errors import MinefieldError
from apple2ui.files import replacing, save
from apple2ui.hosts.desktop import NAME, WM_CLASS
from apple2ui.hosts.desktop.icon import picture
from apple2ui.hosts.desktop.launcher import ARGUMENTS, Installation, Launcher

_ICON = "apple2ui-minefield"  # all programs share one set of icon names
_SIZES = (16, 32, 64, 128, 256)
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


class DesktopEntry(Launcher):
    """Writes a `.desktop` file, and its icons in the default theme."""

    def __init__(self) -> None:
        data = Unix().user_data_path
        self._theme = data / "icons/hicolor"
        self._icons = {size: self._theme / f"{size}x{size}/apps/{_ICON}.png" for size in _SIZES}
        super().__init__(data / "applications/minefield.desktop", list(self._icons.values()))

    def _write(self, installation: Installation) -> None:
        save(self._entry, _entry(installation))
        for size, path in self._icons.items():
            with replacing(path) as file:
                picture(size).save(file, "PNG")
        # A desktop looks for new icons only when the theme's folder is newer than its cache.
        os.utime(self._theme)


def _entry(installation: Installation) -> bytes:
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Comment": "Vintage mine games on an emulated Apple II",
        "Icon": _ICON,
        "Exec": _command(str(installation.python)),
        "TryExec": str(installation.python),  # hides the entry once that Python is gone
        "Path": str(installation.folder),
        "Terminal": "false",
        "Categories": "Game;LogicGame;",
        "Keywords": "minesweeper;mines;retro;",
        "StartupWMClass": WM_CLASS,
    }
    lines = (f"{key}={value.translate(_ESCAPES)}\n" for key, value in keys.items())
    try:
        return "".join(("[Desktop Entry]\n", *lines)).encode()
    except UnicodeEncodeError:
        raise MinefieldError(
            "a launcher cannot hold a path that is not UTF-8; install Minefield in another folder"
        ) from None


def _command(python: str) -> str:
    # The program's own path may not hold =, and GNOME looks for it before it turns %% into %.
    indirect = "=" in python or "%" in python
    shell = f"""/bin/sh -c {_quote('exec "$0" "$@"')} """ if indirect else ""
    return f"{shell}{_quote(python)} {ARGUMENTS}"


def _quote(word: str) -> str:
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return f'"{escaped}"'
