"""Aaron Heiss's Minefield (2001): a file for each screen of its manual."""
