"""What a table can set, and the values that apply when it has not."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NewType

from rules.errors import Refusal
from rules.text.durations import read_duration, write_duration
from rules.text.names import fold, listed, quote

Switch = NewType("Switch", str)
"""The name of a setting that is on or off, as a constant, so that a misspelling fails the type check."""
SHOW_ODDS, HIDE_FOES, TYPED_DICE = Switch("show_odds"), Switch("hide_foes"), Switch("typed_dice")

_SPELLINGS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting:
    name: str
    about: str
    default: str
    values: tuple[str, ...]
    """The allowed values or, if there is a `reader`, some examples."""
    meanings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The explanation to show after `about` for each value that needs one."""
    reader: Callable[[str], str] | None = None
    post_default: str | None = None
    """The default when the pace is `post`."""
    next_round: bool = False
    """A change waits for the next round."""

    def read(self, typed: str) -> str:
        """The value in its usual spelling."""
        if self.reader:
            return self.reader(typed)
        wanted = _loosely(_SPELLINGS.get(fold(typed), typed))
        for value in self.values:
            if _loosely(value) == wanted:
                return value
        raise Refusal(f"{self.name} cannot be {quote(typed)}. Choose {listed(self.values, 'or')}.")

    def explain(self, value: str) -> str:
        """The rule as this value has it, in a sentence."""
        return f"{self.about}: {self.meanings[value]}." if value in self.meanings else f"{self.about}."

    def accepts(self, value: str) -> bool:
        try:
            return value in self.values or self.read(value) == value
        except Refusal:
            return False


@dataclass(frozen=True, slots=True, kw_only=True)
class System:
    """A game under one preset of its house rules."""

    name: str
    title: str
    preset: Mapping[str, str] = field(default_factory=dict)


def _loosely(value: str) -> str:
    return fold(value).replace("_", " ").replace("-", " ")


def _read_deadline(typed: str) -> str:
    return "off" if fold(typed) in ("off", "none", "never") else write_duration(read_duration(typed))


def choice(
    name: str, about: str, *, post_default: str | None = None, next_round: bool = False, **meanings: str
) -> Setting:
    """A setting whose values are given with their meanings. The first is the default."""
    values = tuple(meanings)
    return Setting(
        name=name,
        about=about,
        default=values[0],
        values=values,
        meanings=meanings,
        post_default=post_default,
        next_round=next_round,
    )


TABLE_SETTINGS = (
    choice("pace", "How the table plays", live="all at once", post="by post, with deadlines and attacks posted ahead"),
    Setting(
        name="deadline",
        about="How long a player has for a turn or a defense",
        default="off",
        post_default=_read_deadline("24h"),
        values=("off", "90s", "12h", "24h", "3d"),
        meanings={"off": "as long as they like"},
        reader=_read_deadline,
    ),
    choice(
        "on_timeout",
        "When time runs out for a player with no orders",
        defend="the bot defends for them",
        take="they take the hit, or pass",
        wait="the fight waits",
    ),
    choice("detail", "A result shows", full="where every die came from", brief="a line for each roll"),
    choice("dice", "Dice are shown as", pictures="their faces, where those fit", text="numbers"),
    choice(
        "rolls_use_sheet",
        "A /roll of a character's traits",
        on="counts powers, armor and wounds, and spends its Willpower",
        off="only says what wounds would take",
    ),
    choice("soak", "Who makes the soak or resistance roll", auto="the bot, at once", player="whoever was hit"),
    choice(TYPED_DICE, "Rolling real dice and typing their faces", off="not allowed", on="allowed"),
    choice(SHOW_ODDS, "The odds of each defense", on="shown on its prompt", off="not shown"),
    choice(HIDE_FOES, "Foes' sheets and plans", on="kept from players", off="open to all"),
)


def resolve(system: System, house_rules: Iterable[Setting], chosen: Mapping[str, str]) -> dict[str, str]:
    """A value for every setting of this system: the chosen one, else the preset's, else the default."""

    def value_of(setting: Setting) -> str:
        # A value may have been chosen for another game's setting of the same name.
        if (value := chosen.get(setting.name)) and setting.accepts(value):
            return value
        by_pace = setting.post_default if chosen.get("pace") == "post" else None
        return system.preset.get(setting.name) or by_pace or setting.default

    return {each.name: value_of(each) for each in (*TABLE_SETTINGS, *house_rules)}


def deadline_of(settings: Mapping[str, str]) -> int | None:
    """The seconds that each prompt waits, if there is a limit."""
    return None if settings["deadline"] == "off" else read_duration(settings["deadline"])
