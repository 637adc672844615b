"""The games share these screens, with their keys and their words."""
