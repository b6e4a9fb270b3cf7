"""Getting committed dispatches to their channels, in order."""
