"""This module lets a player carry their records to another computer without using a shell.

They save a copy on one computer and "join" it on the other, which adds its games to the records
there. Two names that turn out to be one person can then be merged.
"""

from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path

from apple2ui.errors import MinefieldError
from apple2ui.files import free_name
from apple2ui.machine.colors import Color
from apple2ui.play.context import Context
from apple2ui.play.naming import rename_in_play
from apple2ui.play.screens.players import giver_and_heir
from apple2ui.play.settings import PLAYER
from apple2ui.records.importing import Importer
from apple2ui.records.players import NOBODY, key_of
from apple2ui.records.results import nameless
from apple2ui.records.settings import stored_settings
from apple2ui.text import counted
from apple2ui.ui.busy import Busy
from apple2ui.ui.cards import Question
from apple2ui.ui.commands import BACK, CONFIRM, Command, Commands
from apple2ui.ui.form import Form
from apple2ui.ui.layout import Part
from apple2ui.ui.listing import Entry, Listing
from apple2ui.ui.parts import Heading, Keys, Words

_CLAIM = Command("D", word="Done")


def take_a_copy(context: Context) -> None:
    """Save a copy of the records, and say in a notice where it went or why it failed."""
    try:
        path = free_name(context.saving_folder(), ".sqlite3")
        context.database.save_copy(path)
        news = f"Saved {path}. Drop it on Minefield on another computer to join them"
    except (MinefieldError, OSError) as error:
        news = f"Not saved: {error}"
    context.machine.notices.append(news)


def offer_to_join(context: Context, paths: Sequence[Path]) -> None:
    """Ask whether to add the games in these files to the records, and do so if told to."""

    def join() -> None:
        ask = partial(_ask_who_is_who, context)
        context.stack.push(Busy(context.stack, "Adding games", _joining(context, paths), ask))

    what = paths[0].name if len(paths) == 1 else counted(len(paths), "file")
    words = f"Add the games in {what} to your records? None of yours will be removed."
    context.stack.push(Question(context.stack, "Add games", words, {"Add them": join}))


def _joining(context: Context, paths: Sequence[Path]) -> Generator[float, None, Importer]:
    """Import the files a little at a time, post the results, and refresh the player's name."""
    complaints: list[str] = []
    database = context.database
    importer = Importer(database, complaints.append, program=context.home, now=context.calendar())
    try:
        yield from importer.bring_in(paths)
    except MinefieldError as error:
        complaints.append(str(error))
    finally:
        context.machine.notices += [importer.summary, *complaints]
        if not context.settings[PLAYER]:  # the login may have turned out to be somebody's name
            context.settings.override(PLAYER, stored_settings(database)[PLAYER])
        context.nameless_player = nameless(database)
    return importer


def _ask_who_is_who(context: Context, importer: Importer) -> None:
    """If games were imported under other names, ask which of those are the player."""
    others = [got for got in importer.recipients if key_of(got[0]) != key_of(context.player)]
    if others:
        context.stack.push(_WhichAreYou(context, others))


class _WhichAreYou(Form):
    """This lists the other names that have just got games, for the player to tick their own."""

    closes_on_escape = in_color = paints = True

    def __init__(self, context: Context, recipients: Sequence[tuple[str, int]]) -> None:
        self._context, self._recipients = context, recipients
        self._ticked: set[str] = set()
        super().__init__(context.stack, self._listing(0))

    def parts(self) -> Sequence[Part]:
        words = "These got games. Choose any that are you, and their games become yours."
        return [
            Heading("Which are you?"),
            Words(words),
            *self.controls,
            Keys(CONFIRM, _CLAIM, BACK),
        ]

    def commands(self) -> Commands:
        return {**super().commands(), _CLAIM: self._claim}

    def _listing(self, selected: int) -> Listing:
        entries = [
            Entry(
                [
                    "No name" if name == NOBODY else name,
                    counted(games, "game"),
                    "Me" if name in self._ticked else "Not me",
                ],
                Color.GREEN if name in self._ticked else Color.WHITE,
            )
            for name, games in self._recipients
        ]
        listing = Listing.of(entries, self._tick)
        listing.select(selected)
        return listing

    def _tick(self, place: int) -> None:
        self._ticked ^= {self._recipients[place][0]}
        self.offer(self._listing(place))

    def _claim(self) -> None:
        """Close the list, and merge each ticked name with the player."""
        self.close()
        for name, _ in self._recipients:
            if name in self._ticked:
                rename_in_play(self._context, *giver_and_heir(self._context, name))
