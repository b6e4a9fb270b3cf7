"""Spells: who can cast one, its difficulty, its damage, and the Quintessence and Paradox that go with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, get_args

from rules.dice.pools import Tally
from rules.engine import points
from rules.engine.options import read_adjustment
from rules.errors import Refusal
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.rolling.throws import Throw, action_dice, action_difficulty, action_throw
from rules.games.storyteller.rounds.situation import hindrances
from rules.games.storyteller.sheet.character import TYPES, DamageType, Kind, Magick, Sheet, Spell, Weapon
from rules.games.storyteller.sheet.spells import SPHERES, read_spheres, spell_weapon, usual_type, write_spheres
from rules.games.storyteller.sheet.traits import label
from rules.games.storyteller.status import Fighter, GameScene, State, points_left, points_of, set_actions
from rules.model.characters import Points
from rules.model.events import Remark, Term, total
from rules.model.moves import Attack, Cast, Rolling
from rules.text.names import find, listed, matches

QUINTESSENCE, PARADOX = "quintessence", "paradox"
SPELL_KINDS: tuple[Kind, ...] = ("ranged", "direct")

_ABOVE_THE_SPHERE: Mapping[Magick, int] = {"coincidental": 3, "vulgar": 4, "witnessed": 5}
_MOST_EASED = 3
_EASIEST = 3
_BACKLASH_HOLDING = {"revised": 5, "20th": 10}
_BACKLASH_GAINING_20TH = 5


def suggestions(sheet: Sheet) -> dict[str, str]:
    saved = {each.name: describe(each.spell) for each in sheet.spells if each.spell}
    return saved | {f"{label(name)} {sheet.rating(name)}": "" for name in SPHERES if sheet.rating(name)}


def describe(spell: Spell) -> str:
    return ", ".join((write_spheres(spell), spell.magick, *(["rote"] if spell.rote else [])))


class Casting(NamedTuple):
    name: str
    spell: Spell
    kind: Kind
    type: DamageType

    @property
    def weapon(self) -> Weapon:
        return spell_weapon(*self)


def _named(sheet: Sheet, typed: str) -> Casting:
    spells = (Casting(it.name, it.spell, it.kind, it.damage.type) for it in sheet.spells if it.spell and it.damage)
    if matches(typed, saved := {each.name: each for each in spells}):
        return find(typed, saved, "spell")
    spell = Spell(spheres=read_spheres(typed))
    return Casting(write_spheres(spell), spell, "ranged", usual_type(spell))


def typed_spell(caster: Fighter, move: Attack | Cast) -> Casting:
    """The spell in the `sphere` option (a saved name or a list of Spheres), with the move's other options applied."""
    options = move.options
    if not (typed := str(options.get("sphere", "")).strip()):
        raise Refusal("Say which Spheres the spell uses, such as sphere:Forces 3, Prime 2")
    for name, allowed in (("magick", get_args(Magick)), ("kind", SPELL_KINDS), ("type", TYPES)):
        if options.get(name) not in (None, *allowed):
            raise Refusal(f"A spell's {name} is {listed(allowed, 'or')}.")
    name, spell, kind, damage_type = _named(caster.sheet, typed)
    spell = replace(spell, magick=options.get("magick", spell.magick), rote=options.get("rote", spell.rote))
    return Casting(name, spell, options.get("kind", kind), options.get("type", damage_type))


def quintessence_in(move: Rolling) -> int:
    return int(move.game_options.get(QUINTESSENCE, 0))


def _figure(spell: Spell) -> int:
    return spell.level + _ABOVE_THE_SPHERE[spell.magick]


def _strain(spell: Spell, *, in_a_fight: bool) -> Term:
    return Term(int(in_a_fight and not spell.rote), "in a fight")


def difficulty(caster: Fighter, spell: Spell, move: Rolling, *changes: Term, in_a_fight: bool) -> tuple[Term, ...]:
    base = Term(spell.level, "Sphere", caster.seat, trait=True)
    magick = Term(_ABOVE_THE_SPHERE[spell.magick], spell.magick, caster.seat)
    eased = Term(-quintessence_in(move), "Quintessence", caster.seat)
    return action_difficulty(move, (magick, _strain(spell, in_a_fight=in_a_fight), *changes, eased), base=base)


def spell_throw(state: State, caster: Fighter, spell: Spell, move: Rolling, *dice: Term, in_a_fight: bool) -> Throw:
    """The Arete roll to cast a spell. Wounds, range, cover and being outnumbered do not affect it."""
    terms = difficulty(caster, spell, move, *hindrances(state, caster), in_a_fight=in_a_fight)
    return action_throw(state, caster, move, action_dice(state, caster, "arete", "", move, *dice), terms)


