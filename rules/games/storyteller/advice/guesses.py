"""A hidden foe's damage as the table can guess it: from the weapon's name, what was typed, and earlier rolls."""

from contextlib import suppress

from rules.errors import Refusal
from rules.games.storyteller.attacking.arsenal import without_mode
from rules.games.storyteller.attacking.pools import public_throw
from rules.games.storyteller.house_rules import ONES_ON_DAMAGE
from rules.games.storyteller.sheet.character import Damage, Spell
from rules.games.storyteller.sheet.details import read_damage
from rules.games.storyteller.sheet.weapons import STOCK
from rules.games.storyteller.status import State, Strike
from rules.games.storyteller.wounds.aims import extra_damage
from rules.games.storyteller.wounds.damage import DamageRoll, FixedDamage, damage_name, spell_damage
from rules.model.events import Term

_USUAL_SPELL = Spell(spheres=(("forces", 3),))
_USUAL_WEAPON = Damage(trait="strength", amount=1, type="lethal")
_LEAST_STRENGTH, _LEAST_WITH_CLAWS = 3, 7
"""Whatever has claws is taken for a monster, until it has hit."""


def guessed_damage(state: State, strike: Strike) -> DamageRoll | FixedDamage:
    if strike.blow.weapon.spell:
        return spell_damage(state, _USUAL_SPELL)
    damage = _likely(state, strike)
    if strike.move.damage:
        with suppress(Refusal):  # A change that fits the real weapon may not fit the guess.
            damage = read_damage(strike.move.damage, damage) or damage
    if damage.per_success:
        return FixedDamage(each=damage.amount)
    dice = damage.amount + extra_damage(strike.blow) + (_strength(state, strike) if damage.trait else 0)
    return DamageRoll(base=dice, ones_cancel=state.is_on(ONES_ON_DAMAGE), terms=(Term(dice),))


def _likely(state: State, strike: Strike) -> Damage:
    """The damage that this foe's weapon was last seen to do, or else that of the stock weapon of its name."""
    weapon, shown = strike.blow.weapon, state[strike.attacker].shown
    name = damage_name(weapon)
    if name in shown:
        return Damage(amount=shown[name], type="lethal", per_success=bool(shown[f"{name}_per_success"]))
    stock = STOCK.get(without_mode(weapon))
    return stock.damage if stock and stock.damage else _USUAL_WEAPON


def _strength(state: State, strike: Strike) -> int:
    """Guess at the attacker's Strength. Those who attack with many dice tend to hit hard, as do those who have done."""
    weapon = strike.blow.weapon
    last_blow = state[strike.attacker].shown.get(f"{weapon.kind}_damage", 0)
    least = _LEAST_WITH_CLAWS if weapon.name == "claw" else _LEAST_STRENGTH
    return max(least, public_throw(state, strike).size // 2 + 1, last_blow - _USUAL_WEAPON.amount)
