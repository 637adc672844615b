"""This package emulates the Apple II: its screen, keyboard, joystick, speaker and RESET.

A host (a window, terminal, browser or BBS line) drives a `computer.Machine`, and a
`program.Program` runs on it. The screen shows either the text page (`page`) or a double hi-res
picture (`bitmap`). `glass` explains the units in which both are measured.
"""
