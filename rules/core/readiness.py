"""How well a character can defend, before any attack is known."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Readiness:
    maneuver: str
    strength: str
    """Its pool or bonus, such as `6 dice`."""
    parts: str = ""
    """Where that comes from."""
    remark: str = ""
