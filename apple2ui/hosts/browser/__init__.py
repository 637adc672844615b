"""The host in a web page, and the making of the site that holds it."""
