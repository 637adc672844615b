"""The selector, the control panel and the replay. They know the games only by the catalog."""
