"""Fetches Pyodide, which is Python for a browser. It comes from npm, and is never committed."""

import hashlib
import shutil
import subprocess
import tarfile
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from apple2ui.errors import MinefieldError

VERSION = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def fetched_into(cache: Path) -> Path:
    """Return the folder of Pyodide's files, after downloading them if the cache lacks them."""
    folder = cache / f"pyodide-{VERSION}"
    if not folder.is_dir():
        with TemporaryDirectory(dir=cache) as scratch:
            run("npm", "pack", f"pyodide@{VERSION}", "--ignore-scripts", folder=Path(scratch))
            _unpack(Path(scratch, f"pyodide-{VERSION}.tgz"), Path(scratch, "files"))
            Path(scratch, "files").rename(folder)
    return folder


def run(program: str, *arguments: str | Path, folder: Path) -> None:
    """Run npm or node."""
    if not (found := shutil.which(program)):
        raise MinefieldError(
            f"building the site needs {program}; install Node.js, which has it, from nodejs.org"
        )
    done = subprocess.run(
        [found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        cause = " ".join(done.stderr.split())[:300]
        raise MinefieldError(f"{program} failed: {cause}")


def _unpack(package: Path, folder: Path) -> None:
    if b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != _SHA512:
        raise MinefieldError(f"npm's pyodide {VERSION} has the wrong checksum; check its registry")
    folder.mkdir()
    with tarfile.open(package) as archive:
        for name in _FILES:
            file = archive.extractfile(f"package/{name}")
            assert file
            (folder / name).write_bytes(file.read())
