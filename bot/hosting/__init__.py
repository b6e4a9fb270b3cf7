"""What the host does from a terminal: set up, run, check and back up the bot."""
