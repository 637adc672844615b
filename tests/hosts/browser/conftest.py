import os
import shutil
from importlib.util import find_spec

import pytest

from apple2ui.cli.web import built_site
from apple2ui.hosts.browser import building
from tests.hosts.browser import visiting


@pytest.fixture(scope="session")
def site():
    if not (shutil.which("chromium") and shutil.which("npm") and find_spec("playwright")):
        reason = "the browser's tests need chromium, npm and playwright"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return built_site(visiting.CACHE)


@pytest.fixture(scope="session")
def browser(site):
    with visiting.chromium() as chromium:
        yield chromium


@pytest.fixture
def served(site, tmp_path):
    building.write(site, tmp_path / "www" / visiting.PATH)
    with visiting.serving(tmp_path / "www") as server:
        yield server


@pytest.fixture
def profile(browser, served):
    """Makes a browser's profile, and returns what opens a tab in it."""
    made = []

    def make(screen=visiting.DESKTOP, script=visiting.NO_WEBGL, **others):
        permissions = ["clipboard-read", "clipboard-write"]
        made.append(context := browser.new_context(**screen, permissions=permissions, **others))
        context.add_init_script(script)

        def open_a_tab(link=""):
            return visiting.Visit(context, link if "//" in link else served.address + link)

        open_a_tab.context = context
        return open_a_tab

    yield make
    for context in made:
        context.close()
