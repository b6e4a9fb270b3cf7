"""The buttons under a roll: resisting it, rolling it again, and marking its Willpower."""

from contextlib import suppress
from dataclasses import replace

from bot.features.rolls import willpower
from bot.features.rolls.open_rolls import PASSED, PressedRoll, Use, open_roll_write
from bot.features.rolls.roller import NoSheet, Roller, find_again, find_roller
from bot.features.rolls.rolling import Request, make_roll
from bot.fights.publisher import Write
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape
from bot.messages.message import Message
from bot.messages.reply import TextBox
from bot.store.encounters import Fight
from rules import Refusal, limits
from rules.dice import Challenge

_DICE_LENGTH = 200


async def _own(call: Call, interaction: str) -> PressedRoll:
    pressed = await PressedRoll.load(call, interaction)
    if pressed.user != call.user:
        raise Refusal("That roll is someone else's. Make your own with /roll.")
    return pressed


async def roll_again(call: Call, interaction: str) -> None:
    pressed, private = await _own(call, interaction), call.reply.is_on_private_message
    roll = pressed.roll
    if roll.progress is None:
        raise Refusal(PASSED, reason="passed")
    roller: Roller = await find_again(call, roll.source) if roll.source else NoSheet()
    request = Request(
        roller=roller,
        dice=roll.dice,
        is_named=True,
        private=private,
        progress=roll.progress,
        unmarked=roll.unmarked,
        use=Use(pressed, replace(roll, progress=None, unmarked=0)),
    )
    await make_roll(call, request)


async def mark_willpower(call: Call, interaction: str) -> None:
    pressed, private = await _own(call, interaction), call.reply.is_on_private_message
    roll = pressed.roll
    if not (roll.unmarked and roll.source):
        raise Refusal(PASSED, reason="passed")
    who = await find_again(call, roll.source)
    private = private or who.sight != "all"

    async def prepare(running: Fight | None) -> Write:
        await pressed.require_unchanged(call)
        spending = await willpower.spend(call, who, roll.unmarked, running)
        said = spending.summary or ("Marked." if private else "")
        message, use = Message(content=escape(said)) if said else None, Use(pressed, replace(roll, unmarked=0))
        return open_roll_write(call, message, private=private, use=use, spending=spending)

    await call.publish(prepare)


async def _challenged(call: Call, interaction: str, opponent: str) -> tuple[Challenge, Use]:
    if int(opponent) != call.user:
        raise Refusal("That roll is for someone else to resist. Make your own with /roll.")
    pressed = await PressedRoll.load(call, interaction)
    if pressed.roll.challenge is None:
        raise Refusal(PASSED, reason="passed")
    return pressed.roll.challenge, Use(pressed, replace(pressed.roll, challenge=None))


async def resist_alike(call: Call, interaction: str, opponent: str) -> None:
    """Resist a roll with the same traits, or open the form if the user has no character here who can roll them."""
    challenge, use = await _challenged(call, interaction, opponent)
    roller = await find_roller(call, None)
    if _can_answer_alike(roller, challenge):
        await make_roll(call, Request(roller=roller, dice=challenge.same_dice, answers=challenge, use=use))
    else:
        await open_form(call, interaction, opponent)


def _can_answer_alike(roller: Roller, challenge: Challenge) -> bool:
    with suppress(Refusal):
        challenge.check_answer(roller.read(challenge.same_dice).asked)
        return True
    return False


async def open_form(call: Call, interaction: str, opponent: str) -> None:
    challenge, _ = await _challenged(call, interaction, opponent)
    boxes = {
        "Your dice": TextBox(custom_id="dice", placeholder=f"Such as {challenge.example}", max_length=_DICE_LENGTH),
        "Character": TextBox(
            custom_id="character",
            placeholder="Only if it is not the one you play here",
            required=False,
            max_length=limits.NAME_LENGTH,
        ),
    }
    await call.reply.form(control_id("resist-with", interaction, opponent), "Resist", boxes)


async def resist_with(call: Call, interaction: str, opponent: str) -> None:
    challenge, use = await _challenged(call, interaction, opponent)
    dice, character = call.typed["dice"], call.typed.get("character", "").strip() or None
    roller = await find_roller(call, character)
    await make_roll(call, Request(roller=roller, dice=dice, is_named=bool(character), answers=challenge, use=use))


CONTROLS: Controls = {
    "roll-again": roll_again,
    "roll-mark": mark_willpower,
    "resist": resist_alike,
    "resist-form": open_form,
    "resist-with": resist_with,
}
