"""Making a free roll: by itself, as one step of an extended roll, or on either side of a resisted one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.features.rolls import screens, willpower
from bot.features.rolls.open_rolls import Use, open_roll_write
from bot.features.rolls.roller import Character, Roller, owner_of, tens_for
from bot.fights.publisher import Write
from bot.interactions.call import Call
from bot.messages.message import Embed, Message
from bot.render.dice import Pictures
from bot.store.encounters import Fight
from bot.store.standalone_rolls import OpenRoll
from rules import Refusal, SheetRoll
from rules.dice import Challenge, FreeResult, Progress, Tens, dice_alone, full_reading, roll_free, split_note
from rules.text.names import clean


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    roller: Roller
    dice: str
    is_named: bool = False
    """Whether the user named the character, in which case even a roll of plain numbers is that character's."""
    private: bool = False
    opponent: int | None = None
    progress: Progress | None = None
    """An extended roll, as it stands before this throw."""
    unmarked: int = 0
    """Willpower that an extended roll's earlier throws used, and that is not yet taken from the sheet."""
    answers: Challenge | None = None
    use: Use | None = None


class _Rolled(NamedTuple):
    """A roll's results and name, either whole or cut down to what the players may see."""

    name: str | None
    read: SheetRoll
    throws: Sequence[FreeResult]
    pictures: Pictures


async def make_roll(call: Call, request: Request) -> None:
    read = request.roller.read(request.dice)
    _check(request, read)
    owner = owner_of(request.roller, read, is_named=request.is_named)
    payer = owner if read.willpower else None
    tens = await tens_for(call, owner)
    pictures = await call.pictures()

    def rolled() -> _Rolled:
        throws = [roll_free(read.asked, call.services.dice, tens) for _ in range(read.asked.times)]
        return _Rolled(owner.name if owner else None, read, throws, pictures)

    if request.private and not (payer or request.progress):
        await call.reply.private(_shown(call, request, rolled(), owner, paid=None)[0])
        return

    async def prepare(running: Fight | None) -> Write:
        if request.use:
            await request.use.pressed.require_unchanged(call)
        spending = await willpower.spend(call, payer, read.willpower, running) if payer and read.spends else None
        whole, paid, for_gm = rolled(), spending.summary if spending else None, None
        if owner and owner.sight != "all" and not request.private:
            for_gm = Message(embeds=(_embed(call, request, whole, paid or "", is_accounted_for=paid is not None),))
            message, opens = _shown(call, request, _for_the_table(whole, owner, request.dice, tens), owner, paid="")
        else:
            message, opens = _shown(call, request, whole, owner, paid=paid)
        return open_roll_write(
            call, message, private=request.private, for_gm=for_gm, opens=opens, use=request.use, spending=spending
        )

    await call.publish(prepare)


def _check(request: Request, read: SheetRoll) -> None:
    if read.asked.times > 1 and (request.opponent or request.progress or request.answers):
        raise Refusal("A resisted or extended roll is made once at a time. Leave out the number of repeats.")
    if request.answers:
        request.answers.check_answer(read.asked)


def _for_the_table(whole: _Rolled, foe: Character, typed: str, tens: Tens) -> _Rolled:
    """A foe's roll with only its dice. A hidden foe's goes without its name and note too."""
    name, note = (foe.name, split_note(typed)[1] or None) if foe.sight == "dice" else ("The GM", None)
    asked = dice_alone(whole.read.asked, note)
    throws = [replace(each, reading=full_reading(asked, tens), note=note) for each in whole.throws]
    return _Rolled(name, SheetRoll(asked=asked), throws, whole.pictures)


def _side(call: Call, rolled: _Rolled) -> str:
    return rolled.name or clean(call.interaction.user.display_name) or "Someone"


def _progress(request: Request, rolled: _Rolled) -> Progress | None:
    return request.progress and request.progress.after(rolled.read.asked, rolled.throws[0])


def _embed(call: Call, request: Request, rolled: _Rolled, paid: str, *, is_accounted_for: bool) -> Embed:
    shown = screens.roll_embed(
        rolled.read, rolled.throws, rolled.name, paid, rolled.pictures, is_accounted_for=is_accounted_for
    )
    if progress := _progress(request, rolled):
        shown = screens.with_progress(shown, progress, rolled.throws[0])
    if request.answers:
        shown = screens.with_verdict(shown, request.answers, _side(call, rolled), rolled.throws[0])
    return shown


def _shown(
    call: Call, request: Request, rolled: _Rolled, owner: Character | None, *, paid: str | None
) -> tuple[Message, OpenRoll]:
    """The roll's message, and its buttons' state. `paid` reports Willpower spent; None adds a button to spend it."""
    side, progress = _side(call, rolled), _progress(request, rolled)
    opens = OpenRoll(
        dice=request.dice,
        source=owner.source if owner else None,
        unmarked=request.unmarked + (rolled.read.willpower if owner and paid is None else 0),
        progress=progress if progress and not progress.is_reached else None,
        challenge=Challenge.of(side, rolled.read.asked, rolled.throws[0]) if request.opponent else None,
    )
    shown = _embed(call, request, rolled, paid or "", is_accounted_for=paid is not None or bool(opens.unmarked))
    message = Message(embeds=(shown,), rows=screens.roll_rows(call.interaction.id, opens, request.opponent))
    if request.opponent:
        message = replace(message, content=screens.summons(request.opponent, side), pings=(request.opponent,))
    return message, opens
