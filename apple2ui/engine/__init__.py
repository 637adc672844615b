"""The rules of every game. No screen, file, clock or global randomness."""
