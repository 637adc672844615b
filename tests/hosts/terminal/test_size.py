import sys
from types import SimpleNamespace

import pytest

from apple2ui.hosts.terminal.host import measure


@pytest.mark.parametrize(("platform", "reported"), [("linux", 40), ("win32", 39)])
def test_a_console_of_40_columns_is_measured_as_40(monkeypatch, platform, reported):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        size = measure(SimpleNamespace(get_size=lambda: (24, reported)))
    assert size == (40, 24)