def most_quintessence(caster: Fighter, spell: Spell, *changes: Term, in_a_fight: bool) -> tuple[int, str]:
    """The most Quintessence that can be spent to ease this spell, and the reason for that limit."""
    floor = max(_EASIEST, _figure(spell) - _MOST_EASED)
    room = max(0, _figure(spell) + total((_strain(spell, in_a_fight=in_a_fight), *changes)) - floor)
    avatar = effects.rating(caster, "avatar")
    if 0 < avatar < room:
        return avatar, f"{caster} has Avatar {avatar}"
    return room, f"its difficulty cannot go below {floor}"


def begin_casting(scene: GameScene, seat: int, spell: Spell, move: Rolling, *changes: Term) -> None:
    """Check that the fighter can cast the spell, and spend its Quintessence. `changes` modify its difficulty."""
    caster = scene[seat]
    if not effects.rating(caster, "arete"):
        raise Refusal(f"{caster} has no Arete to cast with. For another kind of power, /attack with pool and damage.")
    for sphere, dots in spell.spheres:
        if (has := effects.rating(caster, sphere)) < dots:
            raise Refusal(f"That spell takes {label(sphere)} {dots}, and {caster} has {label(sphere)} {has}.")
    if caster.status.actions.has_cast:
        raise Refusal(f"{caster} can cast only once a round, and already has.")
    set_actions(scene, seat, replace(caster.status.actions, has_cast=True))
    if spent := quintessence_in(move):
        given = read_adjustment(move.difficulty or "+0", "a difficulty")
        if not given.relative:
            raise Refusal("Quintessence cannot ease a difficulty that is set outright. Give a change, such as +2.")
        most, why = most_quintessence(
            caster, spell, *changes, Term(given.value), in_a_fight=not scene.is_between_fights
        )
        if spent > most:
            raise Refusal(f"That spell can take {most} Quintessence at most, for {why}.")
        points.change(scene, seat, QUINTESSENCE, -spent)


def refund(scene: GameScene, seat: int, move: Rolling) -> None:
    _gain(scene, seat, QUINTESSENCE, quintessence_in(move))


def _paradox(state: State, spell: Spell, tally: Tally) -> int:
    level = spell.level
    if tally.botch:
        return {"coincidental": level, "vulgar": level + 1, "witnessed": 2 * level + 2}[spell.magick]
    if spell.magick == "coincidental":
        return 0
    return level + (spell.magick == "witnessed") if state.settings["magick"] == "revised" else int(tally.result > 0)


def add_paradox(scene: GameScene, seat: int, spell: Spell, tally: Tally) -> None:
    _gain(scene, seat, PARADOX, _paradox(scene.state, spell, tally))
    is_revised = scene.state.settings["magick"] == "revised"
    if tally.botch and is_revised and points_left(scene[seat], PARADOX) < _BACKLASH_HOLDING["revised"]:
        scene.show(Remark("After a botch, the GM may run a backlash.", secret=seat))


def backlash_warning(state: State, held: Points, gained: int) -> str:
    """Offer the GM a backlash for this much Paradox. It is never forced."""
    edition = state.settings["magick"]
    if held.name != PARADOX:
        return ""
    if held.left >= _BACKLASH_HOLDING[edition]:
        return f"At {_BACKLASH_HOLDING[edition]} or more, the GM may run a backlash."
    if edition == "20th" and gained >= _BACKLASH_GAINING_20TH:
        return f"For {_BACKLASH_GAINING_20TH} or more at once, the GM may run a backlash."
    return ""


def _gain(scene: GameScene, seat: int, name: str, amount: int) -> None:
    """Add Quintessence or Paradox, unless an edit took those points off the sheet while the spell was waiting."""
    if amount and any(each.name == name for each in points_of(scene[seat])):
        points.change(scene, seat, name, amount)


def check_can_counter(defender: Fighter, spell: Spell | None) -> None:
    """Refuse a defender who cannot counter this spell (if None, any spell). A foe's secret Spheres are never named."""
    if defender.sheet.is_blank:
        return
    if not effects.rating(defender, "arete"):
        raise Refusal(f"{defender} has no Arete to counter with.")
    if spell and spell.spheres and not any(effects.rating(defender, sphere) for sphere, _ in spell.spheres):
        raise Refusal(f"{defender} has no dot in any of this spell's Spheres.")
