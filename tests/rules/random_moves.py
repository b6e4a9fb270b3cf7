"""Moves picked at random: mostly plausible, often illegal, and by anyone."""

import rules
from rules import moves
from rules.model.catalog import all_settings
from tests.rules.driver import GM

USERS = (GM, 2, 3, 4)

_SHEETS = (
    "Dex 3, Brawl 2, Dodge 2, Melee 3, Willpower 4, Armor 2; Weapons: sword, SMG; Training: Do",
    "Dex 1, Sta 1, Willpower 1",
    "Str 4, Dex 4, Melee 2 (Swords), Fortitude 2; Creature: vampire; Weapons: claw, knife",
    "Str 5, Celerity 3, Potence 2, Protean 2, Willpower 3; Creature: vampire; Generation: 7th; Weapons: stake",
    "Dex 3, Wits 1, Willpower 3, Rage 5; Creature: werewolf; Breed: lupus; Weapons: silver knife",
    "Arete 3, Forces 3, Mind 1, Willpower 4, Quintessence 4; Creature: mage; Spells: spell (Forces 2, vulgar)",
    "Cha 4, Brawl 3, Willpower 5, Presence 2, Obfuscate 2, Lure of Flames 3; Creature: vampire; Generation: 9th",
    "Sta 3, Willpower 5, Rage 4, Gnosis 3; Creature: werewolf; Gifts: Falling Touch, Mother's Touch, Clap of Thunder",
    "Brawn 2, Willpower 5; Powers: Telepathy, Torment, Blast; Expertise: blocking, Torment",
    "Prowess 5, Accuracy 6, Armor 6; Powers: Dissonance; Expertise: dodging, punch",
)
_CONDITIONS = (*rules.game_for("v20").conditions, "on fire")
_POWERS = ("strength", "dexterity", "heal", "celerity", "potence", "claws", "rage", "rage back", "crinos", "lupus")
_AIMED_POWERS = (
    *("dread gaze", "campfire", "feed", "falling touch", "mother's touch", "clap of thunder"),
    *("Jinx (action, on foes, Dice -1, 2 rounds)", "Mend (on an ally, heals 1)"),
)
_POINTS = ("blood", "rage", "paradox", "willpower")
_VALUES = {
    "position": ("flank", "rear"),
    "aim": ("head", "heart"),
    "quintessence": (1, 2, 9),
    "magick": ("vulgar", "witnessed"),
    "bonus": (-9, -1, 2, 101),
    "difficulty": ("+2", "-5", "8", "11", "hard"),
    "split": (1, 2, 9),
    "pool": ("6", "1", "dex+brawl", "willpower", "what"),
    "rolled": ("6 6", "1 2 3", "9 9 1 10", "7 7 7 7 7", "x"),
    "weapon": (
        "punch",
        "hold",
        "hold",
        "sword",
        "knife",
        "spray",
        "clinch",
        "sweep",
        "tackle",
        "disarm",
        "grab",
        "Torment",
        "Blast",
        "Dissonance",
        "spell",
    ),
    "reserve": (0, 1, 2),
    "range": ("long", "point-blank"),
    "kind": ("melee", "ranged", "direct", "mental"),
    "damage": ("+2", "4", "none", "5 lethal", "2 per success agg", "3 fire"),
    "abort": ("roll", "spend"),
    "to": ("prone", "cover"),
    "power": ("Telepathy", "Blast", "Dissonance"),
    "actions": (0, 1, 2, 3),
    "defenses": (0, 1, 2, 9),
    "extra": (0, 1, 2),
    "defense": ("ask", "ask", "auto", "auto", "best", "block", "dodge", "parry", "counter", "take"),
    "when": ("always", "timeout"),
    "keep_willpower": (0, 2),
    "amount": (1, 2, 8),
    "type": ("lethal", "aggravated", "fire", "silver"),
    "rounds": (1, 2),
    "count": (2, 61),
    "initiative": (3, 12),
    "stats": _SHEETS,
    "player": USERS,
    "surprised": ("foes", "players"),
}
_ROLL = "bonus difficulty willpower specialty split plot_point pool rolled"
# Each move, how often it is tried, and the options that it may be given.
_MOVES = {
    moves.Attack: (
        12,
        f"{_ROLL} weapon weapon weapon reserve range unseen kind damage aim position quintessence others others",
    ),
    moves.Cast: (3, f"{_ROLL} target target target target magick rote quintessence kind type reserve"),
    moves.Use: (12, "amount roll"),
    moves.Spend: (1, "amount"),
    moves.Gain: (1, "amount"),
    moves.Defend: (
        10,
        f"{_ROLL} against against protect protect abort keep_action desperate to weapon riposte power power always",
    ),
    moves.Take: (2, "plot_point always protect abort"),
    moves.Soak: (1, "plot_point rolled"),
    moves.Plan: (4, "actions actions defenses defenses extra extra every_round"),
    moves.Pass: (3, "hold hold stand stand flee"),
    moves.Delay: (2, "after"),
    moves.Escape: (1, ""),
    moves.Cancel: (2, ""),
    moves.Rule: (1, ""),
    moves.SetOrders: (2, "defense defense abort when keep_willpower to"),
    moves.Away: (1, "back back"),
    moves.Damage: (1, "type soak"),
    moves.Heal: (4, "amount"),
    moves.SetCondition: (3, "remove rounds stats"),
    moves.Add: (1, "count count player initiative minor squad squad hidden hidden"),
    moves.Reveal: (1, ""),
    moves.Join: (0.3, "initiative"),
    moves.Edit: (1, "stats player initiative"),
    moves.Remove: (0.5, ""),
    moves.Begin: (0.3, "surprised"),
    moves.AppointGm: (0.3, "remove"),
    moves.Pause: (0.3, ""),
    moves.Resume: (2, ""),
    moves.End: (0.05, ""),
}


