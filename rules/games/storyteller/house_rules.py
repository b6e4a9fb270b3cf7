"""The switches between editions, and the conditions that have rules."""

import tomllib
from importlib import resources

from rules.core.choices import ConditionRule
from rules.core.game import COMMON_CONDITIONS
from rules.core.settings import Setting, System

_PRESETS = tomllib.loads(resources.files(__package__).joinpath("presets.toml").read_text(encoding="utf-8"))

SYSTEMS = tuple(System(name=name, title=row.pop("title"), preset=row) for name, row in _PRESETS.items())


def _switch(name: str, about: str, *values: str, next_round: bool = False) -> Setting:
    return Setting(name=name, about=about, default=values[0], values=values, next_round=next_round)


HOUSE_RULES = (
    Setting(
        name="initiative",
        about="How often initiative is rolled",
        default="each_round",
        post_default="once",
        values=("each_round", "once"),
        next_round=True,
    ),
    _switch("dodge_ability", "The Ability that dodges", "dodge", "athletics"),
    _switch("specialty_tens", "What a 10 does with a specialty", "reroll", "double"),
    _switch("multiple_actions", "How several actions share their dice", "penalty", "split", next_round=True),
    _switch("abort_needs", "Who may abort to a defense", "action_left", "not_acted"),
    _switch("parry_counter", "The roll that a parry's counter begins with", "attack", "damage"),
    _switch("desperate_maneuvers", "The maneuvers that a desperate defense may use", "one", "any"),
    _switch("outnumbered_by", "The attackers who count towards being outnumbered", "all", "close"),
    _switch("outnumbered_cap", "The highest difficulty from being outnumbered", "9", "10"),
    _switch("outnumbered_from", "The first attacker who adds difficulty", "second", "first"),
    _switch("ones_on_damage", "1s cancel successes on damage", "on", "off"),
    _switch("ones_on_soak", "1s cancel successes on soak", "on", "off"),
    _switch("helpless_adds_pool", "The attack's pool adds to damage against the helpless", "on", "off"),
    _switch("soak_lethal", "Mortals and mages soak lethal damage with Stamina", "off", "on"),
    _switch("wounds_cut_damage", "Wounds take dice from Strength-based damage", "off", "on"),
    _switch("daze", "A heavy blow takes away the next round's actions", "on", "off"),
)

CONDITIONS = {
    "cramped": ConditionRule(about="no room to dodge", terrain=True),
    "no-cover": ConditionRule(about="dodging a missile always ends prone", terrain=True),
    "prone": ConditionRule(about="harder to shoot, easier to hit up close, and 2 dice off own close attacks"),
    "cover": ConditionRule(about="+2 difficulty to shoot at, +1 to shoot from", replaces=("full-cover",)),
    "full-cover": ConditionRule(about="+3 difficulty to shoot at, +2 to shoot from", replaces=("cover",)),
    "held": ConditionRule(about="cannot dodge, and attackers gain 2 dice"),
    "blinded": ConditionRule(about="+2 difficulty, cannot block or parry, and attackers gain 2 dice"),
    "warded": ConditionRule(about="can block lethal and aggravated attacks"),
    "dazed": ConditionRule(about="has no actions next round", lasts=1),
    "torpor": ConditionRule(about="cannot act or defend"),
    **COMMON_CONDITIONS,
}
