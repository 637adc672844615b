"""The door on pipes, which every system has."""

import subprocess

import pytest

from tests.desktop import MINEFIELD, ROOT
from tests.hosts.door.dropfiles import door_sys


@pytest.mark.parametrize("errors", [subprocess.PIPE, subprocess.STDOUT], ids=["apart", "joined"])
def test_notices_reach_the_sysop_and_never_the_caller(file, errors):
    drop_file, not_a_folder = file(door_sys(), "door.sys"), file("", "in-the-way")
    result = subprocess.run(
        [*MINEFIELD, "door", drop_file, "--data-dir", not_a_folder],
        input=b" 3q",
        stdout=subprocess.PIPE,
        stderr=errors,
        cwd=ROOT,
    )
    assert b"WELCOME" in result.stdout
    assert b"minefield: " not in result.stdout
    assert errors == subprocess.STDOUT or b"minefield: " in result.stderr
