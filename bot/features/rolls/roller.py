"""Whose sheet a roll is read against."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NoReturn

import rules
from bot.features.characters import reach, saved
from bot.features.characters.reach import Reach
from bot.fights.changes import saved_in
from bot.interactions.call import Caller
from bot.store.characters import SavedCharacter
from bot.store.encounters import Fight
from bot.store.standalone_rolls import SheetSource
from rules import Combatant, Encounter, Refusal, SheetRoll, Sight
from rules.dice import Tens, read_roll
from rules.engine import between_fights
from rules.text.names import listed


@dataclass(frozen=True, slots=True, kw_only=True)
class Character:
    """Whoever a roll is for: a combatant, or a saved character, for whom `state` is an encounter of just them."""

    state: Encounter
    seat: int
    source: SheetSource
    sight: Sight
    """How much of this character the players may see."""

    @property
    def name(self) -> str:
        return self.state[self.seat].name

    @property
    def named_rolls(self) -> Mapping[str, str]:
        return rules.game_for(self.state.system).named_rolls(self.state[self.seat].sheet)

    def read(self, typed: str, extra: str = "") -> SheetRoll:
        return rules.read_sheet_roll(self.state, self.seat, typed, extra)


@dataclass(frozen=True, slots=True)
class NoSheet:
    """Someone who can roll only numbers."""

    reason: str = ""
    """Why a sheet that they have cannot be used, which matters only if the roll needs it."""

    @property
    def named_rolls(self) -> Mapping[str, str]:
        return {}

    def read(self, typed: str) -> SheetRoll:
        def refuse(*_: str) -> NoReturn:
            raise Refusal(self.reason)

        return SheetRoll(asked=read_roll(typed, refuse, refuse) if self.reason else read_roll(typed, None))


Roller = Character | NoSheet


async def tens_for(caller: Caller, owner: Character | None) -> Tens:
    """What a specialty does to 10s, under the rules of `owner` or, with no owner, of this channel."""
    system, settings = (owner.state.system, owner.state.settings) if owner else await caller.rules_here()
    return rules.game_for(system).specialty_tens(settings)


def owner_of(roller: Roller, *reads: SheetRoll, is_named: bool) -> Character | None:
    """The character that a roll belongs to. None for plain numbers, unless the user named a character."""
    return roller if isinstance(roller, Character) and (is_named or any(each.uses_sheet for each in reads)) else None


async def find_roller(caller: Caller, typed: str | None) -> Roller:
    """The sender's combatant in this channel's fight, or else a saved character in their reach."""
    mine: list[Combatant] = []
    if fight := await caller.running():
        known = fight.state.known_to(caller.user)
        if combatant := await _combatant(caller, known, typed):
            return await _in_fight(caller, fight, combatant)
        mine = rules.played_by(known, caller.user)
    if typed:
        return await _saved(caller, await reach.load(caller, (await Reach.of(caller)).one_named(typed).id))
    if all(each.is_foe for each in mine) and (character := await saved.character_for(caller, None)):
        return await _saved(caller, character)
    if names := [each.name for each in mine] or list(await saved.names(caller)):
        return NoSheet(f"Say whose traits those are with character: {listed(names, 'or')}.")
    return NoSheet()


async def find_again(caller: Caller, source: SheetSource) -> Character:
    """The character of an earlier roll, who may since have joined this channel's fight or left it."""
    if fight := await caller.running():
        for each in fight.state.known_to(caller.user).combatants.values():
            is_same = (source.fight, source.seat) == (fight.id, each.seat) or (
                source.character is not None and source.character == each.saved_as
            )
            if is_same and rules.may_act_for(fight.state, caller.user, each):
                return await _in_fight(caller, fight, each)
    if source.character is None:
        raise Refusal(
            "That has passed: its combatant is no longer yours to roll for here. Start again with /roll.",
            reason="passed",
        )
    return await _saved(caller, await reach.load(caller, source.character))


async def _in_fight(caller: Caller, fight: Fight, combatant: Combatant) -> Character:
    chosen = await caller.services.settings.chosen(fight.place, fight.id)
    state, seat = rules.configure(fight.state, chosen), combatant.seat
    source = SheetSource(character=combatant.saved_as, fight=fight.id, seat=seat)
    return Character(state=state.known_to(caller.user), seat=seat, source=source, sight=state.sight_of(seat))


async def _saved(caller: Caller, character: SavedCharacter) -> Character:
    """The roller for a saved character, or for the one secret foe in this channel that is made from it.

    If there are several such foes, or they are in another channel, the character's own name and sheet stay secret.
    """
    foes = await saved.secret_foes(caller, character)
    if len(foes) == 1 and foes[0][0].place.channel == caller.place.channel:
        return await _in_fight(caller, *foes[0])
    own = await _as_they_stand(caller, character)
    return replace(own, sight="nothing") if foes else own


async def _as_they_stand(caller: Caller, character: SavedCharacter) -> Character:
    """The roller for a saved character, with the powers and conditions that it has in its fight, if it is in one."""
    fight = await caller.services.fights.running(character.fighting_in.channel) if character.fighting_in else None
    if fight and (combatant := saved_in(fight.state).get(character.id)):
        return await _in_fight(caller, fight, combatant)
    state, source = await saved.alone(caller, character), SheetSource(character=character.id)
    return Character(state=state, seat=between_fights.SEAT, source=source, sight="all")


async def _combatant(caller: Caller, state: Encounter, typed: str | None) -> Combatant | None:
    if typed is None:
        played = [each for each in state.combatants.values() if each.player == caller.user]
        return played[0] if len(played) == 1 else None
    controlled = {each.name: each for each in state.combatants.values() if rules.may_act_for(state, caller.user, each)}
    if (await Reach.of(caller)).means(typed, rather_than=controlled):
        return None
    named = rules.combatant_named(state, typed)
    if not rules.may_act_for(state, caller.user, named):
        raise Refusal(f"{named.name} is not yours to roll for. Leave out character, or name one of your own.")
    return named
