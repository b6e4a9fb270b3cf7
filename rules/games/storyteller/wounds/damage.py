"""What turns a hit into lost health levels. Fights, exchanges with no encounter and the odds all use this.

The reasons for the dice are left out of comparisons, so that equal rolls share their cached odds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules import limits
from rules.dice.pools import USUAL_DIFFICULTY, Pool
from rules.games.storyteller.house_rules import ONES_ON_DAMAGE, ONES_ON_SOAK, SOAK_LETHAL, WOUNDS_CUT_DAMAGE
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.rolling.throws import Throw, action_difficulty, from_powers, nonzero, trait_terms
from rules.games.storyteller.sheet.character import TYPES, Damage, DamageType, Source, Spell, Weapon
from rules.games.storyteller.sheet.power_words import ARMOR, DAMAGE, SOAK, SOAK_DIFFICULTY
from rules.games.storyteller.sheet.weapons import SOURCES
from rules.games.storyteller.status import Blow, Fighter, State, Wounding
from rules.games.storyteller.wounds import health
from rules.games.storyteller.wounds.aims import extra_damage, only_bruises_vampires
from rules.model.choices import short_key
from rules.model.events import Term, modifier, total
from rules.model.moves import Rolling
from rules.model.powers import Effect, Power
from rules.text.names import counted

_STAMINA, _BOTH, _FORTITUDE = ("stamina",), ("stamina", "fortitude"), ("fortitude",)
_SOAKS_WITH = {
    "mortal": (_STAMINA, (), ()),
    "mage": (_STAMINA, (), ()),
    "ghoul": (_BOTH, _BOTH, _FORTITUDE),
    "vampire": (_BOTH, _BOTH, _FORTITUDE),
    "werewolf": (_STAMINA, _STAMINA, _STAMINA),
}

_LEVELS_20TH = (0, 2, 6, 8, 10)
DAMAGE_KINDS: Mapping[str, tuple[DamageType, Source | None]] = {
    **{each: (each, None) for each in TYPES},
    **{source: (kind, source) for source, kind in SOURCES.items()},
}


@dataclass(frozen=True, slots=True, kw_only=True)
class DamageRoll:
    base: int
    """The weapon's own dice."""
    automatic: tuple[Term, ...] = ()
    ones_cancel: bool = True
    disarms_above: int | None = None
    """For the odds of a disarm: a result above this takes the victim's weapon, and does them no harm."""
    terms: tuple[Term, ...] = field(compare=False)

    def throw(self, net_successes: int, *added: Term) -> Throw:
        dice = (*self.terms, *nonzero(modifier(net_successes - 1, "for extra successes"), *added))
        dice += nonzero(modifier(max(0, 1 - total(dice)), "to roll at least one"))
        return Throw(dice=dice, automatic=self.automatic, ones_cancel=self.ones_cancel, can_botch=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class FixedDamage:
    """Levels that follow from the net successes, with no damage roll."""

    each: int
    first: tuple[int, ...] = ()
    """A table of levels for 1, 2, 3... successes. Past its end, the levels are `each` times the successes."""
    forces_successes: int = 0
    forces_levels: int = 0

    def levels(self, net: int) -> int:
        net += self.forces_successes
        return (self.first[net - 1] if net <= len(self.first) else self.each * net) + self.forces_levels

    def explain(self, net: int, reason: str = "Forces") -> str:
        """Show the working from net successes to levels. An arrow stands for a look-up in the table `first`."""
        more = f" + 1 for {reason}" if self.forces_levels or self.forces_successes else ""
        if not self.first:
            return f"{self.each} a success × {net}{more} = {self.levels(net)}"
        in_all = f"{more} = {net + self.forces_successes} successes" if more else ""
        return f"{counted(net, 'success', 'successes')}{in_all} → {self.levels(net)}"


@dataclass(frozen=True, slots=True)
class PowerDamage:
    """The levels of one kind that a power's line deals."""

    effects: tuple[Effect, ...]

    def levels(self, net: int) -> int:
        return sum(min(each.amount.given(net), limits.POOL) for each in self.effects if each.follows_from(net))


def power_damage(power: Power) -> dict[str, PowerDamage]:
    """The wounds that a power deals as it lands, by kind."""
    dealing = [each for each in power.effects_that("deals") if not (each.each_round and power.waits)]
    return {it.what: PowerDamage(tuple(each for each in dealing if each.what == it.what)) for it in dealing}


def power_wound(victim: Fighter, power: Power, levels: int, kind: str) -> Wounding:
    return replace(wound_from(victim, levels, *DAMAGE_KINDS[kind]), past_armor=True, soak_at=power.soak_at)


def spell_damage(state: State, spell: Spell) -> FixedDamage:
    forces = int(spell.uses("forces"))
    if state.settings["magick"] == "revised":
        return FixedDamage(each=2, forces_levels=forces)
    return FixedDamage(each=2, first=_LEVELS_20TH, forces_successes=forces)


@dataclass(frozen=True, slots=True, kw_only=True)
class SoakRoll:
    pool: Pool
    halved: bool
    least: int = 0
    """The minimum damage of a hit, before soak."""
    throw: Throw = field(compare=False)
    losses: tuple[float, ...] = ()
    """The cost in the odds of taking 0, 1, 2... levels; the last entry covers any more. If empty, a level costs 1."""

    def marked(self, unsoaked: int) -> int:
        return unsoaked // 2 if self.halved else unsoaked

    def loss(self, unsoaked: int) -> float:
        marked = self.marked(unsoaked)
        return self.losses[min(marked, len(self.losses) - 1)] if self.losses else marked


def damage_roll(state: State, attacker: Fighter, blow: Blow, damage: Damage) -> DamageRoll | FixedDamage:
    if blow.weapon.spell:
        return spell_damage(state, blow.weapon.spell)
    if damage.per_success:
        return FixedDamage(each=damage.amount)
    terms: tuple[Term, ...] = (Term(damage.amount, blow.weapon.name, secret=attacker.seat),)
    if damage.trait:
        base = trait_terms(state, attacker, damage.trait)
        wounds = [health.wound_term(attacker)] if damage.trait == "strength" and state.is_on(WOUNDS_CUT_DAMAGE) else []
        terms = (*base, *from_powers(state, attacker, base, "dice"), *nonzero(*terms, *wounds))
    terms += (*effects.added(state, attacker, DAMAGE), *effects.added_for(state, attacker, blow.weapon, DAMAGE))
    terms += nonzero(Term(extra_damage(blow), f"for the {blow.aim}"))
    automatic = from_powers(state, attacker, terms, "successes")
    return DamageRoll(base=total(terms), automatic=automatic, ones_cancel=state.is_on(ONES_ON_DAMAGE), terms=terms)


def wound_from(victim: Fighter, levels: int, kind: DamageType, source: Source | None) -> Wounding:
    if source == "silver" and victim.sheet.creature == "werewolf" and not effects.is_frail(victim):
        return Wounding(levels=levels, type="aggravated", can_be_soaked=False)
    return Wounding(levels=levels, type=kind, past_armor=source in ("fire", "sunlight"))


def wounding(victim: Fighter, blow: Blow, damage: Damage, levels: int) -> Wounding:
    """The wound that the victim must soak, after the rules for bullets on vampires, silver and bypassing armor."""
    bruises = victim.sheet.creature == "vampire" and only_bruises_vampires(blow.weapon, blow.aim)
    wound = wound_from(victim, levels, "bashing" if bruises and damage.type == "lethal" else damage.type, damage.source)
    return replace(
        wound, levels=max(levels, _least(wound)), past_armor=wound.past_armor or blow.weapon.kind == "direct"
    )


def _least(wound: Wounding) -> int:
    """The minimum damage of a hit: 1 level for silver that a werewolf cannot soak, else 0."""
    return 0 if wound.can_be_soaked else 1


def damage_name(weapon: Weapon) -> str:
    """A key for this weapon's damage. It leaves out the name itself, which someone may have typed and want erased."""
    return f"{short_key(weapon.name)}_damage"


def soak_name(weapon: Weapon, damage: Damage) -> str:
    """A key for the kind of soak roll that this attack calls for: `bullets`, or its type of damage."""
    return "bullets" if weapon.firearm else damage.type


def soak_roll(state: State, victim: Fighter, wound: Wounding) -> SoakRoll:
    dice = _soak_dice(state, victim, wound) if wound.can_be_soaked and wound.soak_at else ()
    base = (Term(wound.soak_at or USUAL_DIFFICULTY),)
    difficulty = action_difficulty(Rolling(), effects.added(state, victim, SOAK_DIFFICULTY), base=base)
    throw = Throw(dice=dice, difficulty=difficulty, ones_cancel=state.is_on(ONES_ON_SOAK), can_botch=False)
    halved = victim.sheet.creature == "vampire" and wound.type == "bashing"
    return SoakRoll(throw=throw, pool=throw.pool, halved=halved, least=_least(wound))


def _soak_dice(state: State, victim: Fighter, wound: Wounding) -> tuple[Term, ...]:
    sheet, seat, column = victim.sheet, victim.seat, TYPES.index(wound.type)
    has_only_armor = wound.type == "aggravated" and effects.is_frail(victim)
    traits = () if has_only_armor else _SOAKS_WITH[sheet.creature][column]
    if wound.type == "lethal" and state.is_on(SOAK_LETHAL):
        traits = traits or _STAMINA
    dice = trait_terms(state, victim, *traits)
    if sheet.soak is not None and not has_only_armor:
        stated, own = sheet.soak[column], sum(map(sheet.rating, traits))
        # A stated pool includes armor, so an attack that gets past armor takes that back out.
        armor = Term(-min(sheet.armor, max(0, stated - own)) if wound.past_armor else 0, "armor", secret=seat)
        dice = (Term(stated, "Soak", seat, trait=True), *(term for term in dice if not term.trait), armor)
    elif not wound.past_armor:
        dice += (Term(sheet.armor, "armor", secret=seat),)
    if not wound.past_armor:
        dice += effects.changes_to(state, victim, ARMOR, sheet.armor)
    return nonzero(*dice, *effects.added(state, victim, SOAK))
