"""What every game shares: turn order, open attacks, prompts and standing orders."""
