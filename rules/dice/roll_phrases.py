"""Tells apart the words that follow a pool's dice: a specialty, a label such as `soak`, or `no botch`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules import limits
from rules.dice.terms import Traits, trait_in_full
from rules.errors import Refusal
from rules.text.names import fold, matches, quote

SPECIALTY_WORDS = ("spec", "specialty", "speciality", "specialized", "specialised", "specialization", "specialisation")

_KINDS_OF_ROLL = frozenset(
    fold(kind) + ending
    for kind in (
        *("attack", "attacking", "atk", "hit", "counterattack", "initiative", "init", "abort"),
        *("defense", "defence", "defend", "dodge", "dodging", "block", "blocking", "parry", "parries", "parrying"),
        *("damage", "dmg", "soak", "soaking", "soaked", "bashing", "lethal", "aggravated", "agg"),
        *("resist", "resistance", "frenzy", "rötschreck", "degeneration", "roll", "check", "save"),
        *("ataque", "iniciativa", "esquiva", "bloqueo", "bloqueio", "daño", "absorción", "absorção"),
    )
    for ending in ("", "s")
)
# Whatever comes before one of these, as in `claw damage`, only says where the harm is from.
_HARM = ("damage", "dmg", "soak")
# Known with no sheet to look in.
_USUAL_TRAITS = frozenset(
    {
        *("strength", "dexterity", "stamina", "charisma", "manipulation", "appearance"),
        *("perception", "intelligence", "wits", "str", "dex", "sta", "per", "int"),
        *("conscience", "conviction", "self-control", "instinct", "courage", "humanity", "arete", "gnosis", "rage"),
        *("alertness", "athletics", "awareness", "brawl", "empathy", "expression", "intimidation", "leadership"),
        *("streetwise", "subterfuge", "crafts", "drive", "etiquette", "firearms", "larceny", "melee", "performance"),
        *("stealth", "survival", "academics", "computer", "finance", "investigation", "law", "medicine", "occult"),
        *("politics", "science", "technology"),
    }
)
_SPENDING = ("use", "uses", "using", "spend", "spends", "spending", "spent", "burning")
_FILLERS = frozenset({*_SPENDING, "a", "an", "the", "my", "to", "for", "of", "and", "plus", "then", "please"})
_NEGATIONS = ("no", "not", "never", "without", "cannot", "can't", "can’t", "cant", "don't", "don’t", "won't", "won’t")
_NEGATION = "|".join(_NEGATIONS)
_SPECIALTY = "|".join(SPECIALTY_WORDS)
_WILLPOWER = re.compile(
    rf"\b(?:{'|'.join(_SPENDING)}|burn) (?:(?:a|one|1|my) )?(?:point of )?(?:wp|will ?power)(?: point)?\b"
    r"|(?<=[\w,)] )(?:wp|willpower) (?:point|spent|used)\b",
    re.IGNORECASE,
)
_NO_BOTCH = re.compile(
    rf"(?<!\S)(?:(?:(?:can|does|do|will) )?(?:{_NEGATION})[ _-]?botch(?:es|ing)?"
    r"|botch[ _-]?(?:less|free|proof)|unbotchable)(?!\S)",
    re.IGNORECASE,
)
_SPECIALTY_WORD = re.compile(
    rf"(?<!\S)(?P<no>(?:{_NEGATION}) )?(?:use |using )?(?:a |my )?(?:{_SPECIALTY})(?!\S)", re.IGNORECASE
)
_LOOSE_AND = re.compile(r"^ *and(?!\S)|(?<!\S)and *$", re.IGNORECASE)
_MOST_UNMARKED_WORDS = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Phrase:
    """What one run of words says."""

    specialty: str | None = None
    """The specialty's name: empty if one was claimed without a name, and None if none was claimed."""
    label: str = ""
    no_botch: bool = False


def is_kind_of_roll(word: str) -> bool:
    return fold(word) in _KINDS_OF_ROLL


def shorten_willpower(text: str) -> str:
    """The text with `wp` in place of `using willpower`, `spend a wp` and the like."""
    return _WILLPOWER.sub("wp", text)


def is_about_pools(words: str) -> bool:
    """Whether the words say something that only a pool could mean."""
    return bool(_NO_BOTCH.search(words) or _SPECIALTY_WORD.search(words))


def read_phrase(words: str, known: Mapping[str, str], traits: Traits | None, *, marked: bool) -> Phrase:
    """Sort words into specialty, label and `no botch`. `marked` (after a dot or in brackets) insists on a specialty."""
    words, no_botch = _NO_BOTCH.subn("", words)
    claimed = any(not found["no"] for found in _SPECIALTY_WORD.finditer(words))
    rest = _LOOSE_AND.sub("", _SPECIALTY_WORD.sub("", words))
    specialty, label = _specialty_and_label(rest.split(), known, traits, marked or claimed)
    return Phrase(specialty=specialty or ("" if claimed else None), label=label, no_botch=bool(no_botch))


def on_sheet(typed: str, known: Mapping[str, str], *, by_start: bool) -> str:
    """The one specialty that was typed, as the sheet spells it."""
    name = typed.replace("_", " ")
    found = [each for each in matches(name, known) if by_start or fold(each) == fold(name)]
    return found[0] if len(found) == 1 else ""


def _specialty_and_label(
    words: list[str], known: Mapping[str, str], traits: Traits | None, marked: bool
) -> tuple[str, str]:
    whole = " ".join(words)
    kinds = " ".join(word for word in words if is_kind_of_roll(word))
    others = " ".join(word for word in words if not is_kind_of_roll(word))
    # A sheet may have Athletics (Dodge), but a bare `dodge` still only says what the roll is for.
    if (marked or others) and (name := on_sheet(whole, known, by_start=marked and bool(others))):
        return name, ""
    if kinds and (name := on_sheet(others, known, by_start=marked)):
        return name, kinds
    if not others or (not marked and _names_the_roll(words, traits)):
        return "", whole
    if len(whole) > limits.NAME_LENGTH:
        raise Refusal(
            f"{quote(whole)} would be a specialty, which can have at most {limits.NAME_LENGTH} characters. "
            "If it is a note, put a # before it."
        )
    if not marked and _is_doubtful(fold(whole).split()):
        raise Refusal(f"Is {quote(whole)} a note or a specialty? Put a # before a note, or a specialty in brackets.")
    return whole, ""


def _names_the_roll(words: list[str], traits: Traits | None) -> bool:
    """Whether the words only say what is rolled, as `to hit` and `courage roll` do and `Sneak Attack` does not."""

    def is_trait(name: str) -> bool:
        found = trait_in_full(name, traits)
        return fold(name).replace("_", "-") in _USUAL_TRAITS or bool(found and found[1])

    telling = [word for word in words if fold(word) not in _FILLERS]
    others = [word for word in telling if not is_kind_of_roll(word)]
    # A specialty is a name, so `sword attack` is none.
    is_kind = fold(words[-1]) in _HARM or any(word.islower() and is_kind_of_roll(word) for word in words)
    if len(words) == _MOST_UNMARKED_WORDS and is_kind and fold(words[0]) not in _NEGATIONS:
        return True
    return bool(telling) and (all(map(is_trait, others)) or is_trait(" ".join(others)))


def _is_doubtful(words: list[str]) -> bool:
    """Whether folded words read more like a sentence or an instruction than like a specialty's name."""
    is_sentence = len(words) > _MOST_UNMARKED_WORDS or words[0] in _NEGATIONS or _FILLERS.issuperset(words)
    return is_sentence or any(word.startswith("botch") for word in words)
