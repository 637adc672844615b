"""The screen stack, commands and widgets. Nothing here knows a rule of play."""
