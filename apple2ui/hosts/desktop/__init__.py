"""Gives the program a name, an icon and a launcher on the desktop."""

NAME = "Minefield"
WM_CLASS = NAME  # by which an X11 desktop matches a window to its launcher
