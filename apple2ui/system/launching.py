"""Finds the program in which to play a field from the records."""

from apple2ui.play.app import GameApp
from apple2ui.play.context import Context


def app_for(context: Context, program: str) -> GameApp:
    """The program that plays such a field by itself. Its game in progress is not lost."""
    name = context.catalog[program].record_group
    running = [app for app in context.stack.apps if isinstance(app, GameApp) and app.name == name]
    if running:
        running[-1].make_way()
        return running[-1]
    app = context.catalog[name].open(context)
    context.stack.push(app)
    return app
