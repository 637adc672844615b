"""Short ways to read a file's bytes, as the commands do."""

from apple2ui.engine.formats.clicks import play_replay
from apple2ui.engine.formats.reading import layouts_in, read
from apple2ui.engine.formats.replay import Replay


def read_layouts(data):
    return list(layouts_in(read(data)))


def read_replay(data, suffix=""):
    contents = read(data, suffix)
    return play_replay(contents) if isinstance(contents, Replay) else None
