"""One roll for several saved characters: made for them all at once, or called for and made by each player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.features.characters.reach import Reach
from bot.features.rolls import party_screens, willpower
from bot.features.rolls.open_rolls import PressedRoll, open_roll_write
from bot.features.rolls.party_screens import SPECIALTY, WILLPOWER
from bot.features.rolls.roller import Character, find_again, tens_for
from bot.fights.publisher import OnPanel, Write
from bot.interactions.call import Call, Controls
from bot.messages.message import Message
from bot.store import called_rolls
from bot.store.called_rolls import Answer, Answers
from bot.store.characters import Listing
from bot.store.encounters import Fight
from bot.store.standalone_rolls import OpenRoll, SheetSource
from rules import Refusal, SheetRoll
from rules.dice import PoolRoll, roll_free

_MADE = "That roll has already been made, and its result stands."


class _Ready(NamedTuple):
    """A character, and the roll as it reads from their sheet."""

    roller: Character
    read: SheetRoll


async def roll_for_all(call: Call, reach: Reach, typed: str, dice: str, *, private: bool) -> None:
    """Roll for everyone who is named, with nobody asked."""
    rollers, left_out = await _able(call, reach, typed, dice, private=private)
    answers = {each: await _throw(call, ready) for each, ready in rollers.items()}
    message = party_screens.results(dice, answers, await call.pictures())

    async def prepare(_: Fight | None) -> Write:
        return open_roll_write(call, message, private=private)

    await call.publish(prepare)
    await _tell(call, left_out)


async def ask(call: Call, reach: Reach, typed: str, dice: str) -> None:
    """Post the message on which those who are named are to roll."""
    reach.require_gm("call for a roll")
    rollers, left_out = await _able(call, reach, typed, dice, private=False)
    roll = OpenRoll(dice=dice, source=None, ways_to_answer=("", *_extras(rollers.values())))
    message = await _drawn(call, call.interaction.id, roll, dict.fromkeys(rollers))
    add = partial(called_rolls.add, interaction=call.interaction.id, asked=rollers)

    async def prepare(_: Fight | None) -> Write:
        return open_roll_write(call, message, private=False, opens=roll, also=add)

    await call.publish(prepare)
    await _tell(call, left_out)


async def _able(
    call: Call, reach: Reach, typed: str, dice: str, *, private: bool
) -> tuple[dict[Listing, _Ready], list[str]]:
    """Those who are named and can make the roll, and what to tell the sender of the rest. Refuses if nobody can."""
    able, refusals = {}, {}
    for each in reach.named(typed):
        try:
            ready = await _ready(call, each, dice, private=private)
        except Refusal as refusal:
            refusals[each.name] = refusal
            continue
        if ready.read.asked.times > 1:
            raise Refusal("A roll for several is made once for each. Leave out the number of repeats.")
        if ready.read.willpower:
            raise Refusal("Willpower is each player's to spend. Leave out WP: with ask, they get a button for it.")
        able[each] = ready
    if not able:
        raise next(iter(refusals.values()))
    return able, [*reach.left_out_by(typed), *(f"{name} is left out. {why}" for name, why in refusals.items())]


async def _ready(call: Call, character: Listing, dice: str, extra: str = "", *, private: bool = False) -> _Ready:
    roller = await find_again(call, SheetSource(character=character.id))
    if roller.sight != "all" and not private:
        raise Refusal(f"{character.name} is a foe in a fight that you run. Roll for them alone, to show only the dice.")
    return _Ready(roller, roller.read(dice, extra))


def _extras(rollers: Iterable[_Ready]) -> Iterator[str]:
    """What a player might add to the roll, leaving out whatever its dice cannot take or already have."""
    asked = [each.read.asked for each in rollers]
    if pools := [each for each in asked if isinstance(each, PoolRoll)]:
        has_specialty = all(each.specialty is not None for each in pools)
        yield from (WILLPOWER,) if has_specialty else (WILLPOWER, SPECIALTY, f"{WILLPOWER} {SPECIALTY}")


async def _throw(call: Call, ready: _Ready, *, by_gm: bool = False) -> Answer:
    thrown = roll_free(ready.read.asked, call.services.dice, await tens_for(call, ready.roller))
    return Answer(thrown=replace(thrown, note=None), by_gm=by_gm)


async def _tell(call: Call, left_out: Sequence[str]) -> None:
    if left_out:
        await call.reply.tell("\n".join(left_out))


async def _drawn(call: Call, interaction: int, roll: OpenRoll, answers: Answers) -> Message:
    return party_screens.called(interaction, roll, answers, await call.pictures())


async def _answers(call: Call, pressed: PressedRoll) -> Answers:
    return await call.services.database.read(called_rolls.answers, pressed.interaction)


async def answer(call: Call, interaction: str, extra: str) -> None:
    """Roll for the presser's own character."""
    pressed = await PressedRoll.load(call, interaction)
    answers = await _answers(call, pressed)
    if not (theirs := [each for each in answers if each.owner == call.user]):
        raise Refusal(
            "No character of yours was asked for this roll. A GM rolls for someone with the menu.", reason="not yours"
        )
    await _roll_for(call, pressed, _waiting(answers, theirs)[:1], extra)


async def answer_for(call: Call, interaction: str) -> None:
    """Roll, as a GM, for those who were picked from the menu."""
    (await Reach.of(call)).require_gm("roll for someone else")
    pressed = await PressedRoll.load(call, interaction)
    answers = await _answers(call, pressed)
    await _roll_for(call, pressed, _waiting(answers, [each for each in answers if str(each.id) in call.values]), "")


def _waiting(answers: Answers, among: Sequence[Listing]) -> list[Listing]:
    ids = {each.id for each in among}
    return [each for each, answer in answers.items() if answer is None and each.id in ids]


async def _roll_for(call: Call, pressed: PressedRoll, waiting: Sequence[Listing], extra: str) -> None:
    if not waiting:
        await _catch_up(call, pressed, {})  # The message lacks the result if the bot stopped before it could edit.
        raise Refusal(_MADE, reason="passed")
    rollers = {each.id: await _ready(call, each, pressed.roll.dice, extra) for each in waiting}
    shown: dict[Listing, Answer | None] = {}

    async def prepare(running: Fight | None) -> Write:
        shown.update(await _answers(call, pressed))
        spending, new = None, {}
        for each in _waiting(shown, waiting):
            ready = rollers[each.id]
            if points := ready.read.willpower:  # Only a player's own press has any, and that is for one character.
                spending = await willpower.spend(call, ready.roller, points, running)
            shown[each] = new[each.id] = await _throw(call, ready, by_gm=each.owner != call.user)
        if not new:
            raise Refusal(_MADE, reason="passed")
        record = partial(called_rolls.record, interaction=pressed.interaction, answers=new)
        write = open_roll_write(call, None, private=False, spending=spending, also=record)
        return replace(write, answer=OnPanel(await _drawn(call, pressed.interaction, pressed.roll, shown)))

    await call.publish(prepare)
    await _catch_up(call, pressed, shown)


async def _catch_up(call: Call, pressed: PressedRoll, shown: Answers) -> None:
    """Edit the message until it has every result, as the edits of presses that come together can land in any order."""
    while list((latest := await _answers(call, pressed)).values()) != list(shown.values()):
        await call.reply.replace(await _drawn(call, pressed.interaction, pressed.roll, latest))
        shown = latest


CONTROLS: Controls = {"called": answer, "called-for": answer_for}
