"""The commands that run a program from the disk."""

from argparse import Namespace
from functools import partial

from apple2ui.cli.files import LARGEST_BOARD_FILE, LARGEST_TEXT_FILE, load
from apple2ui.cli.hosting import host_app
from apple2ui.engine.layout import mines_for_level
from apple2ui.errors import InputError
from apple2ui.programs import catalog, sizes
from apple2ui.programs.app import App
from apple2ui.programs.context import Context
from apple2ui.programs.session import Field
from apple2ui.text import require_text

_SLIDER_FLAGS = ("width", "height", "level")


def run(options: Namespace) -> None:
    host_app(options, partial(make_app, options))


def make_app(options: Namespace, context: Context) -> App:
    given = {name: value for name, value in vars(options).items() if value is not None}
    _preset_size(
        options.command, {name: given[name] for name in _SLIDER_FLAGS if name in given}, context
    )
    if options.command == "disk":
        from apple2ui.programs.selector import Disk

        return Disk(context)
    if path := given.get("shape"):
        from apple2ui.programs.shapes.app import Shapes
        from apple2ui.programs.shapes.shape import read_shape

        shape = load(
            path, lambda data: read_shape(require_text(data), options.shape.stem), LARGEST_TEXT_FILE
        )
        return Shapes(context, shape)
    if path := given.get("text"):
        from apple2ui.programs.lessons.app import Lessons
        from apple2ui.programs.lessons.document import read_document

        document = load(path, lambda data: read_document(require_text(data)), LARGEST_TEXT_FILE)
        return Lessons(context, document)
    if path := given.get("board"):
        field = load(path, partial(_read_field, options.command), LARGEST_BOARD_FILE)
        if context.no_guess:
            context.machine.notices.append(
                "No-guess does not apply: a given field is never altered"
            )
        return catalog.load(options.command)(context, field)
    return catalog.load(options.command)(context)


def _preset_size(command: str, flags: dict[str, int], context: Context) -> None:
    settings, game = context.settings, "mines" if command == "mines" else "classic"
    for name in flags.keys() - ({"level"} if game == "mines" else set()):
        settings.override(f"{game}.{name}", flags[name])
    if game == "mines" and flags:
        from apple2ui.programs.mines.levels import CUSTOM, custom_size

        settings.override("mines.level", CUSTOM)
        width, height, _ = custom_size(settings)
        if "level" in flags:
            settings.override("mines.mines", mines_for_level(width * height, flags["level"]))


def _read_field(command: str, data: bytes) -> Field:
    from apple2ui.engine.formats.boards import read_layout

    layout = read_layout(data)
    grid = layout.grid
    widest, tallest = (
        side[-1] for side in (sizes.CLASSIC if command == "classic" else sizes.CUSTOM)
    )
    if grid.width > widest or grid.height > tallest:
        raise InputError(
            f"too large: the board is {grid.width}x{grid.height}; the limit is {widest}x{tallest}"
        )
    return Field.given(layout)
