"""Ralf Degner's Oberon-Mines (1995)."""
