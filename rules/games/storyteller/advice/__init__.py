"""Advice: the odds, previews, sheet figures and help that players see, and what `auto` weighs. It rolls nothing."""
