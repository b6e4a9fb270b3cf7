"""Plays scripts against the rules, with loaded dice.

    Thug /attack target:Mira weapon:punch     a move by Thug's player, the `GM`, or the `clock`
    Mira /dodge abort:spend
      attack Thug 8 7 1 2 @6 = 1              each roll that the move must make, with the faces that it gets
      defense Mira 5d @6 = 2                  five d10s, two of them successes and none a 1
      Mira.health X/                          also .points, .blood and the like, .conditions and .powers; `-` is nothing
      turn Thug                               also `round`, `waiting`, `asked` and `paused`
      says some words                         a pattern, sought in what the GM is told
    Mira /take
      refused no attack                       a pattern, sought in the refusal
    set initiative once

A move must make exactly the rolls that are listed under it.
"""

import re
import shlex
import textwrap
from functools import partial

import pytest

import rules
from bot.store.codec import pack_events, pack_state, unpack_events, unpack_state
from rules import moves

GM = 1

STORYTELLER = {
    "Mira": "Str 2, Dex 3, Sta 2, Wits 3, Brawl 1, Dodge 2, Athletics 1, Melee 3, Firearms 2, Willpower 5; "
    "Weapons: sword, club, light pistol",
    "Thug": "Str 3, Dex 2, Sta 3, Wits 2, Brawl 2, Melee 1, Firearms 1, Willpower 3; "
    "Weapons: knife, club, light pistol",
}
ZEROSPACE = {
    "Vex": "Brawn 3, Agility 4, Willpower 3, Prowess 4, Accuracy 4; Weapons: blaster (ranged 4), vibroknife (melee 1)",
    "Ace": "Brawn 3, Agility 4, Willpower 3, Prowess 4, Accuracy 4; Expertise: blocking, dodging",
    "Brute": "Brawn 5, Agility 3, Willpower 2, Prowess 4, Accuracy 3; Weapons: blaster (ranged 4)",
    "Seer": "Brawn 2, Willpower 4; Powers: Telepathy",
    "Witch": "Brawn 2, Willpower 5; Powers: Telepathy, Torment, Blast, Dissonance",
}
SHEETS = {
    **STORYTELLER,
    **dict.fromkeys(("Ox", "Rat", "Cur", "Eel", "Fox"), STORYTELLER["Thug"]),
    "Nell": STORYTELLER["Mira"],
    "Vera": "Str 3, Dex 3, Sta 3, Wits 2, Athletics 2, Dodge 2, Brawl 2, Survival 1, Willpower 5; "
    "Creature: vampire; Generation 12; Blood Pool 10",
    "Grim": "Str 3, Dex 3, Sta 3, Wits 2, Athletics 2, Brawl 2, Primal-Urge 2, Willpower 4, Rage 6; "
    "Creature: werewolf; Breed: homid",
    "Wen": "Dex 3, Sta 2, Dodge 2, Athletics 2, Willpower 5, Arete 3, Forces 3, Prime 2, Mind 2, Quintessence 6; "
    "Creature: mage; Spells: Lightning (Forces 3, Prime 2, vulgar, aggravated)",
    "Sable": "Dex 3, Sta 2, Dodge 1, Willpower 5, Arete 4, Forces 1, Life 2; Creature: mage",
    **ZEROSPACE,
    **dict.fromkeys(("Hulk", "Lout"), ZEROSPACE["Brute"]),
}

_COMMANDS = {
    **{name: partial(moves.Defend.from_options, maneuver=name) for name in ("block", "dodge", "parry", "counter")},
    "allow": partial(moves.Rule, allow=True),
    "refuse": partial(moves.Rule, allow=False),
    "orders": moves.SetOrders,
    "condition": moves.SetCondition,
    "gm": moves.AppointGm,
}
_TEXT_OPTIONS = ("difficulty", "pool", "rolled", "damage")
_ROLL = re.compile(r"([a-z]+) (\S+) ?(.*?) ?(@\d+)? = (-?\d+)")


class LoadedDice:
    def __init__(self, faces=()):
        self.faces = list(faces)
        self.drawn = 0

    def randint(self, a, b):
        self.drawn += 1
        return self.faces.pop(0) if self.faces else 2


def text_of(events):
    """Every word of these events, with seats still in place of names."""
    lines = []
    for event in events:
        lines.append(event.headline)
        for step in event.steps:
            if isinstance(step, rules.Roll):
                lines += [step.heading, *map(str, step.sums), step.arithmetic]
            else:
                lines.append(f"{step.word} {step.track}" if isinstance(step, rules.Health) else step.text)
    return "\n".join(lines)


def assert_storable(state, events=()):
    """The bot checks types only when it reads, so a wrong one would show only after a restart."""
    assert unpack_state(state.system, pack_state(state)) == state
    assert unpack_events(pack_events(events)) == events


