"""Taking the records to another computer with no shell: saving a copy, and joining one."""

from collections.abc import Generator, Sequence
from pathlib import Path

from apple2ui.errors import MinefieldError
from apple2ui.files import free_name
from apple2ui.play.context import Context
from apple2ui.records.importing import Importer
from apple2ui.text import counted
from apple2ui.ui.busy import Busy
from apple2ui.ui.cards import Question


def take_a_copy(context: Context) -> None:
    try:
        path = free_name(context.saving_folder(), ".sqlite3")
        context.database.save_copy(path)
        news = f"Saved {path}. Drop it on Minefield on another computer to join them"
    except (MinefieldError, OSError) as error:
        news = f"Not saved: {error}"
    context.machine.notices.append(news)


def offer_to_join(context: Context, paths: Sequence[Path]) -> None:
    def join() -> None:
        context.stack.push(Busy(context.stack, "Adding games", _joining(context, paths)))

    what = paths[0].name if len(paths) == 1 else counted(len(paths), "file")
    words = f"Add the games in {what} to your records? None of yours will be removed."
    context.stack.push(Question(context.stack, "Add games", words, {"Add them": join}))


def _joining(context: Context, paths: Sequence[Path]) -> Generator[float, None, None]:
    complaints: list[str] = []
    importer = Importer(
        context.database, complaints.append, program=context.home, player=context.player
    )
    try:
        yield from importer.bring_in(paths)
    except MinefieldError as error:
        complaints.append(str(error))
    finally:
        context.machine.notices += [importer.summary, *complaints]
