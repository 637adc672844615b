"""Errors that reach the user as a message, with no traceback."""


class MinefieldError(Exception):
    """Something the user can put right. The message names the cause and the cure."""

    exit_status = 1


class InputError(MinefieldError):
    """A bad argument or a bad input file."""

    exit_status = 2


class NoWindowError(MinefieldError):
    """This machine cannot open an OpenGL window."""
