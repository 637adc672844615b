"""The SQLite file itself: opening it, its format and migrations, its backup, and its locks."""
