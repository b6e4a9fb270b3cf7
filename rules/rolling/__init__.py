"""Pools of dice, rolls outside any fight, and their exact odds."""
