"""These functions change who is playing, and rename a player along with all their games."""

from datetime import datetime

from apple2ui.errors import MinefieldError
from apple2ui.play.app import GameApp
from apple2ui.play.context import Context
from apple2ui.play.session import Session
from apple2ui.play.settings import PLAYER
from apple2ui.records import results, roll
from apple2ui.records.file.database import Database
from apple2ui.records.players import key_of
from apple2ui.settings import Settings


def become(context: Context, name: str) -> None:
    """Make the named player the one who is playing.

    For the nameless player the setting is left empty, because a name that is set may leave this
    machine and a login name must not.
    """
    is_nameless = key_of(name) == key_of(context.nameless_player)
    context.settings.change(PLAYER, "" if is_nameless else name)


def rename_player(
    database: Database, settings: Settings, old: str, new: str, now: datetime
) -> None:
    """Rename a player, or merge them into the player who has the new name already.

    If the renamed player was the one playing, the setting follows them.
    """
    nameless = results.nameless(database)
    was_playing = key_of(settings[PLAYER] or nameless) == key_of(old)
    roll.rename(database, old, new, now)
    if was_playing:
        is_another_name = key_of(old) != key_of(new)
        is_nameless = is_another_name and key_of(new) == key_of(nameless)
        settings.change(PLAYER, "" if is_nameless else new)


def rename_in_play(context: Context, old: str, new: str) -> None:
    """Rename a player in the records and in every open game. A failure becomes a notice."""
    try:
        rename_player(context.database, context.settings, old, new, context.calendar())
    except MinefieldError as error:
        context.machine.notices.append(f"Nothing has changed: {error}")
        return
    for session in sessions_of(context, old):
        session.give_to(new)


def sessions_of(context: Context, player: str) -> list[Session]:
    """Return the player's games that any running program holds."""
    apps = (app for app in context.stack.apps if isinstance(app, GameApp))
    return [session for app in apps for session in app.in_hand.of(player)]
