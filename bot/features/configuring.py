"""`/settings`: who may change what, and how a change reaches the fights that are running."""

from functools import partial

from bot.interactions.call import Call, Caller
from bot.render.message import Message, embed
from bot.render.text import escape
from bot.store import encounters
from bot.store import settings as stored
from bot.store.database import Connection
from bot.store.encounters import Fight
from bot.store.settings import Scope
from rules import Refusal, moves
from rules.core.catalog import all_settings, chosen_system, find_setting, settings_for
from rules.text.names import find

_REACH = {"server": "this server", "channel": "this channel", "encounter": "this encounter"}


async def system_in(call: Caller) -> str:
    """The system of the channel's encounter, or else the one that a new encounter would play."""
    if fight := await call.services.fights.running(call.place.channel):
        return fight.state.system
    return chosen_system(await call.services.settings.chosen(call.place))


async def show(call: Call) -> None:
    fight = await call.services.fights.running(call.place.channel)
    layers = await call.services.settings.layers(call.place, fight.id if fight else None)
    chosen = {name: value for _, layer in layers for name, value in layer.items()}
    sources = {name: source for source, layer in layers for name in layer}
    system = await system_in(call)
    if fight:
        sources["system"] = "encounter"
    values = {"system": system, "gm_role": chosen.get("gm_role", "none"), **settings_for(system, chosen)}
    lines = [
        f"`{name}` **{_shown(name, value)}**" + (f" · set for the {sources[name]}" if name in sources else "")
        for name, value in values.items()
    ]
    footer = "Change one with /settings set, which describes each as you type."
    await call.reply.private(Message(embeds=(embed("Settings here", lines, footer=footer),)))


def _shown(name: str, value: str) -> str:
    return f"<@&{value}>" if name == "gm_role" and value.isdigit() else escape(value)


async def set_value(call: Call, typed_name: str, typed_value: str, scope_name: str | None) -> None:
    setting = find_setting(typed_name)
    value = setting.read(_role_id(call, typed_value) if setting.name == "gm_role" else typed_value)
    fight = await call.services.fights.running(call.place.channel)
    scope = await _scope(call, fight, setting.name, scope_name)

    def work(connection: Connection) -> None:
        stored.put(connection, call.place.guild, scope, setting.name, value)
        if fight and scope.kind != "encounter":
            # What was set for this encounter alone would otherwise hide the change.
            stored.clear(connection, call.place.guild, Scope("encounter", fight.id), [setting.name])

    await call.services.settings.change(call.place.guild, work)
    later = ""
    if fight and setting.name == "system":
        later = ", from the next encounter"
    elif fight and setting.next_round and fight.state.round:
        later = ", from the next round"
    await _spread(
        call, scope, f"`{setting.name}` is now **{_shown(setting.name, value)}** for {_REACH[scope.kind]}{later}."
    )


async def reset(call: Call, typed_name: str | None, scope_name: str | None) -> None:
    name = None if typed_name is None else find_setting(typed_name).name
    fight = await call.services.fights.running(call.place.channel)
    scope = await _scope(call, fight, name, scope_name)
    names = [name] if name else [each for each in all_settings() if each != "gm_role" or call.manages_server]
    scopes = {scope, *([Scope("encounter", fight.id)] if fight and scope.kind == "channel" else [])}

    def work(connection: Connection) -> None:
        for each in scopes:
            stored.clear(connection, call.place.guild, each, names)

    await call.services.settings.change(call.place.guild, work)
    await _spread(call, scope, f"{f'`{name}` is' if name else 'The settings are'} reset for {_REACH[scope.kind]}.")


def _role_id(call: Call, typed: str) -> str:
    """A role may be given by its name."""
    guild = call.interaction.guild
    try:
        return all_settings()["gm_role"].read(typed)
    except Refusal:
        roles = {each.name.removeprefix("@"): str(each.id) for each in (guild.roles if guild else ())}
        return find(typed.removeprefix("@"), roles, "role")


async def _scope(call: Call, fight: Fight | None, name: str | None, asked: str | None) -> Scope:
    """The widest scope, up to the one asked for, that this user may change."""
    place = call.place
    if (asked == "server" or name == "gm_role") and not call.manages_server:
        raise Refusal(
            f"Only someone with Manage Server can change {'gm_role' if name == 'gm_role' else 'the whole server'}."
        )
    if asked == "server":
        return Scope("server", place.guild)
    role = (await call.services.settings.chosen(place)).get("gm_role", "none")
    if call.interaction.permissions.manage_channels or call.manages_server or call.has_role(role):
        return Scope("channel", place.channel)
    if fight is None or call.user not in fight.state.gms:
        raise Refusal(
            "A channel's settings take Manage Channels or the GM role. A GM can change their own encounter's."
        )
    if name == "system":
        raise Refusal("A running encounter keeps its system. End it, then use /encounter start and choose another.")
    if name and name not in fight.state.settings:
        raise Refusal(f"This encounter's game has no use for {name}. See /settings show for those that it has.")
    return Scope("encounter", fight.id)


async def _spread(call: Call, scope: Scope, announcement: str) -> None:
    services = call.services
    message = Message(content=announcement)
    if await call.reply.public(message) is None:
        await call.reply.private(message)
    channels = [call.place.channel]
    if scope.kind != "encounter":
        parent = scope.id if scope.kind == "channel" else None
        channels = await services.database.read(
            partial(encounters.running_channels, guild=call.place.guild, under=parent)
        )
    for channel in channels:
        await services.act_in(channel, moves.Refresh())
