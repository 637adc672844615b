"""The machine in an OpenGL window."""
