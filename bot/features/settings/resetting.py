"""Dropping chosen settings, and putting them back."""

import re
from collections.abc import Iterable

from bot.features.settings.scopes import REACH, announce_and_apply, apply_to_fights, scope_for
from bot.features.settings.standing import standing
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape
from bot.messages.message import Button, Embed, Message, embed
from bot.store import settings
from bot.store.database import Connection
from bot.store.settings import Dropped, Scope
from rules import Refusal, all_settings, find_setting

# A button that was sent before resets were stored has no record but the lines of its own message.
_OLD_LINE = re.compile(r"^`(\w+)` was `([^`]+)` for this (\w+)(?:, which left `([^`]+)`)?$", re.MULTILINE)


def _listing(dropped: Iterable[Dropped]) -> tuple[Embed, ...]:
    lines = (
        f"`{it.name}` was `{it.value}` for this {it.kind}" + (f", which left `{it.left}`" if it.left else "")
        for it in dropped
    )
    return (embed("", lines),)


async def reset(call: Call, name: str | None = None, scope: str | None = None) -> None:
    name = None if name is None else find_setting(name).name
    fight, guild = await call.running(), call.place.guild
    reach = await scope_for(call, fight, name, scope)
    names = [name] if name else [each for each in all_settings() if each != "gm_role" or call.manages_server]
    scopes = [reach, *([Scope("encounter", fight.id)] if fight and reach.kind == "channel" else [])]

    def work(connection: Connection) -> list[Dropped]:
        chosen = settings.of_guild(connection, guild)
        for each in scopes:
            settings.clear(connection, guild, each, names)
        return [
            Dropped(it, chosen[each][it], each.kind) for each in scopes for it in names if it in chosen.get(each, ())
        ]

    dropped = await call.services.settings.change(guild, work)
    now, left = await standing(call), await call.chosen_settings()
    dropped = [each._replace(left=left.get(each.name, "")) for each in dropped]
    here = f" Here, {now.line(name)}." if name and name in now.values else ""
    if not dropped:
        subject = f"`{name}` was not" if name else "Nothing was"
        await call.reply.private(Message(content=f"{subject} set for {REACH[reach.kind]}, so nothing changed.{here}"))
        return
    said = f"{f'`{name}` is' if name else 'The settings are'} reset for {REACH[reach.kind]}.{here}"

    await call.services.database.write(settings.keep_reset, guild, call.interaction.id, dropped)
    button = Button(id=control_id("put-back", fight.id if fight else "", call.interaction.id), label="Put back")
    await announce_and_apply(call, reach, Message(content=said, embeds=_listing(dropped), rows=((button,),)))


async def put_back(call: Call, fight_id: str, reset_id: str = "") -> None:
    """Restore what a reset dropped, except for what has been set again since, in that scope or another."""
    if reset_id:
        dropped = await call.services.database.read(settings.dropped_by, call.place.guild, int(reset_id))
    else:
        shown = call.interaction.message.embeds if call.interaction.message else []
        dropped = [Dropped(*each) for it in shown for each in _OLD_LINE.findall(it.description or "")]
    if not dropped:
        raise Refusal(
            f"That has passed: only a server's latest {settings.RESETS_KEPT} resets can be put back.", reason="passed"
        )
    fight = await call.running()
    encounter = Scope("encounter", fight.id) if fight and str(fight.id) == fight_id else None
    scopes: dict[Dropped, Scope] = {}
    for each in dropped:
        if each.kind == "encounter" and encounter is None:
            continue
        allowed = await scope_for(call, fight, each.name, each.kind)
        if allowed.kind == "encounter" and each.kind != "encounter":
            raise Refusal("Putting a channel's settings back takes Manage Channels or the GM role.")
        scopes[each] = encounter if encounter and each.kind == "encounter" else allowed
    if not scopes:
        raise Refusal("That has passed: those settings were for an encounter that is over.", reason="passed")

    here = await call.chosen_settings()

    def work(connection: Connection) -> list[Dropped]:
        chosen = settings.of_guild(connection, call.place.guild)
        # A server's value hides no other. A narrower one would hide what a wider scope has been given since.
        untouched = (each for each in scopes if each.kind == "server" or here.get(each.name, "") in ("", each.left))
        unset = [each for each in untouched if each.name not in chosen.get(scopes[each], ())]
        for each in unset:
            settings.put(connection, call.place.guild, scopes[each], each.name, each.value)
        return unset

    restored = await call.services.settings.change(call.place.guild, work)
    newer = ", ".join(dict.fromkeys(each.name for each in scopes if each not in restored))
    if not restored:
        raise Refusal(f"Nothing was put back. Set again since that reset, and left as it is now: {newer}.")
    said = "These were reset, and are now put back." + (f" Set again since, and left alone: {newer}." if newer else "")
    await call.reply.replace(Message(content=escape(said), embeds=_listing(restored)))
    await apply_to_fights(call, next(iter(scopes.values())))  # The widest is listed first.


CONTROLS: Controls = {"put-back": put_back}
