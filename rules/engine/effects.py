"""A condition's effect as people type it: `Dex +2, Soak +2`."""

import re
from collections.abc import Mapping

from rules import limits
from rules.errors import Refusal
from rules.model.game import Game
from rules.sheets.vocabulary import capitalized
from rules.text.names import clean, quote

_CHANGE = re.compile(
    r"[ ,;]*+(?:and )?(?:(?P<trait>[^\d,;:+-]++(?:-[^\d,;:+-]++)?)[ :]*+(?P<after>[+-] ?\d{1,3})"
    r"|(?P<before>[+-] ?\d{1,3}) ?(?:to )?(?P<named>[^\d,;:+]+?)(?= and |[,;]| [+-]|\.?$))[ ,;.]*+"
)


_LIMIT = f"The limit for an effect is {limits.EFFECTS} changes, each of at most {limits.EFFECT_SIZE}."


def read_effect(game: Game, sheet: object, text: str) -> dict[str, int]:
    typed, done = re.sub("[−–]", "-", clean(text)), 0
    effect: dict[str, int] = {}
    changes = 0
    while done < len(typed) and (found := _CHANGE.match(typed, done)):
        if (changes := changes + 1) > limits.EFFECTS:  # Stopping here keeps a long text as quick as a short one.
            raise Refusal(_LIMIT)
        trait = game.effect_trait(sheet, (found["trait"] or found["named"]).strip())
        effect[trait] = effect.get(trait, 0) + int((found["after"] or found["before"]).replace(" ", ""))
        done = found.end()
    if done < len(typed) or not effect:
        raise Refusal(f"I cannot read {quote(typed[done:])} as an effect. Give each change a sign: Dex +2, Soak -1.")
    if max(map(abs, effect.values())) > limits.EFFECT_SIZE:
        raise Refusal(_LIMIT)
    return effect


def describe_effect(effect: Mapping[str, int]) -> str:
    return ", ".join(f"{capitalized(trait)} {change:+}".replace(" -", " −") for trait, change in effect.items())
