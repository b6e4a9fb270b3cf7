"""Rolling: a pool with a reason for every die, and what powers, forms and conditions add to it."""
