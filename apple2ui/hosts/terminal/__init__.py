"""Runs the machine in a terminal."""
