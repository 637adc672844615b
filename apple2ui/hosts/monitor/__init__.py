"""How dots become the picture on a monitor, in a window and in a browser alike."""
