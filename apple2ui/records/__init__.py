"""Settings, players, results and games in progress, in one SQLite file."""
