"""Makes the site, as static files that work under any path.

Every file but those at the top is in a folder whose name changes when it does. So a browser can
keep them for ever, and can never mix two versions. The index has its style and `boot.js` inside it,
so that it can say what went wrong whichever other file fails to come.
"""

import gzip
import json
import re
import shutil
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from PIL.Image import Image

from apple2ui import files
from apple2ui.hosts.browser import locks, runtime
from apple2ui.hosts.desktop import icon

INDEX = "index.html"
AT_THE_TOP = (INDEX, "worker.js", "manifest.webmanifest", ".nojekyll")
MARK = b'<meta name="generator" content="minefield web">'
"""What tells our own index from any other."""
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_SHIPPED = ("roms_free", "fonts/proportional.txt", "fonts/small-figures.txt")
_LIBRARIES, _READERS = ("anyascii",), ("chardet", "sweeping-view")
_NOT_FOR_A_BROWSER = re.compile(
    r"__pycache__|/\.|/hosts/(window|terminal|door|desktop|browser/site)/"
    r"|/cli/(?!tab|wiring|printing|_)"
)
_KINDS_OF_OUR_FILES = (".py", ".txt", ".rom", "LICENSE")
_SITE_FILES = ("*.js", "*.css", "*.html", "*.txt", "*.webmanifest")
_ICON_SIZES = (192, 512)
_VERSION_FOLDER = re.compile(r"(app|readers)-[0-9a-f]{12}")

Files = dict[str, bytes]


def build(poster: Image, cache: Path) -> Files:
    """Return the site's files by path. The `poster` shows while the rest is loading."""
    pyodide = runtime.fetched_into(cache)
    app = _site_files()
    top = {name: app.pop(name, b"") for name in AT_THE_TOP}
    inside = {"style": app.pop("style.css"), "boot": app.pop("boot.js")}
    stand_in = {"filelock.py": f"from {locks.__name__} import FileLock".encode()}
    app |= _compiled(dict(_our_own()) | _installed(_LIBRARIES) | stand_in, pyodide, cache)
    app["poster.png"] = _png(poster)
    app |= {f"icon-{size}.png": _png(icon.picture(size)) for size in _ICON_SIZES}
    # Some servers do not know that .mjs is JavaScript.
    app |= {
        f"{name}.js": (pyodide / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")
    }
    app["packages.json"] = _without_packages(pyodide / "pyodide-lock.json")
    folder = f"app-{_digest(app | top | inside)}"
    site = {f"{folder}/{name}": data for name, data in app.items()}
    site[f"{pyodide.name}/pyodide.asm.wasm"] = (pyodide / "pyodide.asm.wasm").read_bytes()
    sizes = {path: len(data) for path, data in site.items()}
    # They are fetched only when a file is to be read, so their place must outlast our versions.
    readers = _installed(_READERS)
    later = f"readers-{_digest(readers)}/readers.bin"
    site[later] = _packed(_bundled(readers))
    version = {"app": folder, "sizes": sizes, "readers": [later, len(site[later])]}
    names = {"app": folder, "version": json.dumps(version)}
    for name, data in inside.items():
        names |= {name: data.decode(), f"{name}_hash": b64encode(sha256(data).digest()).decode()}
    top = {name: Template(text.decode()).substitute(names).encode() for name, text in top.items()}
    # The index comes last, so that it never names a file that has yet to be written.
    return {**site, **dict(reversed(top.items()))}


def write(site: Files, folder: Path) -> None:
    """Put the site in a folder, and take away any earlier version's files."""
    earlier = list(folder.iterdir()) if is_ours(folder) else []
    for name, data in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        files.save(folder / name, data)
    present = {name.partition("/")[0] for name in site}
    for path in earlier:
        if _VERSION_FOLDER.fullmatch(path.name) and path.name not in present:
            shutil.rmtree(path)


def is_ours(folder: Path) -> bool:
    return (folder / INDEX).is_file() and MARK in (folder / INDEX).read_bytes()


def _site_files() -> Files:
    """Read the page's own files, as text so that their line ends become plain.

    A browser takes its hash of the index's script with plain line ends, and ours must match.
    """
    paths = (path for pattern in _SITE_FILES for path in (_HERE / "site").glob(f"[!.]{pattern}"))
    return {path.name: path.read_text(encoding="utf-8").encode() for path in paths}


def _without_packages(lock_file: Path) -> bytes:
    """Return Pyodide's lock file with its list of packages emptied, since we want none."""
    return json.dumps(json.loads(lock_file.read_bytes()) | {"packages": {}}).encode()


def _our_own() -> Iterator[tuple[str, bytes]]:
    """Yield the path and contents of each of our files that a browser needs."""
    for top, name in [(_PACKAGE, ""), *((files.shipped(name), name) for name in _SHIPPED)]:
        for path in sorted(top.rglob("*")) or [top]:
            inner = Path(_PACKAGE.name, name, path.relative_to(top))
            is_ours = path.is_file() and path.name.endswith(_KINDS_OF_OUR_FILES)
            if is_ours and not _NOT_FOR_A_BROWSER.search(inner.as_posix()):
                yield inner.as_posix(), path.read_bytes()


def _installed(names: tuple[str, ...]) -> Files:
    """Collect installed libraries and their licences, leaving out compiled files."""
    paths = (path for name in names for path in distribution(name).files or ())
    return {
        path.as_posix(): path.read_binary()
        for path in paths
        if path.suffix not in (".pyc", ".so", ".pyd")
        and path.parts[0] != ".."
        and (not path.parts[0].endswith("-info") or "LICEN" in path.name)
    }


def _compiled(sources: Files, pyodide: Path, cache: Path) -> Files:
    """Compile the program and Python's library with Pyodide, or take them from the cache."""
    compiler = _HERE / "compile.mjs"
    kept = cache / f"compiled-{_digest(sources | {compiler.name: compiler.read_bytes()})}"
    if not kept.is_dir():
        with TemporaryDirectory(dir=cache) as scratch:
            Path(scratch, "sources.zip").write_bytes(_zipped(sources))
            runtime.run("node", compiler, pyodide, folder=Path(scratch))
            for earlier in cache.glob("compiled-*"):
                shutil.rmtree(earlier)
            Path(scratch, "compiled").rename(kept)
    with ZipFile(kept / "program.zip") as archive:
        program = {name: archive.read(name) for name in archive.namelist()}
    library = (kept / "library.zip").read_bytes()
    return {"program.bin": _packed(_bundled(program)), "library.bin": _packed(library)}


def _bundled(contents: Files) -> bytes:
    """Join files for `site/python.js`: a line of JSON with names and sizes, then the contents.

    It unpacks those many times faster than Python would a zip.
    """
    sizes = [(name, len(data)) for name, data in contents.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *contents.values()])


def _zipped(contents: Files) -> bytes:
    """Zip files with no dates, so that the same files always make the same archive."""
    with ZipFile(data := BytesIO(), "w") as archive:
        for name in sorted(contents):
            archive.writestr(ZipInfo(name), contents[name])
    return data.getvalue()


def _packed(archive: bytes) -> bytes:
    """Compress an archive as a whole, which shrinks it more than file by file.

    The result must not be named .gz, or a server might unpack it.
    """
    return gzip.compress(archive, mtime=0)


def _png(image: Image) -> bytes:
    image.save(data := BytesIO(), "PNG", optimize=True)
    return data.getvalue()


def _digest(contents: Files) -> str:
    parts = (name.encode() + contents[name] for name in sorted(contents))
    return sha256(b"\0".join(parts)).hexdigest()[:12]
