"""Attacks and defenses in a channel with no encounter, for a table that tracks its own fight."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.controls.ids import control_id
from bot.features import saved
from bot.features.rolling import commit, rules_in
from bot.interactions.call import Call, Caller
from bot.render.characters import title_of
from bot.render.loose import answer_name, result_message, waiting_message
from bot.render.message import Message
from bot.store import loose_rolls
from bot.table.referee import checked_note
from rules import Encounter, Refusal, moves, rolls_in
from rules.core import loose_play
from rules.core.loose import ATTACKER, DEFENDER, Party, Question
from rules.text.names import clean, matches

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_ANSWER_LENGTH = 100


async def attack(call: Call, move: moves.Attack, note: str | None) -> None:
    services, note = call.services, checked_note(note)
    system, settings = await rules_in(call)
    attacker = await _party(call, system, move) or Party(_name_of(call))
    pings: tuple[int, ...] = ()
    if mentioned := _MENTION.fullmatch(str(move.target).strip()):
        move, pings = replace(move, target="Defender"), (int(mentioned[1]),)
    outcome = loose_play.attack(system, settings, attacker, move, services.dice)
    if outcome.state.attacks:
        message = waiting_message(call.interaction.id, outcome, list(loose_play.choices(outcome.state)), note, pings)
        committed = await commit(call, message, waiting=outcome.state)
    else:
        committed = await commit(call, result_message(outcome, note))
    # Discord shows a command's options beside a public answer.
    hiding = move.rolled is not None and not any(rolls_in(outcome.events))
    private = Message(content="Done. Your dice stay hidden until the defender has chosen.") if hiding else None
    await services.referee.see_through(call, services.referee.announce(call, committed, in_public=not hiding), private)


async def defend(call: Call, move: moves.Defend, incoming: int | None, note: str | None) -> None:
    services, note = call.services, checked_note(note)
    system, settings = await rules_in(call)
    defender = await _party(call, system, move) or Party(_name_of(call))
    outcome = loose_play.defend(system, settings, defender, move, incoming, services.dice)
    committed = await commit(call, result_message(outcome, note))
    await services.referee.see_through(call, services.referee.announce(call, committed))


async def answer(call: Call, attack_id: int, move: moves.Defend, *, own_sheet: bool = True) -> None:
    """Settle a waiting attack, or first ask for the numbers that no sheet gives."""
    services = call.services
    async with services.fights.locked(call.place.channel):
        state = await services.database.read(
            partial(loose_rolls.waiting_attack, guild=call.place.guild, interaction=attack_id)
        )
        if state is None:
            raise Refusal("That has passed: this attack was already answered, or has waited too long.")
        defender = await _defender(call, state, move) if own_sheet else None
        is_submitted = call.interaction.type is discord.InteractionType.modal_submit
        questions = () if defender or is_submitted else loose_play.questions(state, move.maneuver)
        if not questions:
            outcome = loose_play.answer(state, defender or Party(state[DEFENDER].name), move, services.dice)
            message = result_message(outcome, None, answered_by=_name_of(call))
            tried = services.referee.announce(call, await commit(call, message, settles=attack_id))
    if questions:
        await call.reply.form(_form(attack_id, move.maneuver, questions))
        return
    if pressed := call.interaction.message:
        services.postman.strip_buttons(call.place, [pressed.id])
    await services.referee.see_through(call, tried)


def _form(attack_id: int, maneuver: str, questions: Sequence[Question]) -> discord.ui.Modal:
    form = discord.ui.Modal(title=answer_name(maneuver), custom_id=control_id("meet-with", attack_id, maneuver))
    for each in questions:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=each.option, placeholder=each.hint, required=each.required, max_length=_ANSWER_LENGTH
        )
        form.add_item(discord.ui.Label(text=each.label, component=box))
    return form


def _name_of(caller: Caller) -> str:
    return clean(caller.interaction.user.display_name) or "Someone"


async def saved_party(caller: Caller, system: str, typed: str | None) -> Party | None:
    """The sender's saved character, if it is one for this game."""
    character = await saved.character_for(caller, typed)
    if character and saved.same_game(character.system, system):
        return Party(character.name, character.sheet, character.vitals)
    if character and typed:
        theirs, ours = title_of(character.system), title_of(system)
        raise Refusal(
            f"{character.name} is a character for {theirs}, and this channel plays {ours}. "
            f"Give a pool instead, or change the game: /settings set name:system value:{character.system}"
        )
    return None


async def _party(caller: Caller, system: str, move: moves.Rolling) -> Party | None:
    """A pool of plain numbers stands alone, for a GM who types one seldom means their own character."""
    if move.character is not None:
        return await saved_party(caller, system, str(move.character))
    return None if _stands_alone(move) else await saved_party(caller, system, None)


def _stands_alone(move: moves.Rolling) -> bool:
    return move.pool is not None and not any(map(str.isalpha, move.pool.removesuffix("dice")))


async def _defender(caller: Caller, state: Encounter, move: moves.Defend) -> Party | None:
    """The presser's character that the attack names, or else their usual one, unless that is the attacker."""
    if _stands_alone(move):
        return None
    targets = matches(state[DEFENDER].name, await saved.names(caller))
    party = await saved_party(caller, state.system, next(iter(targets)) if len(targets) == 1 else None)
    attacker = state[ATTACKER]
    return None if party and (party.name, party.sheet) == (attacker.name, attacker.sheet) else party
