"""`/privacy`: a copy of what is kept about the sender, or its deletion."""

import json
from functools import partial
from typing import Any

from bot.features.privacy.personal_data import fight_data, person_data
from bot.fights.audience import Audience
from bot.interactions.call import Call, Controls
from bot.interactions.commands import Group, Option, command
from bot.messages.control_ids import control_id
from bot.messages.message import UPLOAD_LIMIT, Button, Colour, File, Message, embed, text_file
from bot.retention import erasure
from bot.store import log, personal, scrubs, standalone_rolls
from bot.store.database import Connection
from bot.store.personal import Holdings, Person, Record
from bot.store.standalone_rolls import OpenRoll
from rules import Encounter, limits
from rules.text.names import counted

_NOTHING = "I keep nothing about you on this server."
_OUT_OF_REACH = "Messages already on Discord, and the host's backups, are beyond my reach."
_TRACES = " Traces may stay in my database's files after a deletion. I clear them when I am next idle or restarted."


def _person(call: Call) -> Person:
    return Person(call.place.guild, call.user)


@command("export", "Get a file of everything that is kept about you on this server")
async def export(call: Call) -> None:
    database, costly, person = call.services.database, call.services.costly, _person(call)
    call.services.admission.exports.take(call.user, call.services.now())
    async with costly.job(call.user):
        held = await database.read(personal.holdings, person)
        attacks = await database.read(_unanswered_attacks, person, held)
        rolls = await database.read(_open_rolls, person, held)
        fights = [
            await costly.step(_part_in, record, person.user)
            for fight_id in held.fights
            if (record := await database.read(personal.record, fight_id))
        ]
        files = await costly.step(lambda: _as_files(person_data(person, held, attacks, rolls, fights)))
    said = "This is what I keep about you on this server." if held else _NOTHING
    await call.reply.private(Message(content=said, files=files))


def _unanswered_attacks(connection: Connection, person: Person, held: Holdings) -> dict[int, Encounter]:
    found = {each: standalone_rolls.waiting_attack(connection, person.guild, each) for each in held.unanswered}
    return {interaction: state for interaction, state in found.items() if state}


def _open_rolls(connection: Connection, person: Person, held: Holdings) -> dict[int, OpenRoll]:
    found = {each: standalone_rolls.open_roll(connection, person.guild, each) for each in held.unanswered}
    return {interaction: made[1] for interaction, made in found.items() if made}


def _part_in(record: Record, user: int) -> dict[str, Any]:
    audience = Audience(record.fight.state, user, record.seats)
    theirs = [each for each in audience.whole_log(map(log.decode, record.rows)) if each.user == user]
    return fight_data(record.fight, user, record.seats, theirs, audience.name)


def _as_files(data: dict[str, Any]) -> tuple[File, ...]:
    """The export as files. If it is too large for /character import, the characters also get a file of their own."""
    text = _as_json(data)
    whole = text_file("my-riposte-data.json", text)
    if len(text.encode()) <= min(limits.FILE_BYTES, UPLOAD_LIMIT) or not data["characters"]:
        return (whole,)
    return whole, File("my-riposte-characters.json", _as_json({key: data[key] for key in ("format", "characters")}))


def _as_json(data: dict[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1)


@command(
    "delete",
    "Delete your characters, words and user id from this server's data",
    Option("confirm", "Delete at once, without asking. It cannot be undone", bool),
)
async def ask_to_delete(call: Call, confirm: bool = False) -> None:
    """Ask before deleting, which cannot be undone, affects other people's fights, and is listed beside `export`."""
    if confirm:
        await delete(call)
        return
    held = await call.services.database.read(personal.holdings, _person(call))
    if not held:
        await _scrub_and_answer(call, _NOTHING)
        return
    lines = [
        f"This deletes {counted(len(held.characters), 'saved character')}, and takes your names, sheets, notes and "
        f"user id out of {counted(len(held.fights), 'encounter')}. Any foes that you brought in are erased too.",
        *(["The characters that you have deleted can then no longer be restored."] if held.deleted else []),
        *([f"It deletes your {counted(len(held.prepared), 'prepared fight')}."] if held.prepared else []),
        "A running fight goes on, with your combatants left nameless to its GM.",
        f"**It cannot be undone.** To keep a copy, use `/privacy export` first. {_OUT_OF_REACH}",
    ]
    buttons = (
        Button(id=control_id("erase"), label="Delete my data", style="danger"),
        Button(id=control_id("spare"), label="Keep it"),
    )
    question = embed("Delete your data on this server?", lines, Colour.HURT)
    await call.reply.private(Message(embeds=(question,), rows=(buttons,)))


async def delete(call: Call) -> None:
    await call.reply.defer()
    async with call.services.costly.job(call.user):
        erased = await erasure.erase(call.services.referee, _person(call))
    await _scrub_and_answer(call, f"Your data on this server is deleted. {_OUT_OF_REACH}" if erased else _NOTHING)


async def _scrub_and_answer(call: Call, text: str) -> None:
    """Clear the files of what this or any earlier deletion left, and answer, saying so if that must wait."""
    is_clear = await scrubs.scrub_if_owed(call.services.database)
    await _answer(call, text if is_clear else text + _TRACES)


async def _answer(call: Call, text: str) -> None:
    show = call.reply.replace if call.reply.is_on_private_message else call.reply.private
    await show(Message(content=text))


COMMANDS = (Group("privacy", "See or delete what is kept about you", (export, ask_to_delete)),)
CONTROLS: Controls = {"erase": delete, "spare": partial(_answer, text="Nothing was deleted.")}
