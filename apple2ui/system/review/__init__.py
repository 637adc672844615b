"""The review of a finished game, on the screen and in print."""
