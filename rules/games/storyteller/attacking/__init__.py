"""Attacking: choosing a weapon, declaring the attack, and its pool."""
