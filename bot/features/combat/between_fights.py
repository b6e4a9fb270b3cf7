"""Moves that need no fight. They are for a combatant where there is one, and otherwise change a saved character."""

from dataclasses import replace
from typing import Any

import rules
from bot.features.characters import saved
from bot.features.characters.screens import standing_embed
from bot.features.combat.standalone import roll_write
from bot.features.combat.standalone_screens import result_message
from bot.fights.publisher import InPrivate, Stored, Write
from bot.fights.referee import checked_note
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Command, GameOptions, Option
from bot.interactions.options import encounter_of, undescribed
from bot.interactions.suggestions import SAVED, Suggestions
from bot.messages.message import Message
from bot.render.events import headline
from bot.store import characters
from bot.store.characters import SavedCharacter
from bot.store.database import Connection
from bot.store.encounters import Fight
from rules import Combatant, Encounter, Outcome, Refusal, moves
from rules.engine import between_fights
from rules.text.names import matches


def at_any_time(move: type[moves.Move], name: str, about: str, *options: Option | GameOptions) -> Command:
    """A command whose options are those of a move, and which works in a fight or out of one."""

    async def handler(call: Call, note: str | None = None, **given: Any) -> None:
        made = move.from_options(**given)
        if character := await _saved_character(call, given.get("character"), has_target="target" in given):
            await _play_alone(call, character, made, checked_note(note))
        else:
            await call.play(made, note=note)

    return Command(name, about, options, handler)


async def candidates(caller: Caller) -> Suggestions:
    """Suggest the combatants that the caller controls here, and their saved characters that are in no fight."""
    fight = await caller.running()
    fighting = undescribed(rules.controlled_by(fight.state, caller.user) if fight else ())
    mine = await saved.characters_of(caller)
    free = (name for name, each in mine.by_name.items() if not (each.fighting_in or name in fighting))
    return {**fighting, **dict.fromkeys(free, SAVED)}


async def subject(caller: Caller) -> tuple[Encounter, Combatant]:
    """The encounter and combatant that a half-typed command is for. A saved character gets an encounter to itself."""
    typed = caller.option("character")
    if character := await _saved_character(caller, typed):
        state = await saved.alone(caller, character)
        return state, state[between_fights.SEAT]
    state = await encounter_of(caller)
    return state, rules.meant_by(state, caller.user, typed)


async def _saved_character(caller: Caller, typed: str | None, *, has_target: bool = False) -> SavedCharacter | None:
    """The saved character that a command is for, or None if the command is for this channel's fight."""
    fight = await caller.running()
    if fight is None:
        if not await saved.names(caller):
            raise Refusal(
                "There is no encounter in this channel, and you have no saved character. "
                "Use /encounter start or /character create."
            )
        return await saved.require(caller, typed, option="character")
    state = fight.state
    if typed is None:
        takes_part = has_target or caller.user in state.gms or rules.played_by(state, caller.user)
        return None if takes_part else await saved.character_for(caller, None)
    if matches(typed, {each.name: each for each in state.known_to(caller.user).combatants.values()}):
        return None
    return await saved.character_for(caller, typed) if matches(typed, await saved.names(caller)) else None


async def _play_alone(call: Call, character: SavedCharacter, move: moves.Move, note: str | None) -> None:
    state, is_secret = await saved.alone(call, character), bool(await saved.secret_foes(call, character))

    async def prepare(_: Fight | None) -> Write:
        before = await saved.load(call, character.id)
        outcome, after = saved.play_alone(state, before, move, call.services.dice)
        if isinstance(move, moves.Heal):
            telling = _in_private(call, after, _recovery(after, outcome))
        else:
            result = result_message(outcome, note, call.services.dice_emoji.for_table(state.settings))
            telling = _in_private(call, after, result) if is_secret else roll_write(call, result)

        def store(connection: Connection) -> Stored:
            if saved.owned(connection, call, character.id) != before:
                raise Refusal(f"That was not done, for {before.name} changed just as you sent it. Send it again.")
            characters.save(connection, after)
            return telling.store(connection)

        return replace(telling, store=store)

    await call.publish(prepare)


def _recovery(character: SavedCharacter, outcome: Outcome) -> Message:
    """The reply to `/heal` outside a fight, with the character's new state. It is only bookkeeping, so is private."""
    standing = standing_embed(character.name, between_fights.profile(outcome.state), outcome.state.system)
    return Message(content=f"{headline(outcome.events[-1], lambda _: character.name)}.", embeds=(standing,))


def _in_private(call: Call, character: SavedCharacter, private: Message) -> Write:

    def has_landed(connection: Connection) -> bool:
        return characters.get(connection, call.place.guild, call.user, character.id) == character

    return Write(store=lambda _: Stored(()), has_landed=has_landed, answer=InPrivate(private))
