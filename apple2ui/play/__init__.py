"""A game being played, whichever it is: its clock, controls, view, coach, ending and saving."""
