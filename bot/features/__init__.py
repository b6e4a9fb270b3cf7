"""What the commands and buttons do, where that is more than making a move."""
