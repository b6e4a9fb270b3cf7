"""Attacks and defenses in a channel with no encounter, for a table that tracks its own fight."""

from dataclasses import replace

from bot.features.characters import saved
from bot.features.characters.screens import title_of
from bot.features.combat.standalone_screens import result_message, waiting_message
from bot.features.rolls.publishing import publish_roll
from bot.fights.referee import checked_note
from bot.interactions.call import Call, Caller
from bot.messages.message import Message
from bot.store.characters import SavedCharacter
from rules import Refusal, moves, rolls_in, user_mentioned
from rules.engine import standalone
from rules.engine.standalone import Party
from rules.text.names import clean


async def attack(call: Call, move: moves.Attack, note: str | None) -> None:
    note = checked_note(note)
    system, settings = await call.rules_here()
    attacker = await _party(call, system, move)
    pings: tuple[int, ...] = ()
    if mentioned := user_mentioned(str(move.target)):
        move, pings = replace(move, target="Defender"), (mentioned,)
    outcome = standalone.attack(system, settings, attacker, move, call.services.dice)
    waiting = outcome.state if outcome.state.attacks else None
    if waiting:
        message = waiting_message(call.interaction.id, outcome, list(standalone.choices(waiting)), note, pings)
    else:
        message = result_message(outcome, note)
    # Discord shows a command's options beside a public answer.
    hiding = move.rolled is not None and not any(rolls_in(outcome.events))
    private = Message(content="Done. Your dice stay hidden until the defender has chosen.") if hiding else None
    await publish_roll(call, message, waiting, private)


async def defend(call: Call, move: moves.Defend, incoming: int | None, note: str | None) -> None:
    note = checked_note(note)
    system, settings = await call.rules_here()
    defender = await _party(call, system, move)
    outcome = standalone.defend(system, settings, defender, move, incoming, call.services.dice)
    await publish_roll(call, result_message(outcome, note))


def name_of(caller: Caller) -> str:
    return clean(caller.interaction.user.display_name) or "Someone"


async def saved_party(caller: Caller, system: str, typed: str | None) -> Party | None:
    """The sender's saved character for this game: the one named, else the one that they use here."""
    mine = await saved.characters_of(caller)
    listing = saved.usual(mine, system) if typed is None else saved.named(mine, typed)
    if listing and not saved.same_game(listing.system, system):
        theirs, ours = title_of(listing.system), title_of(system)
        raise Refusal(
            f"{listing.name} is a character for {theirs}, and this channel plays {ours}. "
            f"Give a pool instead, or change the game: /settings set name:system value:{listing.system}"
        )
    return party_of(await saved.load(caller, listing.id)) if listing else None


def party_of(character: SavedCharacter) -> Party:
    return Party(character.name, character.sheet, character.vitals)


async def _party(caller: Caller, system: str, move: moves.Rolling) -> Party:
    typed = None if move.character is None else str(move.character)
    if typed is None and stands_alone(move):
        return Party(name_of(caller))
    if party := await saved_party(caller, system, typed):
        return party
    if own := saved.playable(await saved.characters_of(caller), system):
        raise saved.which_of(own)
    return Party(name_of(caller))


def stands_alone(move: moves.Rolling) -> bool:
    """A pool of plain numbers needs no sheet, and a GM who types one seldom means their own character."""
    return move.pool is not None and not any(map(str.isalpha, move.pool.removesuffix("dice")))
