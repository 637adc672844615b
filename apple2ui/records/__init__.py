"""This package keeps the settings, players, results and unfinished games in one SQLite file.

Start with `record`, which says what is stored of a game. `recording` saves a game as it is played,
`games` loads one, `results` adds them up, and `merge` combines two computers' records. The file
itself is looked after by the package `file`. docs/records.md describes the tables.
"""
