"""This package looks after the SQLite file itself: its format, migrations, backup and repair."""
