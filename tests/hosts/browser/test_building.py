"""`minefield web`, apart from the runtime, which only the tests in Chromium fetch."""

import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from apple2ui.cli import web
from apple2ui.hosts.browser import building, runtime
from apple2ui.hosts.browser.serving import server_of


def site_of(version):
    return {f"app-{version * 12}/index.html": b"", "a.wasm": b"\0", "index.html": building.MARK}


@pytest.fixture
def built(monkeypatch):
    monkeypatch.setattr(web, "built_site", lambda cache: site_of("b"))


def test_with_no_npm_it_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(web, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(shutil, "which", lambda name: None)
    result = cli("web", "--to", tmp_path / "site")
    assert result.status == 1
    assert "needs npm; install Node.js" in result.err
    assert not (tmp_path / "site").exists()


def test_a_runtime_with_the_wrong_checksum_is_refused_and_not_kept(cli, monkeypatch, tmp_path):
    package = f"pyodide-{runtime.VERSION}.tgz"
    monkeypatch.setattr(web, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(runtime, "run", lambda *_, folder: (folder / package).write_text("other"))
    assert "wrong checksum" in cli("web", "--to", tmp_path / "site").err
    assert not list((tmp_path / "cache").glob("*[!k]"))


def test_another_sites_index_is_not_replaced_unasked(cli, built, file, tmp_path):
    index = file("my own page", "index.html")
    assert cli("web", "--to", tmp_path).status == 2
    assert index.read_text() == "my own page"
    assert cli("web", "--to", tmp_path, "--force").status == 0
    assert building.is_ours(tmp_path)


def test_a_new_version_replaces_the_last_and_nothing_else(cli, built, tmp_path):
    building.write(site_of("a"), folder := tmp_path / "site")
    (folder / "CNAME").write_text("example.org")
    assert cli("web", "--to", folder).status == 0
    names = {path.name for path in folder.iterdir()}
    assert names == {"CNAME", "a.wasm", "app-bbbbbbbbbbbb", "index.html"}


def test_a_port_that_is_taken_is_named(cli, built):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("web", "--port", port := taken.getsockname()[1])
    assert result.status == 1
    assert f"cannot serve on port {port}" in result.err


def test_the_server_gives_this_computer_the_site_and_no_other_file():
    with server_of(site_of("a"), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address, opener = (
            "http://{}:{}/".format(*server.server_address),
            build_opener(ProxyHandler({})),
        )
        assert address.startswith("http://127.0.0.1:")
        with opener.open(address) as index, opener.open(f"{address}a.wasm?v=1") as wasm:
            assert (index.read(), wasm.headers["Content-Type"]) == (
                building.MARK,
                "application/wasm",
            )
        with pytest.raises(HTTPError, match="404"):
            opener.open(f"{address}pyproject.toml")
        server.shutdown()


def test_two_first_builds_at_once_take_turns(monkeypatch, tmp_path):
    def build(poster, cache):
        (cache / "being built").mkdir()
        time.sleep(0.1)
        (cache / "being built").rmdir()

    monkeypatch.setattr(building, "build", build)
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(web.built_site, [tmp_path / "cache"] * 2)) == [None, None]


def test_only_our_own_files_are_shipped_and_jekyll_is_kept_off(monkeypatch, tmp_path):
    here = tmp_path / "apple2ui/hosts/browser"
    shutil.copytree(building._HERE / "site", here / "site")
    for folder in (here, here / "site"):
        for stray in (".DS_Store", "._main.js", "Thumbs.db", "host.py~"):
            (folder / stray).write_text("stray")
    runtime_folder = tmp_path / "pyodide-1"
    runtime_folder.mkdir()
    for name in runtime._FILES:
        (runtime_folder / name).write_text("{}")
    monkeypatch.setattr(building, "_HERE", here)
    monkeypatch.setattr(building, "_PACKAGE", here.parents[1])
    monkeypatch.setattr(building, "_LIBRARIES", ())
    monkeypatch.setattr(building, "_READERS", ())
    monkeypatch.setattr(building, "_compiled", lambda sources, *_: sources)
    monkeypatch.setattr(runtime, "fetched_into", lambda cache: runtime_folder)
    site = web.built_site(tmp_path / "cache")
    assert (".nojekyll" in site, b"stray" in site.values()) == (True, False)
