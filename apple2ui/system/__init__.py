"""This package holds the disk, Help, the records and the replay, which know no game by name."""
