"""What is kept about one user, as data for them to take away."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import rules
from bot.features.characters.saved import stats_in_full
from bot.render.events import Names
from bot.render.logs import iso_time, move_data
from bot.store.encounters import Fight
from bot.store.log import Entry, Seat
from bot.store.personal import HeldCharacter, Holdings, Person
from bot.store.standalone_rolls import OpenRoll
from rules import Combatant, Encounter, rolls_in

FORMAT = 1

_Data = dict[str, Any]


def person_data(
    person: Person,
    held: Holdings,
    attacks: Mapping[int, Encounter],
    rolls: Mapping[int, OpenRoll],
    fights: Sequence[_Data],
) -> _Data:
    """A user's whole export, ready for JSON. Ids are strings, as many parsers round numbers as long as Discord's."""
    return {
        "format": FORMAT,
        "server": str(person.guild),
        "user": str(person.user),
        "characters": list(map(_character, held.characters)),
        "deleted_characters": [
            {"name": each.name, "system": each.system, "stats": stats_in_full(each), "deleted_at": iso_time(at)}
            for at, each in held.deleted
        ],
        "prepared_fights": [_prepared(name, each) for name, each in held.prepared.items()],
        "encounters": fights,
        "rolls_outside_encounters": [
            {"at": iso_time(at), "unanswered_attack": _attack(attacks.get(interaction))}
            | ({"open_roll": asdict(rolls[interaction])} if interaction in rolls else {})
            for at, interaction in held.rolls
        ],
    }


def fight_data(fight: Fight, user: int, seats: Mapping[int, Seat], their_moves: Sequence[Entry], names: Names) -> _Data:
    """A user's part in one fight. `their_moves` must already be stripped of secrets that the user may not see."""
    state, waiting = fight.state, fight.next_notes.get(user)
    return {
        "name": state.name,
        "system": state.system,
        "channel": str(fight.place.channel),
        "ended": state.ended,
        "gm": user in state.gms,
        "combatants": [
            _combatant(state, state[seat]) if seat in state.combatants else {"name": each.name, "left": True}
            for seat, each in seats.items()
            if each.player == user
        ],
        "next_note": waiting and waiting.words,
        "next_note_link": waiting and waiting.link,
        "moves": [_move(each, names) for each in their_moves],
    }


def _character(held: HeldCharacter) -> _Data:
    return {
        "name": held.saved.name,
        "system": held.saved.system,
        "stats": stats_in_full(held.saved),
        "used_in": list(map(str, held.used_in)),
        "shared_in": list(map(str, held.shared_in)),
        "stats_before_last_change": held.before_last_change and stats_in_full(held.before_last_change),
        "called_rolls": [each and asdict(each) for each in held.called_rolls],
    }


def _prepared(name: str, fight: Encounter) -> _Data:
    return {
        "name": name,
        "title": fight.name,
        "system": fight.system,
        "settings": rules.carried_settings(fight),
        "conditions": [each.name for each in fight.terrain],
        "foes": [
            {**_combatant(fight, each), "minor": each.minor, "squad": each.squad, "hidden": seat in fight.hidden}
            for seat, each in fight.everyone.items()
        ],
    }


def _combatant(state: Encounter, combatant: Combatant) -> _Data:
    game = rules.game_for(state.system)
    return {
        "name": combatant.name,
        "stats": game.write_sheet(combatant.sheet, rules.vitals_of(game, combatant)),
        "conditions": [each.name for each in combatant.conditions],
        "orders": combatant.orders and asdict(combatant.orders),
        "posted_ahead": combatant.posted and combatant.posted.move.options,
        "away": combatant.away is not None,
    }


def _move(entry: Entry, names: Names) -> _Data:
    rolls = [
        {"kind": each.kind, "by": names(each.by), "dice": each.dice, "result": each.result}
        for each in rolls_in(entry.events)
    ]
    return {**move_data(entry, names), "rolls": rolls}


def _attack(state: Encounter | None) -> _Data | None:
    if state is None or not state.attacks:
        return None
    attack = state.attacks[0]
    names = {"character": state[attack.attacker].name, "target": state[attack.target].name, "weapon": attack.title}
    return attack.move.options | names
