"""Short answers about the rules, as a table's own settings have them."""

from collections.abc import Mapping

from rules.games.storyteller.sheet.power_words import Words
from rules.model.game.advice import Guide

_ABORT_NEEDS = {"action_left": "an ordinary action left", "not_acted": "not to have acted yet this round"}
_COUNTERS = {
    "attack": "an attack roll with that weapon, with your margin added to its successes",
    "damage": "straight to the weapon's damage, with your margin as extra dice",
}
_SHARING = {
    "penalty": "The first loses a die for each action, and every later one a die more: −2 and −3 for two actions.",
    "split": "The actions split the smallest of their pools: evenly, or as you say with split.",
}
_DESPERATE = {
    "one": "You keep to one maneuver, and an attack that it cannot meet is undefended.",
    "any": "An attack that your maneuver cannot meet is met by the best one that can.",
}
_RESISTED = "Each success takes one from the attack, and a tie is a miss."


def guide(settings: Mapping[str, str]) -> Guide:
    tens = "rolled again" if settings["specialty_tens"] == "reroll" else "worth two"
    return {
        "attack": (
            "Roll Attribute + Ability at difficulty 6. Each 1 cancels a success.",
            "/attack rolls nothing until the defender has chosen, so they choose blind.",
            f"Add willpower for one sure success, or specialty to have 10s {tens}.",
            "For a stunt, give pool, kind and damage.",
            "Clinch, sweep, tackle and disarm are among your weapons. More has aim, position and range.",
            "A spray, a spell, or an attack with a kind can have several targets, with commas between them.",
            _outnumbered(settings),
        ),
        "block": (
            f"Dexterity + Brawl, against a hand-to-hand attack that you can see. {_RESISTED}",
            "To block lethal or aggravated damage you need armor, magic or special training.",
            "Press Block when you are attacked, or ready one with /block and against.",
        ),
        "dodge": (
            f"Dexterity + {settings['dodge_ability'].capitalize()}, against any attack, even unseen. {_RESISTED}",
            "It takes room: you cannot dodge while cramped or held.",
            "Dodging a missile leaves you prone, or behind something with /dodge to:cover.",
        ),
        "parry": (
            f"Dexterity + Melee with a hand weapon, against a hand-to-hand attack that you can see. {_RESISTED}",
            *_riposte(settings),
        ),
        "counter": (
            f"Arete at difficulty {settings['counter_difficulty']}, against a spell. {_RESISTED}",
            "It takes a dot in any of the spell's Spheres, and is paid for like any other defense.",
            "Nothing else meets a direct spell. Wounds take no dice from it.",
        ),
        "abort": (
            "With no defense reserved, you give up your next action to defend.",
            f"You need {_ABORT_NEEDS[settings['abort_needs']]}.",
            "Roll Willpower and score a success, or spend a point to be sure: /dodge abort:spend.",
            "If the roll fails you keep your action, and cannot abort again this round.",
            "Before you have acted, keep_action lets you do both, with fewer dice.",
        ),
        "defending a friend": (
            "While an attack waits for a friend, press Step in, or name them: /block protect:Ann",
            "You pay as for any defense, and the attack comes to you. Your block or parry is at +1 difficulty.",
            "/take protect:Ann costs the same and rolls no defense. Nothing else stops a missile for them.",
            "If your abort fails, the attack still waits for them.",
            "With no attack open on them, it is readied for the first one this round that it can meet.",
            "You cannot step in while held, or against an attack that is unseen, direct or on several targets.",
        ),
        "multiple actions": (
            "Attack and keep a defense with /attack reserve:1 or lay out your round with /plan.",
            _SHARING[settings["multiple_actions"]],
            "A reserved defense needs no abort.",
            "Celerity and Rage give actions at full pool through /use, and anything else through /plan extra:1.",
        ),
        "desperate defense": (
            "Before you have used an action, give the whole round to defense: /dodge desperate:true.",
            "The first attack meets your full pool, and each later one a die fewer.",
            _DESPERATE[settings["desperate_maneuvers"]],
        ),
        "damage": _damage(settings),
        "powers": (
            "Press Powers on your turn or in /status. Your sheet's Disciplines, Gifts and Spheres bring theirs.",
            "A power that would help against an attack is offered on its prompt.",
            "Write any other in one line: see /help topic:clauses",
            "Keep it with Add a power, under /character show, which says what it will do. "
            "For a one-off, give the whole line to /use.",
            "A line can use any trait or points on your sheet. Add your own like this: Usury 3; Points: Glamour 4/5",
            "For only an effect, use /condition name:Shield stats:Soak +2",
            "/help has each power of the library by name. The GM calls for frenzy and other checks from /status.",
        ),
        "clauses": (
            f"In any order: {Words.example}",
            "Cost: 1 blood · X Gnosis · up to 3",
            "Time: action · free · always · once a fight · from next round",
            "Roll: roll Cha+Occult · difficulty 7 · difficulty their Sta+3",
            "Who gets every effect, or else you: on a foe · on foes · on an ally · on allies · needs a hold",
            "Their defense: hand-to-hand · ranged · resisted by Sta at 8",
            "Figures: Str +2 · Soak +1 · Armor +1 · Initiative +2 · Dice -1 · Difficulty +1 · Damage +1 · Actions +1",
            "Harder to hit: attackers +1",
            "Attacks: claw damage +2 · sword aggravated · gives tail (brawl Str+1 lethal)",
            "Any condition: prone · ends frenzy",
            "Levels: deals 2 lethal · deals 1 fire each round · no soak · soak at 7 · heals 2",
            "Points: gains 2 Rage · loses 1 Rage · steals 1 blood",
            "After an effect: per success · per 2 successes · per point · at 3 successes · on failure",
            "One duration, or else the fight: 3 rounds · 1 round per success · this round",
            'Anything else: "a note in quotes"',
        ),
        "magick": (
            "/cast sphere:Forces 3 rolls Arete once a round, as an action. With a target it is an attack.",
            "Difficulty is the highest Sphere + 3, + 4 if vulgar, + 5 if witnessed, and + 1 in a fight unless a rote.",
            "Each point of Quintessence takes 1 off. Paradox is added for you.",
            "Give effect for one that does anything else, in the words of /help topic:clauses",
            "To cast by button, keep it on your sheet: Spells: Ward (Forces 2, rote, Soak +1 per success)",
        ),
    }


