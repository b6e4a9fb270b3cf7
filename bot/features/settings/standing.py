"""The settings as they stand in one place: each one's value, and where that comes from."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.interactions.call import Caller
from bot.messages.markdown import escape
from rules import chosen_system, settings_for


@dataclass(frozen=True, slots=True)
class Standing:
    values: Mapping[str, str]
    sources: Mapping[str, str]
    """For each setting that somebody has chosen, the narrowest scope that sets it."""

    def line(self, name: str) -> str:
        source = f" · set for the {self.sources[name]}" if name in self.sources else ""
        return f"`{name}` **{shown(name, self.values[name])}**{source}"


async def standing(caller: Caller) -> Standing:
    """The settings that apply where the caller is, including any that were chosen for other games."""
    fight, system = await caller.running(), await caller.system()
    layers = await caller.services.settings.layers(caller.place, fight.id if fight else None)
    chosen = {name: value for _, layer in layers for name, value in layer.items()}
    sources = {name: source for source, layer in layers for name in layer}
    if fight:
        sources["system"] = "encounter"
    elif system != chosen_system(chosen):
        sources["system"] = "last encounter" if await caller.table_system() else "character that you play"
    return Standing({"gm_role": "none", **chosen, **settings_for(system, chosen), "system": system}, sources)


def shown(name: str, value: str) -> str:
    return f"<@&{value}>" if name == "gm_role" and value.isdigit() else escape(value)
