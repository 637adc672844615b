"""Has Windows write a `.lnk` file, through COM."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_int, c_void_p
from enum import IntEnum
from pathlib import Path
from uuid import UUID

from apple2ui.errors import MinefieldError

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046")
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046")
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046")
_IN_THIS_PROCESS = 1


class _Method(IntEnum):
    """Gives each COM method's place in its interface's table."""

    QUERY_INTERFACE = 0  # IUnknown
    RELEASE = 2
    SAVE = 6  # IPersistFile
    SET_WORKING_DIRECTORY = 9  # IShellLinkW
    SET_ARGUMENTS = 11
    SET_ICON_LOCATION = 17
    SET_PATH = 20


if sys.platform == "win32":

    def save_link(path: Path, target: Path, arguments: str, folder: Path, icon: Path) -> None:
        com, link, file = ctypes.OleDLL("ole32"), c_void_p(), c_void_p()
        try:
            with ExitStack() as cleanup:
                com.CoInitialize(None)
                com.CoUninitialize.restype = None
                cleanup.callback(com.CoUninitialize)
                kind, interface = _SHELL_LINK.bytes_le, _I_SHELL_LINK_W.bytes_le
                com.CoCreateInstance(kind, None, _IN_THIS_PROCESS, interface, byref(link))
                cleanup.callback(_call, link, _Method.RELEASE)
                _call(link, _Method.SET_PATH, str(target))
                _call(link, _Method.SET_ARGUMENTS, arguments)
                _call(link, _Method.SET_WORKING_DIRECTORY, str(folder))
                _call(link, _Method.SET_ICON_LOCATION, str(icon), c_int(0))
                _call(link, _Method.QUERY_INTERFACE, _I_PERSIST_FILE.bytes_le, byref(file))
                cleanup.callback(_call, file, _Method.RELEASE)
                _call(file, _Method.SAVE, str(path), c_int(True))
        except OSError as error:
            raise MinefieldError(f"cannot write {path}: {error.strerror}") from None

    def _call(instance: c_void_p, method: _Method, *arguments: object) -> None:
        """Call a COM method, and raise OSError if it fails."""
        types = (c_int if isinstance(argument, c_int) else c_void_p for argument in arguments)
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *types)(method, method.name)(instance, *arguments)

else:

    def save_link(path: Path, target: Path, arguments: str, folder: Path, icon: Path) -> None:
        raise MinefieldError("only Windows can write a shortcut")
