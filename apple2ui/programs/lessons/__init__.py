"""Oberon's Mines-Elements: live boards inside a text."""
