"""The machine on a BBS line."""
