"""Finds the program in which to play a field from the records."""

from apple2ui.play.app import GameApp
from apple2ui.play.context import Context


def app_for(context: Context, program: str) -> GameApp:
    """The program that plays such a field by itself. Its game in progress is not lost."""
    name = context.catalog[program].record_group
    running = [app for app in context.stack.apps if isinstance(app, GameApp) and app.name == name]
    if running:
        app = running[-1]
        if not app.brings_games_back:
            if any(session.game.started and not session.game.outcome for session in app.sessions):
                context.machine.notices.append(f"Your other game waits until you next run {name}")
            app.leave_games()
        return app
    app = context.catalog[name].open(context)
    context.stack.push(app)
    return app
