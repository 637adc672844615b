"""Runs the machine as a "door": a program that a bulletin board (BBS) starts for a caller."""
