"""Reasoning about a field: odds, hints, guesses and no-guess generation."""
