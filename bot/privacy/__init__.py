"""Deleting data, on request and when it is no longer needed."""