class Table:
    """A fight under way. `cast` is in initiative order, such as `foe Thug, Mira [Armor 2; Training: Do]`."""

    def __init__(self, cast, system="mage-revised", *, begin=True, **settings):
        self.settings = settings
        self.state = rules.start(system, gm=GM, settings=settings)
        self.users = {"GM": GM, "clock": None}
        self.events = ()
        for place, (foe, name, changes) in enumerate(re.findall(r"(foe )?(\w+)(?: \[(.*?)\])?", cast)):
            player = None if foe else self.user(name)
            read = rules.game_for(system).read_sheet(SHEETS.get(name, ""))
            given = {"sheet": read.sheet, "vitals": read.vitals, "stats": changes}
            self.apply(moves.Add(name=name, player=player, initiative=20 - place, **given))
        if begin:
            self.apply(moves.Begin())

    def __getitem__(self, name):
        return next(each for each in self.state.combatants.values() if each.name == name)

    def user(self, name):
        return self.users.setdefault(name, 100 + len(self.users))

    def apply(self, move, by="GM", dice=None):
        outcome = rules.apply(self.state, move, dice or LoadedDice(), by=self.user(by))
        self.state, self.events = outcome.state, outcome.events
        assert_storable(self.state, self.events)

    def prompt(self, name, kind=None):
        return next(each for each in self.state.prompts if each.seat == self[name].seat and kind in (None, each.kind))

    def menu(self, name, kind=None, **selection):
        return rules.menu(self.state, self.prompt(name, kind), rules.Selection(**selection))

    def told(self, viewer="GM"):
        """What this user reads of the latest move."""
        hidden = rules.hidden_from(self.state, self.user(viewer))
        return rules.spell_out(self.state, text_of(rules.redact(self.events, hidden)))

    def play(self, script):
        for step in re.split(r"\n(?=\S)", textwrap.dedent(script).strip()):
            command, *expected = filter(None, map(str.strip, step.splitlines()))
            try:
                self._step(shlex.split(command), expected)
            except (AssertionError, rules.Refusal, pytest.fail.Exception) as failure:
                failure.add_note(f"at: {command}")
                raise
        return self

    def _step(self, words, expected):
        if words[0] == "set":
            self.settings = {**self.settings, words[1]: words[2]}
            self.state = rules.configure(self.state, self.settings)
            words = ["clock", "/refresh"]
        move = self.move(shlex.join(words[1:]))
        rolls = [_scripted(found) for found in map(_ROLL.fullmatch, expected) if found]
        faces = [face for roll in rolls for face in roll[2]]
        dice = LoadedDice(faces)
        if expected and expected[0].startswith("refused "):
            with pytest.raises(rules.Refusal, match=f"(?i){expected.pop(0).removeprefix('refused ')}"):
                self.apply(move, words[0], dice)
            assert not dice.drawn, "a refusal rolled dice"
        else:
            self.apply(move, words[0], dice)
            made = [self._as_scripted(roll) for roll in rules.rolls_in(self.events)]
            assert made == rolls, f"expected {rolls}, but rolled {made}"
            due = sum(len(roll.dice) for roll in rules.rolls_in(self.events) if not roll.typed)
            assert dice.drawn == due, f"drew {dice.drawn} dice and showed {due}"
        for line in expected:
            if not _ROLL.fullmatch(line):
                self._check(*line.split(" ", 1))

    def move(self, typed):
        command, *words = shlex.split(typed.removeprefix("/"))
        options = dict(word.split(":", 1) for word in words)
        if command == "timeout":
            return moves.Timeout(prompt=self.prompt(options["character"], options.get("kind")).id)
        kind = _COMMANDS.get(command) or getattr(moves, command.capitalize()).from_options
        return kind(**{name: self._value(name, text) for name, text in options.items()})

    def _value(self, name, text):
        if name in ("player", "user"):
            return self.user(text)
        if name not in _TEXT_OPTIONS and re.fullmatch(r"-?\d+", text):
            return int(text)
        return {"true": True, "false": False}.get(text, text)

    def _as_scripted(self, roll):
        return roll.kind, self.state[roll.by].name, roll.dice, roll.difficulty, roll.result

    def _check(self, subject, wanted):
        if subject == "says":
            assert re.search(wanted, self.told()), f"expected {wanted!r} in {self.told()!r}"
            return
        found = self._observe(subject)
        found = ", ".join(sorted(found)) if isinstance(found, list) else found
        assert ("-" if found in ("", None) else str(found)) == wanted, f"{subject} is {found!r}, not {wanted}"

    def _observe(self, subject):
        view = rules.view(self.state, GM)
        name, _, trait = subject.partition(".")
        if trait:
            each = next(each for each in view.combatants if each.name == name)
            conditions = [condition.name for condition in each.conditions]
            named = {points.name: points.left for points in each.named_points}
            facts = {"health": each.health.marks, "points": each.points, "conditions": conditions, **named}
            return {**facts, "powers": list(each.powers)}[trait]
        return {
            "round": view.round,
            "turn": view.turn and self.state[view.turn].name,
            "waiting": list(view.waiting_for),
            "asked": [f"{each.name} {each.kind}" for each in view.prompts],
            "paused": self.state.paused,
        }[subject]


def _scripted(found):
    kind, name, dice, difficulty, result = found.groups()
    if dice.endswith("d"):
        faces = (10,) * int(result) + (2,) * (int(dice[:-1]) - int(result))
    else:
        faces = tuple(map(int, dice.split()))
    return kind, name, faces, difficulty and int(difficulty[1:]), int(result)


def play(cast, script, system="mage-revised", **settings):
    return Table(cast, system, **settings).play(script)
