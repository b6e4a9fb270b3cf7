"""Defending: which defenses are open, what each costs, and its pool."""
