"""`minefield web` builds the site that plays in a browser, and serves it or writes it out."""

import os
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from filelock import FileLock
from platformdirs import user_cache_path

from apple2ui.cli.arguments import parse
from apple2ui.cli.outputs import require_writable
from apple2ui.cli.printing import warn
from apple2ui.cli.wiring import open_context
from apple2ui.errors import InputError, MinefieldError
from apple2ui.hosts.browser import building
from apple2ui.hosts.browser.serving import server_of
from apple2ui.hosts.pictures import picture
from apple2ui.play.app import launch

_PORT = 6502  # always the same, since a browser keeps each port's records apart
_ONE_BUILD_AT_A_TIME = "building.lock"


def run(options: Namespace) -> None:
    if options.to and options.port:
        raise InputError("choose only one of --to and --port")
    if options.to and not building.is_ours(options.to):
        for name in building.AT_THE_TOP:
            require_writable(options.to / name, options)
    warn("building the site; the first time, that fetches 6 MB with npm")
    site = built_site(user_cache_path("minefield", appauthor=False))
    if options.to:
        building.write(site, options.to)
        print(f"Wrote the site to {options.to}. Any web server can serve it.")
    else:
        _serve(site, options.port or _PORT)


def built_site(cache: Path) -> building.Files:
    """Build the site's files, with a picture of the first screen. `cache` keeps the downloads."""
    options = parse([])
    cache.mkdir(parents=True, exist_ok=True)
    # The Microsoft Store's Python sees its own folders under a name that npm and node do not.
    cache = Path(os.path.realpath(cache))
    with closing(open_context(options, None)) as context, FileLock(cache / _ONE_BUILD_AT_A_TIME):
        launch(context, options.command)
        return building.build(picture(context.machine), cache)


def _serve(site: building.Files, port: int) -> None:
    """Serve the site on this computer and open it in a browser, until Ctrl+C is pressed."""
    try:
        server = server_of(site, port)
    except OSError as error:
        cure = "if Minefield is not there already, choose another --port"
        raise MinefieldError(f"cannot serve on port {port}: {error.strerror}; {cure}") from None
    address = f"http://127.0.0.1:{port}/"
    print(f"Minefield is at {address} until you press Ctrl+C.", flush=True)
    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
