"""How fast a replay can go. The command line needs this without the screens."""

REPLAY_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
