"""The solver reasons about a field, to give odds, hints, guesses and no-guess fields."""