def random_settings(rng):
    known = (each for each in all_settings().values() if each.name not in ("system", "gm_role"))
    return {each.name: rng.choice(each.values) for each in known if rng.random() < 0.4}


def random_arrival(rng, state):
    if rng.random() < 0.5:
        return {"template": rng.choice(rules.game_for(state.system).stock_characters(state.system)).name}
    return {"name": f"Number {state.last_seat}", "stats": rng.choice(_SHEETS)}


def random_move(rng, state):
    """A move and its sender."""
    (kind,) = rng.choices(list(_MOVES), [weight for weight, _ in _MOVES.values()])
    seats = [*state.everyone] * 5 + [state.last_seat + 1]
    values = {**_VALUES, **dict.fromkeys(("against", "protect", "after", "target"), seats)}
    values["others"] = [(each,) for each in seats]
    if kind is moves.SetCondition:
        values["stats"] = ("Dex +2, Soak +2", "Dice -3, Initiative +4", "Sta -9, Willpower -9, Celerity +1")
    options = _MOVES[kind][1].split()
    chosen = rng.sample(options, min(len(options), rng.choice((0, 1, 1, 2, 3))))
    given = {name: rng.choice(values.get(name, (True, True, False))) for name in chosen}
    given |= {
        moves.Attack: {"target": rng.choice(seats)},
        moves.Defend: {"maneuver": rng.choice(("block", "dodge", "parry", "counter"))},
        moves.Cast: {"sphere": rng.choice(("Forces 2", "Mind 1", "spell", "Time 5"))},
        moves.Use: rng.choice(
            ({"power": rng.choice(_POWERS)}, {"power": rng.choice(_AIMED_POWERS), "target": rng.choice(seats)})
        ),
        moves.Spend: {"points": rng.choice(_POINTS)},
        moves.Gain: {"points": rng.choice(_POINTS)},
        moves.Rule: {"allow": rng.random() < 0.5},
        moves.Damage: {"amount": rng.choice(_VALUES["amount"])},
        moves.SetCondition: {"name": rng.choice(_CONDITIONS)},
        moves.AppointGm: {"user": rng.choice(USERS)},
    }.get(kind, {})
    if "others" in given and rng.random() < 0.7:
        given |= rng.choice(({"weapon": "SMG spray"}, {"kind": "ranged"}, {"kind": "melee"}))
    if issubclass(kind, moves.Arrival):
        given |= random_arrival(rng, state)
    seat = rng.choice(seats + [each.seat for each in state.prompts] * len(seats))
    owner = state[seat].player if seat in state.combatants else None
    if rng.random() < 0.8:
        given["character"] = seat
    if rng.random() < 0.05:
        given["prompt"] = rng.randint(1, state.last_id + 1)
    return kind.from_options(**given), rng.choice((owner or GM, owner or GM, GM, rng.choice(USERS)))


def random_protection(rng, protector, friend):
    """A plausible way for one seat to step in for another."""
    given = {"character": protector, "protect": friend}
    given |= rng.choice(({}, {}, {"abort": "spend"}, {"keep_action": True}))
    ways = (moves.Defend(maneuver="block", **given), moves.Defend(maneuver="parry", **given))
    return rng.choice((*ways, moves.Take.from_options(**given)))


def random_selection(rng, menu):
    picked = {}
    for picker in menu.pickers:
        keys = [each.key for each in picker.picks]
        several = picker.field == "toggles"
        some = ".".join(rng.sample(keys, rng.randint(1, picker.most)))
        picked[picker.field] = tuple(key for key in keys if rng.random() < 0.2) if several else some
    return rules.Selection(**picked)
