"""The program as the desktop sees it: a name, an icon and a launcher."""

NAME = "Minefield"
WM_CLASS = NAME  # by which an X11 desktop matches a window to its launcher
