"""Powers and spells in use. `sheet/powers.toml` lists the powers, and `rolling/effects.py` adds them to rolls."""