def _riposte(settings: Mapping[str, str]) -> tuple[str, ...]:
    if settings["parry_counter"] == "none":
        return ()
    return (
        f"Beat a Brawl attack with a lethal weapon and you counter: {_COUNTERS[settings['parry_counter']]}.",
        "To hold the counter back, use /parry riposte:false.",
    )


def _outnumbered(settings: Mapping[str, str]) -> str:
    attacker = "hand-to-hand attacker" if settings["outnumbered_by"] == "close" else "attacker"
    counting = "beyond the first" if settings["outnumbered_from"] == "second" else "of them"
    most = "at most +4" if settings["outnumbered_cap"] == "10" else "up to difficulty 9"
    return f"With more than one {attacker} on you, each {counting} adds 1 to your difficulties, {most}."


def _damage(settings: Mapping[str, str]) -> tuple[str, ...]:
    def ones(roll: str) -> str:
        return "1s cancel successes" if settings[f"ones_on_{roll}"] == "on" else "1s cancel nothing"

    soaked = "bashing and lethal" if settings["soak_lethal"] == "on" else "bashing only"
    cut = "attacks, defenses and Strength damage" if settings["wounds_cut_damage"] == "on" else "attacks and defenses"
    daze = "More levels at once than your Stamina (+2 for vampires and werewolves) cost you the next round."
    if settings["daze_at"] == "stamina":
        daze = "As many levels at once as your Stamina cost you the next round."
    return (
        f"Roll the weapon's dice, and one more for each success after the first; {ones('damage')}.",
        f"Soak with Stamina and armor; {ones('soak')}. A mortal's Stamina soaks {soaked}.",
        f"Wounds take dice from {cut}.",
        *([daze] if settings["daze"] == "on" else []),
        "For anything else there are /damage and /heal.",
    )
