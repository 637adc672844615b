"""Runs the machine in an OpenGL window."""
