"""The selector, the control panel, the records and the replay. They know no game by name."""
