"""A visit plays, or says why not, whatever the server does. These run in Chromium."""

import gzip
from itertools import cycle

import pytest

from apple2ui.hosts.browser import building
from tests.hosts.browser.visiting import PATH

pytestmark = pytest.mark.browser
NEW = "app-0123456789ab"


@pytest.fixture
def publish(site, tmp_path):
    """Puts a newer version on the server, in place of the one that is there."""
    (old,) = {name.partition("/")[0] for name in site if name.startswith("app-")}
    newer = {
        name.replace(old, NEW): data.replace(old.encode(), NEW.encode())
        for name, data in site.items()
    }
    return lambda: building.write(newer, tmp_path / "www" / PATH)


def is_new(visit):
    return NEW in visit.until("PRESS ANY KEY").settle().page.content()


def test_a_first_visit_fetches_under_7_mb_from_one_host_and_nothing_large_twice(
    profile, served, site
):
    hosts = set()
    (open_a_tab := profile()).context.on("request", lambda request: hosts.add(request.url))
    open_a_tab().settle()
    paths = [path.removeprefix(f"/{PATH}") or building.INDEX for path in served.asked]
    assert sum(len(gzip.compress(site[path], 6)) for path in paths) < 7e6
    assert all(url.removeprefix("blob:").startswith(served.address[: -len(PATH)]) for url in hosts)


def test_whichever_file_goes_wrong_the_page_names_it_and_starts_once_it_is_mended(
    profile, served, site
):
    needed = [path for path in site if path.startswith(("app-", "pyodide-"))]
    for path, fault in zip(needed, cycle(["fails", "cuts off"])):
        served.faults = {path: fault}
        visit = (open_a_tab := profile())()
        assert (path in visit.trouble, "ry again" in visit.trouble) == (True, True)
        if path != needed[-1]:
            open_a_tab.context.close()
    served.faults = {}
    assert "PRESS ANY KEY" in visit.restart().words


def test_a_server_that_hangs_on_a_first_visit_is_reported(profile, served):
    served.faults = {"program.bin": "hangs"}
    assert "stopped answering" in profile()().trouble


def test_wrong_types_matter_only_for_scripts_and_are_not_remembered(profile, served):
    served.faults = {".js": "text/plain"}
    assert "does not send .js files as JavaScript" in (visit := profile()()).trouble
    served.faults = {".wasm": "application/octet-stream", ".bin": "text/html", "worker.js": "fails"}
    assert "PRESS ANY KEY" in visit.restart().words


def test_a_kept_version_plays_without_waiting_for_a_server_that_hangs(profile, served):
    visit = profile()().settle()
    served.faults = {"": "hangs"}
    for _ in range(2):
        assert not visit.reload().trouble
        assert "PRESS ANY KEY" in visit.words


def test_an_update_takes_over_only_when_all_of_it_has_come(profile, served, publish):
    visit = profile()().settle()
    publish()
    for faults in ({"program.bin": "cuts off", "main.js": "fails"}, {"main.js": "cuts off"}, {}):
        served.faults = faults
        assert not is_new(visit.reload())
    visit.page.context.set_offline(True)
    served.faults = {"": "fails"}
    assert is_new(visit.reload())
    assert sum(path.endswith(".wasm") for path in served.asked) == 1


def test_a_tab_that_is_open_over_an_update_opens_a_file_or_says_what_to_do(
    profile, served, publish, file
):
    visit = profile()()
    publish()
    served.faults = {"readers.bin": "fails"}
    visit.page.set_input_files("#files", board := file("S.*.."))
    visit.until("reload the page")
    served.faults = {}
    visit.page.set_input_files("#files", board)
    visit.until("MINES 001")


def test_what_an_earlier_worker_kept_is_never_served_again(profile, served):
    open_a_tab = profile()
    (page := open_a_tab.context.new_page()).goto(f"{served.address}manifest.webmanifest")
    keep = "async (home) => (await caches.open(home)).put(home, new Response('an old index'))"
    page.evaluate(keep, served.address)
    served.faults = {"program.bin": "cuts off"}
    assert (visit := open_a_tab()).settle().trouble
    served.faults = {}
    assert "PRESS ANY KEY" in visit.restart().words
