"""Shows a message on the desktop, for a start from the launcher, which has no terminal."""

import ctypes
import shutil
import subprocess
import sys

from apple2ui.hosts.desktop import NAME

_ERROR_ICON = 0x10
# The message is always the last argument, and never part of a script or markup.
_MAC_DIALOG = (
    *("osascript", "-e", "on run argv"),
    *("-e", f'display alert "{NAME}" message (item 1 of argv)'),
    *("-e", "end run"),
)
_LINUX_DIALOGS = (
    ("zenity", "--error", "--no-markup", "--title", NAME, "--text"),
    ("kdialog", "--title", NAME, "--error"),
    ("notify-send", NAME),
    ("xmessage", "-center", "-title", NAME),
)


def alert(message: str) -> None:
    if sys.platform == "win32":
        # With python.exe there is a console or a pipe, and nobody may be there to press OK.
        if sys.__stderr__ is None:
            ctypes.windll.user32.MessageBoxW(None, message, NAME, _ERROR_ICON)
        return
    dialogs = [_MAC_DIALOG] if sys.platform == "darwin" else _LINUX_DIALOGS
    if dialog := next((each for each in dialogs if shutil.which(each[0])), None):
        nowhere = subprocess.DEVNULL
        subprocess.Popen([*dialog, message], stdin=nowhere, stdout=nowhere, stderr=nowhere)
