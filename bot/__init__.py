"""The Discord bot: commands and buttons in, stored moves and messages out."""
