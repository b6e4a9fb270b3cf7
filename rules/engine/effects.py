"""A condition's effect as people type it: `Dex +2, Soak +2`."""

from collections.abc import Mapping

from rules import limits
from rules.errors import Refusal
from rules.model.game import Game
from rules.sheets.values import read_figures
from rules.sheets.vocabulary import capitalized
from rules.text.names import quote


def read_effect(game: Game, sheet: object, text: str) -> dict[str, int]:
    changes, rest = read_figures(text)
    if rest or not changes or not all(each.name and each.relative for each in changes):
        raise Refusal(f"I cannot read {quote(rest or text)} as an effect. Give each change a sign: Dex +2, Soak -1.")
    effect: dict[str, int] = {}
    for each in changes[: limits.EFFECTS]:
        trait = game.effect_trait(sheet, each.name)
        effect[trait] = effect.get(trait, 0) + each.value
    if len(changes) > limits.EFFECTS or max(map(abs, effect.values())) > limits.EFFECT_SIZE:
        raise Refusal(f"The limit for an effect is {limits.EFFECTS} changes, each of at most {limits.EFFECT_SIZE}.")
    return effect


def describe_effect(effect: Mapping[str, int]) -> str:
    return ", ".join(f"{capitalized(trait)} {change:+}".replace(" -", " −") for trait, change in effect.items())
