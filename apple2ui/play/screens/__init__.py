"""The screens that the games share, with their keys and their words."""
