"""Turns the machine's dots into a monitor's picture, for a window and a browser alike."""
