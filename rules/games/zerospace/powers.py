"""ZeroSpace's part in using a described power. It has no roll, so this is little more than its action."""

from collections.abc import Iterator

from rules.engine import power_offers
from rules.errors import Refusal
from rules.games.zerospace import defenses
from rules.games.zerospace.sheet.character import Sheet
from rules.games.zerospace.sheet.power_words import Words
from rules.games.zerospace.sheet.weapon_text import write_weapon
from rules.games.zerospace.status import Fighter, GameScene, State
from rules.model.characters import ListedPower
from rules.model.choices import Action
from rules.model.moves import Use
from rules.model.powers import KnownPower, Power
from rules.model.usage import Usage
from rules.sheets.powers.explaining import explain
from rules.sheets.powers.reading import read_power
from rules.sheets.powers.writing import write_power
from rules.text.names import find, matches


def always_on(sheet: Sheet) -> Iterator[Power]:
    return (each for each in sheet.described_powers if each.time == "always")


def listed_on(sheet: Sheet) -> Iterator[ListedPower]:
    for each in sheet.described_powers:
        yield ListedPower(each.name, write_power(each, Words(sheet)), explain(KnownPower(power=each)))
    for attack in sheet.powers:
        yield ListedPower(attack.name, write_weapon(attack), "It is an attack, and among their weapons.")


def _usable(state: State, fighter: Fighter) -> list[KnownPower]:
    known = (KnownPower(power=each) for each in fighter.sheet.described_powers if each.time != "always")
    return [each for each in known if state.is_between_fights or not each.is_new_night]


def suggestions(state: State, fighter: Fighter) -> dict[str, str]:
    return {each.power.name: power_offers.summary(each) for each in _usable(state, fighter)}


def actions(state: State, fighter: Fighter, *, defending: bool) -> Iterator[Action]:
    for key, known in power_offers.keyed(_usable(state, fighter)):
        if not defending:
            yield from power_offers.actions(state, fighter, key, known)
        elif power_offers.may_defend(known.power):
            yield from power_offers.actions(state, fighter, key, power_offers.for_oneself(known))


def power_for(scene: GameScene, seat: int, move: Use) -> KnownPower:
    sheet = scene[seat].sheet
    if move.is_one_off:
        return KnownPower(power=read_power(move.power, Words(sheet)))
    own = {each.name: each for each in sheet.described_powers}
    if not matches(move.power, own) and (found := matches(move.power, {each.name: each for each in sheet.powers})):
        raise Refusal(f"{min(found)} is an attack. Make it with /attack.")
    if not own:
        raise Refusal(f"{scene[seat]} has no power to use. Give a whole line, such as {Words.example}")
    return KnownPower(power=find(move.power, own, "power"))


def spend_action(scene: GameScene, usage: Usage) -> int:
    """Take the task action that a use needs. Returns the one success of a power with no roll."""
    if usage.takes_action:
        defenses.use_action(scene, usage.user)
    return 1
