"""`/roll` and `/odds`, which work in any channel."""

import discord

from bot.features.characters.reach import Reach
from bot.features.rolls import party_rolls
from bot.features.rolls.chart import draw_chart
from bot.features.rolls.roller import find_roller, owner_of, tens_for
from bot.features.rolls.rolling import Request, make_roll
from bot.features.rolls.screens import odds_message
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Option, command
from bot.interactions.options import controlled, several
from bot.interactions.suggestions import Suggestions, exactly
from rules import Refusal, limits
from rules.dice import Progress, free_odds
from rules.text.names import fold, listed


async def _fighting(caller: Caller) -> Suggestions:
    return await controlled(caller) if await caller.running() else {}


async def _controlled_or_saved(caller: Caller) -> Suggestions:
    return {**await _fighting(caller), **(await Reach.of(caller)).suggestions}


async def _one_character(caller: Caller) -> Suggestions:
    reach = await Reach.of(caller)
    offered = {**await _fighting(caller), **reach.suggestions}
    return {name: about for name, about in offered.items() if not reach.is_party(name)}


async def _shared(caller: Caller) -> Suggestions:
    reach = await Reach.of(caller)
    unshared = {name for name, each in reach.by_name.items() if not reach.here.shares(each)}
    return {name: about for name, about in reach.suggestions.items() if reach.is_gm and name not in unshared}


async def _named_rolls(caller: Caller) -> Suggestions:
    """Suggest the character's named rolls. Text that begins no name is offered too, so as not to look wrong."""
    rolls = (await find_roller(caller, caller.option("character"))).named_rolls
    typed = (caller.option("dice") or "").strip()
    return rolls if not typed or any(fold(name).startswith(fold(typed)) for name in rolls) else {typed: "", **rolls}


_DICE = Option(
    "dice",
    "Such as 7, 7 diff 8, dex+brawl or 2d6+4 vs 12; a note goes after a #",
    required=True,
    suggest=exactly(_named_rolls),
)
_CHARACTER = Option("character", "Whose traits to use, if I cannot tell", suggest=_one_character)
_CHARACTERS = several(
    "character",
    "Whose traits to use, if I cannot tell; a GM can name several, or party",
    _controlled_or_saved,
    most=limits.PARTY,
)
_ASK = several("ask", "GM: who is to roll this, each with a button: party, or names", _shared, most=limits.PARTY)
_PRIVATE = Option("private", "Only you see the answer", bool)
_VERSUS = Option("versus", "Another roll to hold it against")
_AGAINST = Option("against", "Who resists it; they answer with a button", discord.User)
_EXTENDED = Option("extended", "The successes to gather over several rolls", int)


@command(
    "roll", "Roll a pool of d10s, or dice that are added up", _DICE, _CHARACTERS, _PRIVATE, _AGAINST, _EXTENDED, _ASK
)
async def roll(
    call: Call,
    dice: str,
    character: str | None = None,
    private: bool = False,
    against: int | None = None,
    extended: int | None = None,
    ask: str | None = None,
) -> None:
    if ask is not None:
        _refuse_any(
            "A roll that is called for", character=character, private=private, against=against, extended=extended
        )
        await party_rolls.ask(call, await Reach.of(call), ask, dice)
        return
    if character and (reach := await Reach.of(call)).are_several(character, rather_than=await _fighting(call)):
        _refuse_any("A roll for several", against=against, extended=extended)
        await party_rolls.roll_for_all(call, reach, character, dice, private=private)
        return
    if against is not None:
        _check_opponent(call, private=private, is_extended=extended is not None)
    request = Request(
        roller=await find_roller(call, character),
        dice=dice,
        is_named=bool(character),
        private=private,
        opponent=against,
        progress=None if extended is None else Progress.towards(extended),
    )
    await make_roll(call, request)


def _refuse_any(roll: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value]:
        raise Refusal(f"{roll} has no use for {listed(given, 'or')}. Leave that out.")


def _check_opponent(call: Call, *, private: bool, is_extended: bool) -> None:
    if private:
        raise Refusal("The other side must see a roll to resist it. Leave out private or against.")
    if is_extended:
        raise Refusal("A roll can be resisted or extended, but not both. Leave out against or extended.")
    if call.interaction.namespace.against.bot:
        raise Refusal("A bot cannot press a button. Roll against the person who plays the other side.")


@command("odds", "The exact chances of a roll, with a chart", _DICE, _VERSUS, _CHARACTER, _PRIVATE)
async def odds(
    call: Call, dice: str, versus: str | None = None, character: str | None = None, private: bool = False
) -> None:
    roller = await find_roller(call, character)
    reads = [roller.read(each) for each in (dice, versus) if each is not None]
    asked, against = reads[0].asked, None if versus is None else reads[1].asked
    owner = owner_of(roller, *reads, is_named=bool(character))
    private = private or (owner is not None and owner.sight != "all")
    call.services.admission.imports_and_charts.take(call.user, call.services.now())
    figures = await call.services.costly.run(call.user, free_odds, asked, against, await tens_for(call, owner))
    message = odds_message(figures, await call.services.costly.run(call.user, draw_chart, figures), asked.note)
    # Nothing was rolled, so an answer that is lost can simply be asked for again.
    if private or not (await call.reply.public(message) or await call.reply.follow_up(message)):
        await call.reply.private(message)


COMMANDS = (roll, odds)
