"""Each system's launcher: added, started and removed."""

import os
import plistlib
import shutil
import subprocess
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

import pytest
from PIL import Image

from apple2ui.cli import install
from apple2ui.errors import MinefieldError
from apple2ui.hosts.desktop import windows
from apple2ui.hosts.desktop.icon import picture
from tests.desktop import ROOT, eventually

ON_WINDOWS = sys.platform == "win32"
# A Windows path is not one that XDG_DATA_HOME may hold, so there its default applies.
XDG_DATA = ".local/share/" if ON_WINDOWS else ""
ENTRIES = {
    "linux": f"{XDG_DATA}applications/minefield.desktop",
    "darwin": "Applications/Minefield.app/Contents/MacOS/minefield",
    "win32": "Microsoft/Windows/Start Menu/Programs/Minefield.lnk",
}
AWKWARD = ["plain", "two words", 'it\'s "so"', "100% %f", "a=b", "$HOME `x` \\;&", "é雷", "a\nb"]
every_platform = pytest.mark.parametrize("platform", ENTRIES)
posix_only = pytest.mark.skipif(ON_WINDOWS, reason="needs a POSIX shell and file names")


@pytest.fixture(autouse=True)
def home(private_home, monkeypatch):
    """Only Windows can write a shortcut, so elsewhere it is a list of what would be in it."""

    def save_link(path, *values):
        path.write_bytes("\n".join(map(str, values)).encode("utf-16-le"))

    monkeypatch.setenv("APPDATA", str(private_home))
    if not ON_WINDOWS:
        monkeypatch.setattr(windows, "save_link", save_link)
    return private_home


@pytest.fixture(params=AWKWARD)
def started(request, tmp_path, monkeypatch):
    """Puts a stand-in for Python in an awkward folder. Says whether it was started properly."""
    python, report = tmp_path / request.param / "python", tmp_path / "report"
    python.parent.mkdir()
    python.write_text(f"#!/bin/sh\nprintf '%s|' \"$(pwd -P)\" \"$@\" >'{report}'\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr("apple2ui.__file__", str(python.parent / "apple2ui/__init__.py"))
    return lambda: report.exists() and report.read_text() == f"{python.parent}|-m|apple2ui|"


def add(platform):
    install.run(Namespace(remove=False), platform)


def remove(platform):
    install.run(Namespace(remove=True), platform)


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def tool(name):
    lacking = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
    return shutil.which(name) or lacking(f"needs {name}")


@every_platform
def test_it_names_every_file_that_it_adds_and_removes_and_can_be_repeated(platform, home, capsys):
    add(platform)
    added = files(home)
    assert home / ENTRIES[platform] in added
    assert set(capsys.readouterr().out.splitlines()) == {f"Added {path}" for path in added}
    add(platform)
    assert files(home) == added
    capsys.readouterr()
    remove(platform)
    assert set(capsys.readouterr().out.splitlines()) == {f"Removed {path}" for path in added}
    assert not files(home)
    assert not any("minefield" in path.name.lower() for path in home.rglob("*"))


@every_platform
def test_removing_nothing_is_calm_and_makes_nothing(platform, home, capsys):
    remove(platform)
    assert capsys.readouterr() == ("There is no launcher of ours to remove.\n", "")
    assert not any(home.iterdir())


@every_platform
def test_removing_spares_other_files(platform, home):
    add(platform)
    neighbours = {path.with_name("notes.txt") for path in files(home)}
    for path in neighbours:
        path.touch()
    remove(platform)
    assert files(home) == neighbours


@pytest.mark.parametrize(
    ("platform", "name"),
    [*ENTRIES.items(), ("darwin", "Applications/Minefield.app/Contents/Info.plist")],
)
def test_another_programs_launcher_is_neither_replaced_nor_removed(platform, name, home):
    theirs = home / name
    theirs.parent.mkdir(parents=True)
    theirs.write_text("a web browser")
    with pytest.raises(MinefieldError, match="another program's"):
        add(platform)
    remove(platform)
    assert (files(home), theirs.read_text()) == ({theirs}, "a web browser")


@every_platform
def test_an_entry_left_empty_is_repaired(platform, home):
    add(platform)
    (home / ENTRIES[platform]).write_bytes(b"")
    add(platform)
    assert (home / ENTRIES[platform]).read_bytes()


@pytest.mark.parametrize("value", ["", "relative"])
def test_an_unusable_xdg_data_home_is_ignored(value, home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setenv("XDG_DATA_HOME", value)
    add("linux")
    assert (home / ".local/share/applications/minefield.desktop").exists()


def test_a_path_that_is_not_utf_8_is_refused(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/caf\udce9/python")
    with pytest.raises(MinefieldError, match="not UTF-8"):
        add("linux")
    assert not files(home)


@posix_only
def test_the_desktop_entry_is_valid(started, home):
    add("linux")
    command = [tool("desktop-file-validate"), home / ENTRIES["linux"]]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@posix_only
def test_the_desktop_entry_starts_this_installation(started, home):
    add("linux")
    environment = {**os.environ, "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    subprocess.run([tool("gio"), "launch", home / ENTRIES["linux"]], check=True, env=environment)
    eventually(started)


@posix_only
def test_the_bundle_starts_this_installation(started, home):
    add("darwin")
    contents = home / "Applications/Minefield.app/Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    subprocess.run([contents / "MacOS" / info["CFBundleExecutable"]], check=True)
    assert started()


@pytest.mark.parametrize("name", ["pythonw.exe", "python.exe"])
def test_the_shortcut_prefers_pythonw(name, home, tmp_path, monkeypatch):
    folder = tmp_path / "it's 100% é雷"
    folder.mkdir()
    (folder / name).touch()
    monkeypatch.setattr(sys, "executable", str(folder / "python.exe"))
    add("win32")
    link = (home / ENTRIES["win32"]).read_bytes()
    for value in (folder.name, name, ROOT, home / "minefield/minefield.ico"):
        assert str(value).encode("utf-16-le") in link


@pytest.mark.parametrize(
    ("platform", "pattern", "size"),
    [("linux", "256x256/*/*.png", 256), ("darwin", "*.icns", 1024), ("win32", "*.ico", 256)],
)
def test_the_launcher_has_the_icon_unblurred(platform, pattern, size, home):
    add(platform)
    [path] = home.rglob(pattern)
    with Image.open(path) as icon:
        assert icon.convert("RGBA").tobytes() == picture(size).tobytes()


@posix_only
@pytest.mark.parametrize("movable", [True, False])
def test_what_the_stores_python_diverts_is_moved_to_the_start_menu(home, monkeypatch, movable):
    """A link stands in for the diversion."""
    meant, kept = home / "Minefield.lnk", home / "LocalCache/Minefield.lnk"
    kept.parent.mkdir()
    kept.write_text("ours")
    meant.symlink_to(kept)

    def robocopy(command, **_):
        if movable:
            Path(command[1], command[3]).replace(Path(command[2], command[3]))

    monkeypatch.setattr(windows.subprocess, "run", robocopy)
    with nullcontext() if movable else pytest.raises(MinefieldError, match=r"move .*LocalCache"):
        windows._bring_out_of_package(meant)
    assert kept.exists() != movable
