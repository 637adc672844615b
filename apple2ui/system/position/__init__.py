"""The editor in which a player tries out any position."""
