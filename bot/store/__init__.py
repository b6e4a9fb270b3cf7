"""Everything that is kept, and the only code that knows SQL."""
