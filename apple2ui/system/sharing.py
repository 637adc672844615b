"""What the summary's COPY and SAVE do. Each says how it went, outside the screen."""

from apple2ui.errors import InputError, MinefieldError
from apple2ui.files import free_name, save
from apple2ui.play.context import Context
from apple2ui.records.games import SavedGame
from apple2ui.system.exporting import WRITERS, code_of


def copy_code(context: Context, saved: SavedGame) -> None:
    machine, code = context.machine, code_of(saved)
    if machine.copy_text:
        machine.copy_text(code)
        machine.notices.append("Copied its code. Paste it here, or into Simon Tatham's Mines")
    else:
        machine.notices.append(f"Its code is {code}")


def save_game(context: Context, saved: SavedGame) -> None:
    """As a replay if it can be one, and otherwise as a board."""
    try:
        try:
            extension, data, remark = ".evf", WRITERS[".evf"](saved), ""
        except InputError as error:
            extension, data, remark = ".txt", WRITERS[".txt"](saved), f": {error}"
        folder = context.saving_folder()
        if not folder:
            raise MinefieldError("a script saves nothing without --data-dir")
        save(path := free_name(folder, extension), data)
        context.machine.notices.append(f"Saved {path}{remark}")
    except (MinefieldError, OSError) as error:
        context.machine.notices.append(f"Not saved: {error}")
