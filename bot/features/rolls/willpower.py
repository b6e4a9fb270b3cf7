"""Spending a roll's Willpower: through the fight for a combatant, and otherwise on the saved character."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.features.characters import changes, saved
from bot.features.characters.change_lines import Change
from bot.features.characters.reach import Reach
from bot.features.rolls.roller import Character
from bot.fights.publisher import Stored
from bot.interactions.call import Call
from bot.store.database import Connection
from bot.store.encounters import Fight
from rules import WILLPOWER, Refusal, moves
from rules.engine import between_fights


@dataclass(frozen=True, slots=True)
class Spending:
    store: Callable[[Connection], Stored]
    summary: str
    """A sentence on what was spent. Empty if the fight itself announces that to everyone."""


async def spend(call: Call, who: Character, points: int, running: Fight | None) -> Spending:
    """Prepare to spend Willpower, or refuse if there is too little. The caller holds the channel's lock."""
    move = moves.Spend(character=who.seat, points=WILLPOWER, amount=points)
    if who.source.fight is None and who.source.character is not None:
        return await _spend_saved(call, who, who.source.character, move)
    if running is None or running.id != who.source.fight:
        raise Refusal(f"{who.name} is in a fight, so whoever plays them spends their {WILLPOWER} there. Leave out WP.")
    write = await call.services.referee.play(call.sender, move, who.source.fight, None, None, running)
    return Spending(write.store, "" if who.sight == "all" else f"{who.name} spends {points} {WILLPOWER}.")


async def _spend_saved(call: Call, who: Character, character: int, move: moves.Spend) -> Spending:
    reach = await Reach.of(call)
    before = await call.services.database.read(reach.load, character)
    outcome, after = saved.play_alone(who.state, before, move, call.services.dice)
    profile = between_fights.profile(outcome.state)

    def store(connection: Connection) -> Stored:
        made = [Change(before, after)]
        changes.save(connection, call, reach, made)
        return Stored(changes.announce(connection, call, made, changes.plain_news(call, 1)))

    summary = f"{before.name} spends {move.amount} {WILLPOWER}, and has {profile.points}/{profile.full_points}."
    return Spending(store, summary)
