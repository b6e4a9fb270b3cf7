"""Reads dice that are added up, such as `2d6+4 vs 12`."""

from rules.dice import terms
from rules.dice.free_rolls import Handful, SumRoll, write_sum
from rules.dice.pools import SIDES
from rules.dice.roll_phrases import is_kind_of_roll
from rules.dice.roll_tokens import Tokens
from rules.dice.terms import AGAINST, DIFFICULTY, Addend, Modifiers, Traits
from rules.errors import Refusal
from rules.text.names import quote

MOST_SIDES = 100

_ABBREVIATION_LENGTH = 3
_ADVICE = "Type a sum such as 2d6+4 or 2d6+4 vs 12, or a pool of d10s such as 7 diff 5, and put any note after a #."
_ARITHMETIC = frozenset({*"+-*/×÷^=<>;", ">="})
# These would change the roll in another bot or in a pool, so showing one as a label would hide that it did nothing.
_OPERATORS = frozenset(
    {
        *("adv", "advantage", "dis", "disadv", "disadvantage", "ea"),
        *("k", "kh", "kl", "dh", "dl", "keep", "drop", "highest", "lowest"),
        *("e", "ie", "explode", "exploding", "r", "ir", "ro", "rr", "reroll"),
        *("wp", "botch", "nobotch", "spec", "specialty"),
    }
)


def read_sum(tokens: Tokens, traits: Traits | None, modifiers: Modifiers) -> SumRoll:
    addends = _read_addends(tokens, traits, tokens.sign() or 1)
    label, target = _read_ending(tokens)
    if tokens.take_additions():
        addends += _read_addends(tokens, traits, tokens.sign())
        other_label, other_target = _read_ending(tokens)
        label, target = other_label or label, target if other_target is None else other_target
    handfuls = [each for each in addends if isinstance(each, Handful)]
    fixed = [each for each in addends if not isinstance(each, Handful)]
    parts = [(each.sign, str(each)) if isinstance(each, Handful) else terms.signed(each) for each in addends]
    if tokens:
        raise tokens.stuck(_ADVICE)
    if not is_kind_of_roll(label) and _is_only_traits(label, traits):
        raise terms.missing_plus(label)
    terms.check_counts(dice=sum(handful.count for handful in handfuls), terms=len(parts))
    if target is not None and target <= SIDES and any(each.sides == SIDES and each.count > 2 for each in handfuls):
        raise Refusal(
            f"{quote(tokens.text)} could be a pool or a sum, though as a sum it could hardly fail. "
            "Type a pool as 8+2 diff 6, or a sum with no target."
        )
    reading = write_sum([*parts, *modifiers.written_dice])
    if len(parts) == 1 and handfuls[0].count > 1:
        # Someone who meant a pool by 8d10 should see at once that it was not read as one.
        reading += ", added up"
    if target is not None:
        reading += f", needing {target} or more"
    return SumRoll(
        handfuls=tuple(handfuls),
        modifier=terms.added_up((*fixed, *modifiers.dice)),
        target=target,
        reading=reading,
        traits=terms.traits_added(fixed),
        label=label,
    )


def _read_addends(tokens: Tokens, traits: Traits | None, sign: int) -> list[Handful | Addend]:
    addends: list[Handful | Addend] = []
    while sign:
        is_dice = tokens.at_die(1 if tokens.at("number") else 0)
        addends.append(_read_handful(tokens, sign) if is_dice else terms.read_term(tokens, traits, sign, _ADVICE))
        sign = tokens.sign()
    return addends


def _read_ending(tokens: Tokens) -> tuple[str, int | None]:
    """A label and a target, in either order."""
    label = _read_label(tokens)
    target = terms.read_threshold(tokens, _ADVICE)
    return label or _read_label(tokens), target


def _read_label(tokens: Tokens) -> str:
    """Words after the dice, as in `1d20+6 dex save`. They end at anything that might be more arithmetic."""
    set_off = tokens.take(",") or tokens.after_space()
    if not ((set_off and tokens.at("word")) or tokens.peek() in ("(", "[")) or tokens.peek() in (*AGAINST, *DIFFICULTY):
        return ""
    count = 0
    while (word := tokens.peek(count)) and word not in _ARITHMETIC and not terms.at_threshold(tokens, count):
        if tokens.at("number", count) or tokens.at_joined_number(count + 1):
            break
        if word in _OPERATORS:
            raise Refusal(
                f"{quote(word)} cannot be applied to dice that are added up. "
                "If it is only a note, put a # before it. For a pool, give a difficulty, as in 8d10 diff 6."
            )
        count += 1
    # A `vs` at the end is a target with its number missing.
    if count and tokens.peek(count - 1) in AGAINST:
        count -= 1
    return tokens.skip(count)


def _is_only_traits(label: str, traits: Traits | None) -> bool:
    """Whether a label is really just traits with a nonzero rating, such as `agility`, `agi` or `dex wits`."""
    if label.startswith(("(", "[")):
        return False
    words = [word for word in label.replace(",", " ").split() if word.casefold() != "and"]
    readers = [terms.trait_if_any if len(word) == _ABBREVIATION_LENGTH else terms.trait_in_full for word in words]
    found = [read(word, traits) for read, word in zip(readers, words, strict=True)]
    if not all(found):
        found = [terms.trait_in_full(label, traits)]
    return any(trait and trait[1] for trait in found)


def _read_handful(tokens: Tokens, sign: int) -> Handful:
    count = tokens.number()
    tokens.take("d")
    sides = 100 if tokens.take("%") else tokens.number() or 0
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"There is no d{sides} here. Type a die with 2 to {MOST_SIDES} sides.")
    return Handful(1 if count is None else count, sides, sign)
