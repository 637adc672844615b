"""Hosts carry keys, mouse and time into the machine, and its picture and sounds out."""
