"""Looking back: the last game, its replay and review, and the records of them all."""
