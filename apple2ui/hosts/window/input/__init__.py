"""Carries the keyboard, the mouse and the controllers to the machine."""
