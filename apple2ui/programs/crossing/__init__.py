"""John Parlin's Mine Field (1990), at home and as a BBS door."""
