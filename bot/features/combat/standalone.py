"""Attacks and defenses in a channel with no encounter, for a table that tracks its own fight."""

from dataclasses import replace

from bot.features.characters import saved
from bot.features.characters.screens import title_of
from bot.features.combat.standalone_screens import result_message, waiting_message
from bot.fights.publisher import InPrivate, InPublic, Stored, Write
from bot.fights.referee import checked_note
from bot.interactions.call import Call, Caller
from bot.messages.message import Message
from bot.store import dispatches, standalone_rolls
from bot.store.characters import SavedCharacter
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from rules import Encounter, Refusal, moves, rolls_in, user_mentioned
from rules.engine import standalone
from rules.engine.standalone import Party
from rules.text.names import clean


async def attack(call: Call, move: moves.Attack, note: str | None) -> None:
    note = checked_note(note)
    system, attacker = await _party(call, move)
    pings: tuple[int, ...] = ()
    if mentioned := user_mentioned(str(move.target)):
        move, pings = replace(move, target="Defender"), (mentioned,)
    outcome = standalone.attack(system, await call.chosen_settings(), attacker, move, call.services.dice)
    waiting = outcome.state if outcome.state.attacks else None
    pictures = call.services.dice_emoji.for_table(outcome.state.settings)
    if waiting:
        choices = list(standalone.choices(waiting))
        message = waiting_message(call.interaction.id, outcome, choices, note, pings, pictures)
    else:
        message = result_message(outcome, note, pictures)
    # Discord shows a command's options beside a public answer.
    hiding = move.rolled is not None and not any(rolls_in(outcome.events))
    private = Message(content="Done. Your dice stay hidden until the defender has chosen.") if hiding else None
    await _publish(call, message, waiting, private)


async def defend(call: Call, move: moves.Defend, incoming: int | None, note: str | None) -> None:
    note = checked_note(note)
    system, defender = await _party(call, move)
    outcome = standalone.defend(system, await call.chosen_settings(), defender, move, incoming, call.services.dice)
    pictures = call.services.dice_emoji.for_table(outcome.state.settings)
    await _publish(call, result_message(outcome, note, pictures))


def roll_write(
    call: Call,
    message: Message,
    *,
    waiting: Encounter | None = None,
    settles: int | None = None,
    spent: int | None = None,
) -> Write:
    """The `Write` that commits a standalone roll and its dispatch. `waiting` is an attack to keep open; `settles` is
    the interaction id of an open attack to close, and `spent` the id of that attack's message.
    """
    dispatch = Dispatch(place=call.place, message=message)

    def store(connection: Connection) -> Stored:
        if settles is not None:
            standalone_rolls.settle(connection, settles)
        dispatches.add(connection, [dispatch])
        return Stored([dispatch], spent_messages=[Spent(spent)] if spent else [])

    return replace(
        call.standalone_write(store, waiting=waiting),
        explain_conflict=lambda _: "That roll had already been made, and its result stands.",
    )


async def _publish(
    call: Call, message: Message, waiting: Encounter | None = None, private: Message | None = None
) -> None:
    async def prepare(_: Fight | None) -> Write:
        return replace(roll_write(call, message, waiting=waiting), answer=InPrivate(private) if private else InPublic())

    await call.publish(prepare)


def name_of(caller: Caller) -> str:
    return clean(caller.interaction.user.display_name) or "Someone"


async def saved_party(caller: Caller, typed: str | None) -> tuple[str, Party | None]:
    """The system to play by, and the sender's saved character: the one named, else the one that they use here."""
    mine, here, system = await saved.characters_of(caller), await caller.table_system(), await caller.system()
    listing = saved.usual(mine, system) if typed is None else saved.named(mine, typed)
    if listing is None:
        return system, None
    if here and not saved.same_game(listing.system, here):
        theirs, ours = title_of(listing.system), title_of(here)
        raise Refusal(
            f"{listing.name} is a character for {theirs}, and this channel plays {ours}. "
            f"Give a pool instead, or change the game: /settings set name:system value:{listing.system}"
        )
    return here or listing.system, await in_public(caller, await saved.load(caller, listing.id))


async def in_public(caller: Caller, character: SavedCharacter) -> Party:
    """The character as a `Party`. An exchange shows everyone its name and traits, so secret foes are refused."""
    if await saved.secret_foes(caller, character):
        raise Refusal(
            f"{character.name} is a foe in a fight that you run, and this would show their sheet. "
            "Give a pool instead, or use /roll, which shows only the dice."
        )
    return saved.party_of(character)


async def _party(caller: Caller, move: moves.Rolling) -> tuple[str, Party]:
    typed = None if move.character is None else str(move.character)
    if typed is None and stands_alone(move):
        return await caller.system(), Party(name_of(caller))
    system, party = await saved_party(caller, typed)
    if party is None and (own := saved.playable(await saved.characters_of(caller), system)):
        raise saved.which_of(own)
    return system, party or Party(name_of(caller))


def stands_alone(move: moves.Rolling) -> bool:
    """Whether the pool is plain numbers. It then needs no sheet, and a GM who types it seldom means their character."""
    return move.pool is not None and not any(map(str.isalpha, move.pool.removesuffix("dice")))
