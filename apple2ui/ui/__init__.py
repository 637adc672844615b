"""This package has the screen stack, commands and widgets. It knows no rule of play."""
