"""Turns the machine's dots into a monitor's picture, with OpenGL."""
