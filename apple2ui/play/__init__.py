"""This package holds what every game shares: its clock, controls, view, coach and saving."""
