"""Runs in Pyodide while the site is built, to spare each visitor the compiling of Python."""

import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

_SOURCES = Path("sources")
_UNCHECKED = b"\1" + bytes(11)  # the rest of the header, for bytecode that has no source
_UNUSED = re.compile(
    r"(_py(datetime|decimal|io|repl)|bdb|cmd|compileall|configparser|dbm|doctest|email"
    r"|fileinput|ftplib|http|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools"
    r"|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|tarfile|tomllib|trace|unittest"
    r"|uuid|wave|wsgiref|xml|xmlrpc|zoneinfo)\b"
)


def compile_all() -> None:
    """Write `program.zip` and `library.zip`, which hold our code and Python's own library.

    Bytecode is larger than source, so the library gets it only for modules that a start needs.
    """
    for name in import_module("apple2ui.cli.tab").NEEDED_BY_A_MOVE:
        import_module(name)
    loaded = {str(getattr(module, "__file__", "")) for module in sys.modules.values()}
    whole = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(whole) as source, ZipFile("library.zip", "w") as library:
        for name in source.namelist():
            if (is_loaded := f"{whole}/{name}" in loaded) or not _UNUSED.match(name):
                _add(library, name, source.read(name), as_bytecode=is_loaded)
    with ZipFile("program.zip", "w") as program:
        for path in sorted(filter(Path.is_file, _SOURCES.rglob("*"))):
            name = str(path.relative_to(_SOURCES))
            _add(program, name, path.read_bytes(), as_bytecode=path.suffix == ".py")


def _add(archive: ZipFile, name: str, data: bytes, *, as_bytecode: bool) -> None:
    if as_bytecode:
        code = compile(data, name, "exec", dont_inherit=True, optimize=2)
        name, data = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
    archive.writestr(ZipInfo(name), data)
