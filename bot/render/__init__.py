"""Pure functions from what happened to what is shown."""
