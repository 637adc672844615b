"""Runs the machine in a web page, and builds the site that holds that page."""
