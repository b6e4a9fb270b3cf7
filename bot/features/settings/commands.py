"""`/settings`: showing and changing them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import rules
from bot.features.settings import resetting
from bot.features.settings.scopes import REACH, announce_and_apply, scope_for
from bot.features.settings.standing import shown, standing
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Group, Option, command
from bot.interactions.suggestions import Changeable, Suggestions
from bot.messages.markdown import escape
from bot.messages.message import Message, embed, in_messages
from bot.store import settings
from bot.store.database import Connection
from bot.store.settings import Scope
from rules import Refusal, all_settings, find_setting, settings_for
from rules.text.names import find


async def _setting_names(caller: Caller) -> Suggestions:
    own = {each.name for each in rules.game_for(await caller.system()).house_rules}
    house_rules = {each.name for system in rules.systems() for each in rules.game_for(system).house_rules}
    ordered = sorted(all_settings(await caller.system()).values(), key=lambda each: each.name in house_rules - own)
    now = rules.settings_for(await caller.system(), await caller.chosen_settings())
    return {each.name: Changeable(each.explain(now.get(each.name, each.default))) for each in ordered}


async def _setting_values(caller: Caller) -> Suggestions:
    setting, guild = find_setting(caller.option("name") or "", await caller.system()), caller.interaction.guild
    roles = [each.name for each in guild.roles] if guild and setting.name == "gm_role" else []
    return {each: setting.meanings.get(each, "") for each in (*setting.values, *roles)}


_NAME = Option("name", "The setting", suggest=_setting_names)
_VALUE = Option("value", "Its new value", required=True, suggest=_setting_values)
_SCOPE = Option("scope", "This channel (the default), or the whole server", choices=("channel", "server"))


@command("show", "Show the settings that apply here")
async def show(call: Call) -> None:
    system, now = await call.system(), await standing(call)
    known, house_rules = all_settings(system), [each.name for each in rules.game_for(system).house_rules]
    table = [name for name in ("system", *settings_for(system, {}), "gm_role") if name not in house_rules]

    def lines(names: Sequence[str]) -> Iterator[str]:
        return (f"{now.line(name)}\n{escape(known[name].explain(now.values[name]))}\n" for name in names)

    footer = "Change one with /settings set. /help house rules gives the other values."
    embeds = [embed("Settings here", lines(table)), embed("House rules", lines(house_rules), footer=footer)]
    await call.reply.private(*in_messages(embeds))


@command("set", "Change a setting or house rule", replace(_NAME, required=True), _VALUE, _SCOPE)
async def set_value(call: Call, name: str, value: str, scope: str | None = None) -> None:
    setting = find_setting(name, await call.system())
    value = setting.read(_role_id(call, value) if setting.name == "gm_role" else value)
    fight = await call.running()
    reach = await scope_for(call, fight, setting.name, scope)

    def work(connection: Connection) -> None:
        settings.put(connection, call.place.guild, reach, setting.name, value)
        if fight and reach.kind != "encounter":
            # What was set for this encounter alone would otherwise hide the change.
            settings.clear(connection, call.place.guild, Scope("encounter", fight.id), [setting.name])

    await call.services.settings.change(call.place.guild, work)
    later = ""
    if fight and setting.name == "system":
        later = ", from the next encounter"
    elif fight and setting.next_round and fight.state.round:
        later = ", from the next round"
    said = f"`{setting.name}` is now **{shown(setting.name, value)}** for {REACH[reach.kind]}{later}."
    if reach.kind == "server":
        said += await _overruled(call, setting.name, value)
    await announce_and_apply(call, reach, Message(content=f"{said}\n{escape(setting.explain(value))}"))


async def _overruled(call: Call, name: str, value: str) -> str:
    """A warning that a narrower scope overrides the server's new value in this channel, or "" if none does."""
    layers = reversed(await call.services.settings.layers(call.place))
    source, nearest = next(((source, layer[name]) for source, layer in layers if name in layer), ("", value))
    if nearest == value:
        return ""
    return (
        f" Here it stays **{shown(name, nearest)}**, which is set for the {source}. "
        f"To drop that, use `/settings reset name:{name}` in the {source}."
    )


reset = command("reset", "Go back to the usual value of one setting, or of all", _NAME, _SCOPE)(resetting.reset)


def _role_id(call: Call, typed: str) -> str:
    """Read a value for `gm_role`, turning a role's name into its id."""
    guild = call.interaction.guild
    try:
        return all_settings()["gm_role"].read(typed)
    except Refusal:
        roles = {each.name.removeprefix("@"): str(each.id) for each in (guild.roles if guild else ())}
        return find(typed.removeprefix("@"), roles, "role")


COMMANDS = (Group("settings", "The pace, deadlines and house rules", (show, set_value, reset)),)
