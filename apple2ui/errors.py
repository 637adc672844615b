"""These errors reach the user as a message, with no traceback."""


class MinefieldError(Exception):
    """Reports something that the user can put right. The message names the cause and the cure."""

    exit_status = 1


class InputError(MinefieldError):
    """Reports a bad argument or a bad input file."""

    exit_status = 2


class NoWindowError(MinefieldError):
    """This machine cannot open an OpenGL window."""
