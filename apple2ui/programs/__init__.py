"""What is on the disk: the games, the selector, the control panel and their widgets."""
