"""The Apple II: text page, character generator, keyboard, speaker and RESET."""
