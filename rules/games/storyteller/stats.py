"""Reading a Storyteller sheet from stat text, and writing one back."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import get_args

from rules import limits
from rules.core.sheets import Reading, Vitals
from rules.errors import Refusal
from rules.games.storyteller.health_text import read_track, read_wounds, write_track, write_wounds
from rules.games.storyteller.sheet import STANDARD_TRACK, Creature, Sheet
from rules.games.storyteller.traits import ATTRIBUTES, COMBAT_ABILITIES, VOCABULARY, label
from rules.games.storyteller.weapon_text import read_weapon, write_weapon
from rules.text.account import TRAITS, UNKNOWN_RATING, Account, check_count, within
from rules.text.entries import Rating, writable
from rules.text.names import listed, matches, quote
from rules.text.stat_block import StatBlock, read_block
from rules.text.vocabulary import capitalized

MOST_DOTS = 20
MOST_SOAK = 50
DEFAULTS = {**dict.fromkeys(ATTRIBUTES, 2), **dict.fromkeys(COMBAT_ABILITIES, 0), "willpower": 3}

_USED_IN_EVERY_FIGHT = ("strength", "dexterity", "stamina", "wits", "athletics", "brawl", "dodge", "melee", "willpower")
_CREATURES: Mapping[str, Creature] = {
    **{creature: creature for creature in get_args(Creature)},
    "human": "mortal",
    "kindred": "vampire",
    "garou": "werewolf",
}
_PENALTY = re.compile(r"(?:dex\w* )?penalty:? -?(\d{1,2})|-(\d{1,2})(?: dex\w*)?(?: penalty)?", re.IGNORECASE)
_EXAMPLE = "Str 2, Dex 3, Sta 2, Brawl 1, Dodge 2, Melee 3, Willpower 5; Weapons: sword"
_UNHURT = Vitals()


def read_sheet(text: str, base: Sheet | None = None) -> Reading[Sheet]:
    """The sheet that the text describes or, given a `base`, that sheet with only what the text names changed."""
    block = read_block(text, VOCABULARY)
    account = Account(block, VOCABULARY)
    ratings = account.ratings()
    named = set(ratings)
    sheet = _with_protection(base or Sheet(traits=DEFAULTS), ratings, account)
    current = _take_current_willpower(ratings)
    sheet = _with_traits(sheet, ratings, account)
    sheet = _with_lists(sheet, block, account)
    sheet, health = _with_health(sheet, block, account)

    for trait in assumed_traits(sheet, named):
        account.assume(trait)
    if base and sheet.soak and "soak" not in named and named & {"stamina", "fortitude", "armor"}:
        account.leave_out(_write_soak(sheet.soak), "the sheet states it outright, so it stays until you change it too")

    willpower = sheet.rating("willpower")
    points = within(current.numbers[0], 0, willpower, current.text) if current else willpower
    vitals = Vitals(health=health, points=None if points == willpower else points)
    return account.close(sheet, vitals, written=write_sheet(sheet), example=_EXAMPLE, edited=base is not None)


def write_sheet(sheet: Sheet, vitals: Vitals = _UNHURT) -> str:
    """Text that reads back to an equal sheet and equal vitals."""
    others = sorted(trait for trait in sheet.traits if trait not in DEFAULTS)
    willpower = sheet.rating("willpower")
    left = "" if vitals.points is None or vitals.points >= willpower else f"{vitals.points}/"
    penalty = "" if sheet.stated_armor_penalty is None else f" (penalty {sheet.stated_armor_penalty})"
    lines = (
        f"Physical: {_write_traits(sheet, ATTRIBUTES[:3])}",
        f"Social: {_write_traits(sheet, ATTRIBUTES[3:6])}",
        f"Mental: {_write_traits(sheet, ATTRIBUTES[6:])}",
        f"Combat: {_write_traits(sheet, COMBAT_ABILITIES)}",
        f"Other: {_write_traits(sheet, others)}" if others else "",
        f"Willpower {left}{willpower}",
        f"Creature: {sheet.creature}",
        f"Weapons: {', '.join(map(write_weapon, sheet.weapons)) or 'none'}",
        f"Training: {', '.join(sheet.training)}" if sheet.training else "",
        f"Armor {sheet.armor}{penalty}",
        _write_soak(sheet.soak) if sheet.soak else "",
        f"Health levels: {write_track(sheet.track)}" if sheet.track != STANDARD_TRACK else "",
        f"Wounds: {write_wounds(vitals.health)}" if vitals.health else "",
    )
    return "\n".join(filter(None, lines))


def assumed_traits(sheet: Sheet, named: Container[str]) -> list[str]:
    """The traits that this character's fights will use and that its source did not name, with their ratings."""
    pools = (trait for weapon in sheet.weapons for trait in (weapon.attribute, weapon.ability))
    used = dict.fromkeys((*_USED_IN_EVERY_FIGHT, *pools))
    return [f"{label(trait)} {sheet.rating(trait)}" for trait in used if trait not in named]


