"""What a prompt says before anything is rolled: the attack, the odds, and a turn's choices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.effects import in_successes
from rules.errors import Refusal
from rules.games.storyteller.advice.chances import Wounds, exchange
from rules.games.storyteller.advice.guesses import guessed_damage
from rules.games.storyteller.attacking.arsenal import KINDS, arsenal, describe_effect, empowered, spare_bite, usable
from rules.games.storyteller.attacking.pools import (
    POSITIONS,
    RANGES,
    after_waiting_attacks,
    is_rolled,
    public_throw,
    share_of,
    strike_throw,
)
from rules.games.storyteller.defending.declaring import NO_DICE_LEFT, defenses_left
from rules.games.storyteller.defending.defenses import (
    ALL_MANEUVERS,
    Defense,
    abort_pool,
    can_block_blades,
    chosen_defense,
    is_unseen,
)
from rules.games.storyteller.defending.pools import defense_throw
from rules.games.storyteller.house_rules import DISARMED, HELD, PRONE
from rules.games.storyteller.powers import magick, rolls
from rules.games.storyteller.rolling import effects, throws
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.sheet.character import Damage
from rules.games.storyteller.sheet.weapons import STOCK
from rules.games.storyteller.status import Fighter, GameScene, State, Strike, set_actions, willpower_left
from rules.games.storyteller.wounds import health
from rules.games.storyteller.wounds.aims import AIMS, LEVELS_TO_STAKE, can_stake, would_stake
from rules.games.storyteller.wounds.damage import (
    DamageRoll,
    damage_roll,
    power_damage,
    power_wound,
    soak_roll,
    wounding,
)
from rules.model import moves
from rules.model.choices import MORE, POWERS, Action, Odds, Toggle
from rules.sheets.powers.explaining import gist
from rules.text.names import counted

_HOLD = Action(key="hold", label="Hold for defense", move=moves.Pass(hold=True), group=MORE)
_DESPERATE = tuple(
    Action(key=f"desperate-{it}", label=f"Desperate {it}", move=moves.Defend(maneuver=it, desperate=True), group=MORE)
    for it in ALL_MANEUVERS
)


def describe(state: State, strike: Strike) -> str:
    if wound := strike.blow.wounding:
        throw = soak_roll(state, state[strike.defender], wound).throw
        return f"{wound.levels} {wound.type} damage, and {throw} to soak it."
    if landing := strike.blow.to_resist:
        dice = rolls.resistance_throw(state, state[strike.target], landing.power) or "no dice"
        return f"{in_successes(landing.successes)} ({gist(landing.power)}), and {dice} to resist it."
    weapon = strike.blow.weapon
    harmless = gist(weapon.power) if weapon.power else "a hold" if weapon.holds else "no damage"
    facts = (
        KINDS[weapon.kind] + (" spell" if weapon.spell else ""),
        weapon.damage.source or weapon.damage.type if weapon.damage else harmless,
        f"aimed at the {strike.blow.aim}" if strike.blow.aim else "",
        f"shared among {share_of(state, strike)[1]}" if weapon.sprays and strike.volley else "",
        "unseen" if is_unseen(state, strike) else "",
    )
    harm = f" {_to_them(state, strike, weapon.damage)}" if weapon.damage else ""
    if resistance := _resistance(state, strike):
        harm = f" You then resist with {resistance}."
    throw = strike_throw(state, strike)
    return f"{', '.join(filter(None, facts))}: {throw}{' to hit' * throw.needs_dice}.{harm}"


def _to_them(state: State, strike: Strike, damage: Damage) -> str:
    wound = wounding(state[strike.target], strike.blow, damage, 0)
    soak = soak_roll(state, state[strike.target], wound)
    soaks = f"soak it with {soak.throw}" if soak.pool.size else "cannot soak it"
    if soak.halved:
        soaks += ", and halve the rest"
    if would_stake(state[strike.target], strike.blow):
        soaks += f", and {LEVELS_TO_STAKE} levels would stake you"
    return f"It is {wound.type} to you: you {soaks}." if damage.source or wound.type != damage.type else f"You {soaks}."


def _resistance(state: State, strike: Strike) -> Throw | None:
    power = strike.blow.weapon.power
    return rolls.resistance_throw(state, state[strike.target], power) if power else None


def wounds_of(state: State, strike: Strike) -> list[Wounds]:
    """Each kind of damage that a hit would do, as far as the defender knows, with their soak for it."""
    defender, weapon = state[strike.target], strike.blow.weapon
    if power := weapon.power:  # Its effects are on the prompt, and so are no secret.
        soaks = {
            kind: soak_roll(state, defender, power_wound(defender, power, 0, kind)) for kind in power_damage(power)
        }
        return [(damage, replace(soaks[kind], least=0)) for kind, damage in power_damage(power).items()]
    if weapon.damage is None:
        return []
    damage = (
        guessed_damage(state, strike)
        if state.keeps_from(defender, strike.attacker)
        else damage_roll(state, state[strike.attacker], strike.blow, weapon.damage)
    )
    if weapon.disarms and isinstance(damage, DamageRoll):
        damage = replace(damage, disarms_above=effects.rating(defender, "strength"))
    return [(damage, soak_roll(state, defender, wounding(defender, strike.blow, weapon.damage, 0)))]


def odds(state: State, strike: Strike, move: moves.Defend | None) -> Odds:
    defense = None if move is None else chosen_defense(state, strike, move)
    return odds_against(state, strike, defense, wounds_of(state, strike))


def odds_against(state: State, strike: Strike, defense: Defense | None, wounds: Sequence[Wounds]) -> Odds:
    """The odds of an attack that would do these `wounds`, against a defense or against none."""
    defender = state[strike.target]
    resisting, abort = (defense.throw.pool, abort_pool(state, defender, defense)) if defense else (None, None)
    resistance = _resistance(state, strike)
    levels_left = health.boxes(defender) - len(defender.status.marks)
    found = exchange(
        attack=public_throw(state, strike).pool,
        defense=resisting,
        abort=abort,
        wounds=wounds,
        resistance=resistance.pool if resistance else None,
        share=share_of(state, strike),
        levels_to_fall=min(levels_left, LEVELS_TO_STAKE) if would_stake(defender, strike.blow) else levels_left,
    )
    is_guessed = strike.blow.weapon.damage is not None and state.keeps_from(defender, strike.attacker)
    return replace(found, is_estimate=is_guessed)


def weapons(state: State, seat: int, *, stock: bool = False) -> dict[str, str]:
    fighter, bite = state[seat], spare_bite(state, state[seat])
    own = (*usable(fighter, stock=stock).values(), *([bite] if bite else []))
    return {each.name: f"{KINDS[each.kind]} · {describe_effect(empowered(fighter, each))}" for each in own}


def turn_actions(fighter: Fighter, attack: moves.Attack | None) -> Iterator[Action]:
    spent = fighter.status.actions
    if attack and not (spent.left.defenses or spent.left.extra or spent.declared) and spent.plan.size == 1:
        yield Action(key="guarded", label="Attack, keep a defense", move=replace(attack, reserve=1))
    if fighter.has(HELD):
        yield Action(key="escape", label="Escape", move=moves.Escape())
    if fighter.has(PRONE, DISARMED):
        yield Action(
            key="stand", label="Stand" if fighter.has(PRONE) else "Pick up weapon", move=moves.Pass(stand=True)
        )
    yield from (_HOLD, *_DESPERATE)
    if attack:
        yield from _eased(fighter, attack)


def _eased(fighter: Fighter, attack: moves.Attack) -> Iterator[Action]:
    """An action for each amount of Quintessence that could ease the attack, if it is a saved spell."""
    spell = next((each.spell for each in fighter.sheet.spells if each.name == attack.weapon), None)
    most = magick.most_quintessence(fighter, spell, in_a_fight=True)[0] if spell else 0
    for amount in range(1, most + 1):
        move = replace(attack, game_options={**attack.game_options, magick.QUINTESSENCE: amount})
        yield Action(key=f"ease-{amount}", label=f"Cast with {amount} Quintessence", move=move, group=POWERS)


def attack_toggles(fighter: Fighter, attack: moves.Attack) -> Iterator[Toggle]:
    weapon = arsenal(fighter).get(attack.weapon or "") or STOCK[attack.weapon or ""]
    for name, aim in AIMS.items() if weapon.damage and not weapon.spell else ():
        damage = f", +{aim.damage} damage" if aim.damage else ""
        about = f"+{aim.difficulty} difficulty{damage}{'; can stake a vampire' * can_stake(weapon, name)}"
        yield Toggle(key=name[-2:], label=f"Aim at the {name}", about=about, options={"aim": name})
    for name, dice in POSITIONS.items():
        about = f"{counted(dice, 'die', 'dice')} more"
        yield Toggle(key=name[0], label=f"From the {name}", about=about, options={"position": name})
    for name, change in RANGES.items() if weapon.kind == "ranged" and not weapon.spell else ():
        if change:
            about = f"{change:+} difficulty"
            yield Toggle(key=name[0], label=f"{name.capitalize()} range", about=about, options={"range": name})
    if (points := willpower_left(fighter)) and not fighter.status.actions.willpower_used:
        yield Toggle(key="w", label="Willpower for a success", about=f"{points} left", options={"willpower": True})
    if fighter.sheet.specialties:
        yield Toggle(key="y", label="Use a specialty", about="10s do more", options={"specialty": True})
    yield Toggle(key="u", label="Unseen", about="It cannot be blocked or parried", options={"unseen": True})


def preview(trial: GameScene, seat: int, move: moves.Move) -> str:
    """Describe an action for its button: its dice, and the defenses left after it. `trial` is a scratch scene."""
    state, fighter = trial.state, trial[seat]
    match move:
        case moves.Attack():
            strike = state.attacks[-1]
            before = after_waiting_attacks(replace(state, attacks=state.attacks[: -len(state.parts_of(strike))]), seat)
            throw = strike_throw(state, strike, before)
            set_actions(trial, seat, throws.counting(before, throw))
            dice = str(throw) if is_rolled(strike.blow.weapon, fighter, state[strike.target]) else "no roll needed"
            left = defenses_left(trial.state, trial[seat])
            if move.reserve and left == NO_DICE_LEFT:
                raise Refusal("The defense would have no dice.")
            return f"{strike.title}, {dice}; {left}"
        case moves.Defend():
            throw = defense_throw(state, fighter, move, fighter.status.actions)
            return f"{throw}, one fewer for each later attack{_cannot_meet(state, fighter, move.maneuver)}"
        case moves.Pass(hold=True):
            return "no attack; defend without aborting"
        case moves.Pass() | moves.Escape():
            return defenses_left(state, fighter)
    return ""


def _cannot_meet(state: State, fighter: Fighter, maneuver: str) -> str:
    """A clause for a desperate defense's preview, naming the attacks that this maneuver cannot stop."""
    others = {
        "block": "missiles or unseen attacks" if can_block_blades(state, fighter) else "blades, missiles or the unseen",
        "parry": "missiles or unseen attacks",
        "counter": "anything but a spell",
    }.get(maneuver)
    if others is None:
        return ""
    if state.settings["desperate_maneuvers"] == "any":
        return f"; against {others} your best other defense is used"
    return f"; no use against {others}"
