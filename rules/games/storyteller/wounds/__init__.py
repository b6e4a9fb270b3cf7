"""Wounds: where a blow lands, its damage and soak, and the health track."""
