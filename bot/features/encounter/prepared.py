"""Saving a prepared fight, and loading it later. Every reply is private, as even the fight's name may be a spoiler."""

from collections.abc import Mapping
from dataclasses import replace

import rules
from bot.features.characters.saved import same_game
from bot.fights.publisher import InPrivate, Stored, Write
from bot.fights.running import checked
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Option, command
from bot.interactions.permissions import require_gm_role
from bot.interactions.suggestions import Suggestions, exactly
from bot.messages.markdown import prose
from bot.messages.message import Message
from bot.store import prepared, settings
from bot.store.database import Connection
from bot.store.encounters import Fight
from bot.store.settings import Scope
from rules import Encounter, Refusal, limits, moves
from rules.text.names import clean_name, counted, find, listed, spelling


async def _names(caller: Caller) -> Suggestions:
    own = await caller.services.database.read(prepared.systems_by_name, caller.place.guild, caller.user)
    return {name: rules.systems()[system].title for name, system in own.items()}


def _named(connection: Connection, caller: Caller, typed: str) -> str:
    own = prepared.systems_by_name(connection, caller.place.guild, caller.user)
    if not own:
        raise Refusal("You have no prepared fight on this server. Set one up, and keep it with /encounter save.")
    return find(typed, {name: name for name in own}, "prepared fight of yours")


_WHICH = Option("name", "Which of your prepared fights", required=True, suggest=exactly(_names))


@command(
    "save",
    "GM: keep this fight's foes, conditions and house rules for later",
    replace(_WHICH, about="What to call it; it replaces one of yours with that name"),
)
async def save(call: Call, name: str) -> None:
    running, name = await call.fight(), clean_name(name)
    state = running.state
    if call.user not in state.gms:
        raise Refusal("Only the GM can save this fight.")
    layers = await call.services.settings.layers(call.place, running.id)
    # What the host or the server has set is the table's own, and will be there when this is loaded.
    changed = {it: value for source, layer in layers if source not in ("host", "server") for it, value in layer.items()}
    fight = rules.prepare(rules.configure(state, await call.chosen_settings()), changed)

    def store(connection: Connection) -> bool:
        own = prepared.systems_by_name(connection, call.place.guild, call.user)
        replaces = spelling(name) in map(spelling, own)
        if not replaces and len(own) >= limits.PREPARED_FIGHTS:
            raise Refusal(
                f"You can keep at most {limits.PREPARED_FIGHTS} prepared fights on a server. "
                "Delete one with /encounter forget."
            )
        prepared.put(connection, call.place.guild, call.user, name, fight)
        return replaces

    instead = ", in place of the earlier one" if await call.services.database.write(store) else ""
    foes = counted(len(fight.everyone), "foe")
    await call.reply.tell(f"{name} is saved with {foes}{instead}. Bring it out in any channel with /encounter load.")


@command("load", "GM: bring in a fight that you have saved; starts an encounter if there is none", _WHICH)
async def load(call: Call, name: str) -> None:
    services, guild, usual = call.services, call.place.guild, await call.system()
    fight = await services.database.read(lambda it: prepared.get(it, guild, call.user, _named(it, call, name)))

    async def start(running: Fight | None) -> Write:
        is_open = fight.system_choice == "unmade" and same_game(fight.system, usual)
        overrides = {} if is_open else {"system": fight.system}
        write = await services.referee.start(call.sender, rules.own_title(fight), overrides, usual, running)
        return replace(write, answer=InPrivate(None))

    async def bring_in(running: Fight | None) -> Write:
        write = await services.referee.play(call.sender, moves.Load(prepared=fight), None, None, None, running)
        into = checked(running, None)
        chosen = await services.settings.chosen(into.place, into.id)
        changes = {name: value for name, value in rules.carried_settings(fight).items() if chosen.get(name) != value}

        def store(connection: Connection) -> Stored:
            for setting, value in changes.items():
                settings.put(connection, guild, Scope("encounter", into.id), setting, value)
            return write.store(connection)

        secrets = write.answer.message if isinstance(write.answer, InPrivate) else None
        answer = InPrivate(replace(secrets or Message(), content=prose(_loaded(fight, changes))))
        return replace(write, store=store, changes_settings=True, answer=answer)

    if await call.running() is None:
        await require_gm_role(call)
        await call.publish(start)
    await call.publish(bring_in)
    await services.referee.act_in(call.place.channel, moves.Refresh())


def _loaded(fight: Encounter, changes: Mapping[str, str]) -> str:
    hidden = f", {len(fight.hidden)} of them hidden: /status has buttons to reveal them" if fight.hidden else ""
    said = f"Loaded {counted(len(fight.everyone), 'foe')}{hidden}."
    applied = listed(f"{name} = {value}" for name, value in changes.items())
    return f"{said} For this encounter, {applied}." if changes else said


@command("forget", "Delete a fight that you have saved", _WHICH)
async def forget(call: Call, name: str) -> None:
    def remove(connection: Connection) -> str:
        found = _named(connection, call, name)
        if spelling(found) != spelling(name):
            raise Refusal(f"Nothing was deleted. If you mean {found}, give its whole name.")
        prepared.remove(connection, call.place.guild, call.user, found)
        return found

    await call.reply.tell(f"{await call.services.database.write(remove)} is deleted.")


SUBCOMMANDS = (save, load, forget)
