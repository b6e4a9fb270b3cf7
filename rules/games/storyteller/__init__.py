"""Storyteller: the defender chooses before the attack is rolled."""
