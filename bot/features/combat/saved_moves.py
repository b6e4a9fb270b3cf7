"""One move for saved characters who are in no fight. It changes all of them or none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.features.characters import change_lines, changes, saved
from bot.features.characters.change_lines import Change
from bot.features.characters.reach import Reach
from bot.features.characters.screens import title_of
from bot.fights.publisher import Write
from bot.interactions.call import Call
from bot.messages.markdown import prose
from bot.messages.message import Embed, Message, in_messages
from bot.render.dice import Pictures
from bot.render.events import event_embeds, headline, quoted_in_full
from bot.render.results import SMALL, as_text
from bot.store.characters import Listing, SavedCharacter
from bot.store.encounters import Fight
from rules import Dice, Encounter, Event, NoEffect, Remark, moves, rolls_in, spell_out, with_names
from rules.engine import between_fights


@dataclass(frozen=True, slots=True)
class _Played:
    """What a move did to one character."""

    change: Change
    system: str
    events: Sequence[Event] = ()
    heading: str = ""
    """What opens their line, already escaped. Empty if the difference says it all."""
    passed_over: str = ""
    """Why the move had nothing to do for them."""

    def name(self, _seat: int) -> str:
        return self.change.after.name

    @property
    def has_dice(self) -> bool:
        return any(rolls_in(self.events))


async def play(call: Call, reach: Reach, named: Sequence[Listing], move: moves.Move, note: str | None = None) -> None:
    database = call.services.database
    loaded = [await database.read(reach.load, each.id) for each in named]
    states = {each.id: await saved.alone(call, each) for each in loaded}
    # Healing a character whom nobody here shares is only bookkeeping.
    is_quiet = isinstance(move, moves.Heal) and not any(map(reach.here.shares, named))
    private = is_quiet or any([await saved.secret_foes(call, each) for each in named])
    pictures = await call.pictures()

    async def prepare(_: Fight | None) -> Write:
        party = [(state, await database.read(reach.load, character)) for character, state in states.items()]
        played = _play_for_each(reach, party, move, call.services.dice)
        made = [each.change for each in played if each.change.before != each.change.after]
        result = change_lines.with_undo(_messages(played, note, call.user, pictures), call.interaction.id, len(made))
        return changes.write(call, reach, made, result, private=private)

    await call.publish(prepare)


def _play_for_each(
    reach: Reach, party: Sequence[tuple[Encounter, SavedCharacter]], move: moves.Move, dice: Dice
) -> list[_Played]:
    """Make the move for everyone. One for whom it has nothing to do is passed over, unless all are."""
    for _, character in party:
        saved.require_no_fight(character)
    played = [_play_for_one(reach, state, character, move, dice) for state, character in party]
    if all(each.passed_over for each in played):
        raise NoEffect(" ".join(each.passed_over for each in played))
    return played


def _play_for_one(reach: Reach, state: Encounter, before: SavedCharacter, move: moves.Move, dice: Dice) -> _Played:
    ready = before
    if isinstance(move, moves.Gain) and reach.may_award(before):
        ready = replace(before, sheet=between_fights.with_points(state.system, saved.party_of(before), move.points))
    try:
        outcome, after = saved.play_alone(state, ready, move, dice)
    except NoEffect as refusal:
        return _Played(Change(before, before), state.system, passed_over=str(refusal))
    change = Change(before, after)
    if isinstance(move, moves.Heal) and after == before:
        return _Played(change, state.system, passed_over=f"{spell_out(state, outcome.events[-1].headline)}.")
    told = () if isinstance(move, moves.Spend | moves.Gain) else outcome.events
    return _Played(change, state.system, outcome.events, ". ".join(headline(it, lambda _: after.name) for it in told))


def _messages(played: Sequence[_Played], note: str | None, by: int, pictures: Pictures) -> list[Message]:
    """A line for each character, and under those an embed for each who rolled."""
    lines = [line for each in played for line in _lines(each)]
    *messages, last = as_text([*quoted_in_full(note), *(change_lines.signed(lines, by) if lines else ())])
    embeds = [*last.embeds, *(shown for each in played if each.has_dice for shown in _embeds(each, pictures))]
    first, *rest = list(in_messages(embeds)) or [last]
    return [*messages, replace(first, content=last.content), *rest]


def _lines(played: _Played) -> Iterator[str]:
    if played.passed_over:
        yield SMALL + prose(played.passed_over)
    elif played.has_dice:
        yield from [played.change.line()] if played.change.difference else []
    else:
        yield played.change.line(played.heading)
        steps = (step for each in played.events for step in each.steps)
        remarks = (each.text for each in steps if isinstance(each, Remark) and not each.is_working)
        yield from (SMALL + prose(with_names(each, played.name)) for each in remarks)


def _embeds(played: _Played, pictures: Pictures) -> list[Embed]:
    *earlier, last = event_embeds(played.events, played.name, None, pictures)
    return [*earlier, replace(last, footer=title_of(played.system))]
