"""A saved spell as it stands on a sheet: `Lightning (Forces 3, Prime 2, vulgar, aggravated)`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from rules.errors import Refusal
from rules.games.storyteller.sheet.character import TYPES, Magick, Sheet, Spell, Weapon
from rules.games.storyteller.sheet.spells import SPHERES, read_spheres, spell_weapon, usual_type, write_spheres
from rules.games.storyteller.sheet.traits import VOCABULARY, label, trait_name
from rules.sheets.items import Item
from rules.sheets.report import Report, is_nothing
from rules.sheets.stat_block import StatBlock
from rules.text.names import fold, listed, quote_whole

_LABEL, _ROTES = "spells", "rotes"
_MAGICK: tuple[Magick, ...] = get_args(Magick)
_WITNESSES = re.compile(r"\bwith(out)? witness(?:es)?\b")
_KEYWORD = re.compile(rf"(?<![\w-])(?<!not )(?:{'|'.join((*_MAGICK, *TYPES))}|rote|direct|ranged)\b(?: damage)?")
_EXAMPLE = "Write a spell like Lightning (Forces 3, Prime 2, vulgar, aggravated)."


def with_spells_listed(block: StatBlock) -> StatBlock:
    """Move the spells that name a Sphere from the block's prose into its `spells` list. The rest stay as notes."""
    lists, prose = [], []
    for passage in block.prose:
        spells = tuple(filter(_is_listed, passage.items)) if passage.label in (_LABEL, _ROTES) else ()
        if not spells:
            prose.append(passage)
            continue
        rotes = (each if is_nothing(each) else replace(each, details=(*each.details, "rote")) for each in spells)
        lists.append(replace(passage, items=tuple(rotes) if passage.label == _ROTES else spells))
        if notes := tuple(each for each in passage.items if each not in spells):
            text = ", ".join(each.text for each in notes)
            prose.append(replace(passage, text=text, items=notes, heading=f"{passage.heading}: {notes[0].name}"))
    return replace(block, prose=tuple(prose), labelled={**block.labelled, _LABEL: lists}) if lists else block


def with_spells(sheet: Sheet, report: Report) -> Sheet:
    spells = report.read_list([_LABEL], lambda item: _read_spell(item, report))
    for each in spells or ():
        if lacking := list(_lacking(sheet, each)):
            report.doubt(f"They cannot cast {each.name} without {listed(lacking)}.")
    return sheet if spells is None else replace(sheet, spells=spells)


def write_spells(sheet: Sheet) -> str:
    return ", ".join(f"{each.name} ({', '.join(_words(each, each.spell))})" for each in sheet.spells if each.spell)


def _is_listed(item: Item) -> bool:
    return is_nothing(item) or any(trait_name(word) in SPHERES for word in re.findall(r"[^\W\d]+", item.detail))


def _read_spell(item: Item, report: Report) -> Weapon | None:
    text = fold(VOCABULARY.in_plain_terms(item.detail))
    text = _WITNESSES.sub(lambda found: "" if found[1] else "witnessed", text)
    words = {each.removesuffix(" damage") for each in _KEYWORD.findall(text)}
    spheres: dict[str, int] = {}
    unread = []
    for part in filter(None, map(str.strip, re.split("[,;]", _KEYWORD.sub(",", text)))):
        try:
            spheres.update(read_spheres(part))
        except Refusal:
            unread.append(part)
    if not spheres:
        report.not_used(item.text, _EXAMPLE)
        return None
    for part in unread:
        report.doubt(f"{quote_whole(part)} was not used in {item.name}.", _EXAMPLE)
    magick = next((each for each in reversed(_MAGICK) if each in words), _MAGICK[0])
    spell = Spell(spheres=tuple(spheres.items()), magick=magick, rote="rote" in words)
    damage_type = next((each for each in reversed(TYPES) if each in words), None)
    return spell_weapon(item.name, spell, "direct" if "direct" in words else "ranged", damage_type)


def _lacking(sheet: Sheet, weapon: Weapon) -> Iterator[str]:
    for trait, dots in (("arete", 1), *(weapon.spell.spheres if weapon.spell else ())):
        if sheet.rating(trait) < dots:
            yield f"{label(trait)} {dots}"


def _words(weapon: Weapon, spell: Spell) -> Iterator[str]:
    yield write_spheres(spell)
    if spell.magick != _MAGICK[0]:
        yield spell.magick
    if spell.rote:
        yield "rote"
    if weapon.kind == "direct":
        yield weapon.kind
    if weapon.damage and weapon.damage.type != usual_type(spell):
        yield weapon.damage.type
