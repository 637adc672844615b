"""Turns bytes and text into boards and positions, and back."""
