"""The records as a program: best times, totals, a chart and every game."""
