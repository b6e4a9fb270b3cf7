"""ZeroSpace and Rough Magic: the defender chooses after the attack is known to hit."""
