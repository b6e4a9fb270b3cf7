"""Creating, importing and editing saved characters. Text is read on another thread, as a large file takes a while."""

import asyncio
from dataclasses import replace
from pathlib import PurePath

import discord

import rules
from bot.features import saved
from bot.features.characters import show
from bot.features.configuring import system_in
from bot.interactions.call import Call
from bot.posting import wire
from bot.render.characters import title_of
from bot.store import characters
from bot.store.characters import Listing, SavedCharacter, Shelf
from bot.store.database import Connection
from rules import Refusal, limits
from rules.core.resting import fitted
from rules.core.sheets import Reading
from rules.text.files import Actor, Export, StatText, read_file
from rules.text.names import clean, clean_name, fold, listed, quote

CHARACTERS_PER_USER = 100


async def create(
    call: Call, name: str, stats: str = "", template: str | None = None, system: str | None = None
) -> None:
    name, system = clean_name(name), system or await system_in(call)
    game, base = rules.game_for(system), None
    if template is not None:
        found = await saved.saved_or_stock(call, system, template)
        base = found.sheet if isinstance(found, SavedCharacter) else game.read_sheet(found.stats).sheet
    reading = await asyncio.to_thread(game.read_sheet, stats, base)

    def add(connection: Connection) -> SavedCharacter:
        shelf = characters.shelf(connection, call.place, call.user)
        if namesake := _namesake(shelf, name):
            raise Refusal(f"You already have {namesake.name}. Choose another name, or use /character edit.")
        return _add(connection, call, shelf, name, system, reading)

    character = await call.services.database.write(add)
    await show(call, character, said=f"{name} is saved. Bring them into a fight with /encounter join.", reading=reading)


async def import_file(call: Call, file: discord.Attachment, name: str | None, *, overwrite: bool) -> None:
    data = await _download(call, file)
    system, reading = await asyncio.to_thread(_read, data, file.filename, await system_in(call))
    if name is None and reading.name is None:
        reading = replace(reading, assumed=("the name, from the file's", *reading.assumed))
    called = clean_name(name or reading.name or _name_of_file(file.filename))

    def store(connection: Connection) -> tuple[SavedCharacter, str]:
        shelf = characters.shelf(connection, call.place, call.user)
        namesake = _namesake(shelf, called)
        if namesake is None:
            added = _add(connection, call, shelf, called, system, reading)
            return added, f"{called} is saved. Bring them into a fight with /encounter join."
        if not saved.same_game(namesake.system, system):
            raise Refusal(f"You already have {namesake.name}, for {title_of(namesake.system)}. Give another name.")
        if not overwrite:
            raise Refusal(
                f"You already have {namesake.name}, so nothing was imported. "
                "Give another name to keep both, or set replace to True."
            )
        before = saved.owned(connection, call, namesake.id)
        after = _rewrite(connection, replace(before, name=called, system=system), reading)
        return after, f"{called}'s sheet is replaced.{_caveats(after, reading)}"

    character, said = await call.services.database.write(store)
    await show(call, character, said=said, reading=reading)


async def _download(call: Call, file: discord.Attachment) -> bytes:
    if file.size > limits.FILE_BYTES:
        raise Refusal(
            f"{quote(file.filename)} is over the limit of {limits.FILE_BYTES // 2**20} MB. Send one character."
        )
    call.services.door.ration(call.user, call.services.now())
    try:
        return await file.read()
    except wire.FAILURES:
        raise Refusal(f"Discord would not give me {quote(file.filename)}. Attach it again.") from None


def _read(data: bytes, filename: str, system_here: str) -> tuple[str, Reading]:
    """An export names its system. Anything else is read as the channel's."""
    match read_file(data, filename):
        case Export(name, system, stats):
            if system not in rules.systems():
                raise Refusal(
                    f"{quote(filename)} is for {quote(system)}, a system that I do not have. "
                    f"Its system must be {listed(rules.systems(), 'or')}."
                )
            return system, replace(rules.game_for(system).read_sheet(stats), name=name)
        case Actor(actor):
            return system_here, rules.game_for(system_here).read_actor(actor)
        case StatText(text):
            return system_here, rules.game_for(system_here).read_sheet(text)


def _name_of_file(filename: str) -> str:
    # Discord turns the spaces in a file's name into underscores.
    return clean(PurePath(filename).stem.replace("_", " "))[: limits.NAME_LENGTH]


async def amend(call: Call, character: SavedCharacter, stats: str) -> None:
    """Change only what the text names."""
    reading = await asyncio.to_thread(rules.game_for(character.system).read_sheet, stats, character.sheet)

    def store(connection: Connection) -> SavedCharacter:
        before = saved.owned(connection, call, character.id)
        if before.sheet != character.sheet:
            raise Refusal(f"That was not done, for another edit to {before.name} came first. Send it again.")
        return _rewrite(connection, before, reading)

    await _show_edited(call, await call.services.database.write(store), reading)


async def redraft(call: Call, character: SavedCharacter, name: str, stats: str) -> None:
    """Replace the name and the whole sheet."""
    name = clean_name(name)
    if not stats.strip():
        raise Refusal("The stats are empty, so nothing was changed. To be rid of a character, use /character delete.")
    reading = await asyncio.to_thread(rules.game_for(character.system).read_sheet, stats)

    def store(connection: Connection) -> SavedCharacter:
        namesake = _namesake(characters.shelf(connection, call.place, call.user), name)
        if namesake and namesake.id != character.id:
            raise Refusal(f"You already have {namesake.name}. Choose another name.")
        return _rewrite(connection, replace(saved.owned(connection, call, character.id), name=name), reading)

    await _show_edited(call, await call.services.database.write(store), reading)


async def _show_edited(call: Call, character: SavedCharacter, reading: Reading) -> None:
    await show(call, character, said=f"{character.name} is saved.{_caveats(character, reading)}", reading=reading)


def _caveats(character: SavedCharacter, reading: Reading) -> str:
    if character.fighting_in:
        return " Their fight keeps its own sheet and wounds: change those with /encounter edit."
    if character.vitals != fitted(character.system, character.sheet, reading.vitals):
        return " Wounds and spent points stay until you /heal them."
    return ""


def _namesake(shelf: Shelf, name: str) -> Listing | None:
    return next((each for each in shelf.by_name.values() if fold(each.name) == fold(name)), None)


def _add(connection: Connection, call: Call, shelf: Shelf, name: str, system: str, reading: Reading) -> SavedCharacter:
    if len(shelf.by_name) >= CHARACTERS_PER_USER:
        raise Refusal(
            f"You have {CHARACTERS_PER_USER} characters on this server, which is the limit. "
            "Make room with /character delete."
        )
    added = characters.add(
        connection, call.place.guild, call.user, name=name, system=system, sheet=reading.sheet, vitals=reading.vitals
    )
    return saved.owned(connection, call, added)


def _rewrite(connection: Connection, before: SavedCharacter, reading: Reading) -> SavedCharacter:
    """Give a character a new sheet. Its wounds and points stay as they are now, unless the text gave others."""
    vitals = fitted(before.system, before.sheet, before.vitals).amended(reading.vitals)
    after = replace(before, sheet=reading.sheet, vitals=fitted(before.system, reading.sheet, vitals))
    characters.save(connection, after)
    return after
