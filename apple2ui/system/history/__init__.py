"""These screens look back on finished games: their summaries, replays, reviews and records."""
