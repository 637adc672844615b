"""This package holds the editor in which a player tries out any position."""