def _with_protection(sheet: Sheet, ratings: dict[str, Rating], account: Account) -> Sheet:
    """Armor and soak are typed like traits, so this takes them out of `ratings`."""
    if armor := ratings.pop("armor", None):
        sheet = replace(sheet, armor=account.single(armor, 0, MOST_DOTS))
        if found := _PENALTY.search(armor.note):
            sheet = replace(sheet, stated_armor_penalty=within(int(found[1] or found[2]), 0, MOST_DOTS, armor.text))
        elif not sheet.armor:
            sheet = replace(sheet, stated_armor_penalty=None)
        if armor.note and not found:
            account.leave_out(armor.note, "armor's brackets hold its penalty, as in Armor 3 (penalty 1)")
    if penalty := ratings.pop("armor penalty", None):
        sheet = replace(sheet, stated_armor_penalty=abs(account.single(penalty, -MOST_DOTS, MOST_DOTS)))
    if soak := ratings.pop("soak", None):
        if len(soak.numbers) == 3:
            bashing, lethal, aggravated = (within(pool, 0, MOST_SOAK, soak.text) for pool in soak.numbers)
            sheet = replace(sheet, soak=(bashing, lethal, aggravated))
        else:
            account.leave_out(soak.text, "give bashing, lethal and aggravated, as in Soak 4/4/3")
    return sheet


def _take_current_willpower(ratings: dict[str, Rating]) -> Rating | None:
    """Part `Willpower 4/6` in two, leaving the permanent rating, which is the larger, in `ratings`."""
    current = ratings.pop("current willpower", None)
    both = ratings.get("willpower")
    if both and len(both.numbers) == 2:
        ratings["willpower"] = replace(both, numbers=(max(both.numbers),))
        return replace(both, numbers=(min(both.numbers),))
    return current


def _with_traits(sheet: Sheet, ratings: Mapping[str, Rating], account: Account) -> Sheet:
    traits, specialties = dict(sheet.traits), dict(sheet.specialties)
    for trait, rating in ratings.items():
        traits[trait] = account.single(rating, 0, MOST_DOTS if VOCABULARY.knows(trait) else UNKNOWN_RATING)
        specialty = writable(rating.note, also=",")
        if trait != "willpower" and any(map(str.isalpha, specialty)) and len(specialty) <= limits.NAME_LENGTH:
            specialties[trait] = specialty
        elif rating.note:
            account.leave_out(rating.note, f"not read as a specialty of {capitalized(trait)}")
    check_count(traits, TRAITS, "traits")
    return replace(sheet, traits=traits, specialties=specialties)


def _with_lists(sheet: Sheet, block: StatBlock, account: Account) -> Sheet:
    if (weapons := account.read_list("weapons", lambda item: read_weapon(item, account))) is not None:
        sheet = replace(sheet, weapons=weapons)
    if (training := account.read_names("training")) is not None:
        sheet = replace(sheet, training=training)
    for item in block.lists.get("creature", ()):
        found = set(matches(item.name, _CREATURES).values())
        if len(found) == 1:
            sheet = replace(sheet, creature=found.pop())
            account.understood()
        else:
            account.leave_out(item.text, f"a creature is {listed(get_args(Creature), 'or')}")
    if "creature" not in block.lists and (sheet.rating("fortitude") or sheet.rating("celerity")):
        account.assume("Creature: mortal")
    return sheet


def _with_health(sheet: Sheet, block: StatBlock, account: Account) -> tuple[Sheet, str]:
    """The sheet with its track, and the marks on that track."""
    health = ""
    for name in ("health", "wounds"):
        if name not in block.lists:
            continue
        text = ", ".join(item.text for item in block.lists[name])
        if name == "health" and (track := read_track(text)):
            sheet = replace(sheet, track=track)
            account.understood()
        elif (wounds := read_wounds(text)) is not None:
            health = wounds
            account.understood()
        else:
            account.leave_out(text, "type Health levels: 0, -1, -2, -5 for a track, or Wounds: 1 lethal, 2 bashing")
        if len(health) > len(sheet.track) + 1:
            raise Refusal(f"{quote(text)} is more wounds than the track's {len(sheet.track) + 1} boxes. Give fewer.")
    return sheet, health


def _write_traits(sheet: Sheet, traits: Iterable[str]) -> str:
    def write(trait: str) -> str:
        specialty = sheet.specialties.get(trait)
        return f"{capitalized(trait)} {sheet.rating(trait)}" + (f" ({specialty})" if specialty else "")

    return ", ".join(map(write, traits))


def _write_soak(soak: tuple[int, int, int]) -> str:
    return f"Soak {'/'.join(map(str, soak))}"
