"""The engine holds every game's rules. It uses no screen, file, clock or global randomness."""
