"""Defending against a standalone attack. The defender's sheet becomes public, so it is never chosen by a guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.characters import saved
from bot.features.characters.screens import title_of
from bot.features.combat.standalone import in_public, name_of, roll_write, stands_alone
from bot.features.combat.standalone_screens import answer_name, defender_question, result_message, ruled_out
from bot.fights.publisher import Write
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.reply import TextBox
from bot.render.ruled_out import reasons_message
from bot.store import standalone_rolls
from bot.store.characters import Listing, OwnCharacters
from bot.store.encounters import Fight
from rules import Encounter, Refusal, moves, read_adjustment, settings_for
from rules.engine import standalone
from rules.engine.standalone import ATTACKER, DEFENDER, Party, Question
from rules.text.names import fold

_ANSWER_LENGTH = 100


@dataclass(frozen=True, slots=True)
class _Answer:
    call: Call
    attack: int
    maneuver: str
    message: int
    """The id of the message that shows the attack and its buttons."""

    @property
    def arguments(self) -> Sequence[str | int]:
        return self.attack, self.maneuver, self.message

    async def waiting(self) -> Encounter:
        call = self.call
        if state := await call.services.database.read(standalone_rolls.waiting_attack, call.place.guild, self.attack):
            return state
        raise Refusal("That has passed: this attack was already answered, or has waited too long.", reason="passed")

    async def settle(self, character: int | None, typed: moves.Defend | None = None) -> None:
        call, move = self.call, typed or moves.Defend(maneuver=self.maneuver)
        own = None if character is None else await saved.load(call, character)
        defender = await in_public(call, own) if own else None
        system = own.system if own and not await call.table_system() else None
        chosen = await call.chosen_settings()
        settings = settings_for(system, chosen) if system else None
        pictures = call.services.dice_emoji.for_table(chosen)

        async def prepare(_: Fight | None) -> Write:
            state = await self.waiting()
            party = defender or Party(state[DEFENDER].name)
            outcome = standalone.answer(state, party, move, call.services.dice, settings)
            under = f", under {title_of(system)}" if system and system != state.system else ""
            result = result_message(outcome, None, pictures, answered_by=name_of(call) + under)
            return roll_write(call, result, settles=self.attack, spent=self.message)

        await call.publish(prepare)

    async def without_sheet(self) -> None:
        """Ask for the numbers, if any are needed."""
        if questions := standalone.questions(await self.waiting(), self.maneuver):
            boxes = {each.label: _box(each) for each in questions}
            await self.call.reply.form(control_id("meet-with", *self.arguments), answer_name(self.maneuver), boxes)
        else:
            await self.settle(None)


def _answer(call: Call, attack: str, maneuver: str, message: str = "") -> _Answer:
    """Build an `_Answer` from a control's arguments. `message` defaults to the message that was pressed."""
    pressed = call.interaction.message
    return _Answer(call, int(attack), maneuver, int(message or (pressed.id if pressed else 0)))


def _box(question: Question) -> TextBox:
    return TextBox(
        custom_id=question.option, placeholder=question.hint, required=question.required, max_length=_ANSWER_LENGTH
    )


def _candidates(mine: OwnCharacters, state: Encounter) -> list[Listing]:
    """The user's characters that could defend. The attacker is left out, unless the target has the same name."""
    attacker, target = (fold(state[seat].name) for seat in (ATTACKER, DEFENDER))
    own = saved.playable(mine, state.system).values()
    return [each for each in own if fold(each.name) != attacker or attacker == target]


def _plain_target(call: Call, mine: OwnCharacters, state: Encounter) -> Listing | None:
    """The user's character that is clearly the target: their default if they are mentioned, else one named in full."""
    own, pressed = _candidates(mine, state), call.interaction.message
    if pressed and call.user in pressed.raw_mentions:
        named = [each for each in own if each == saved.usual(mine, state.system)]
    else:
        named = [each for each in own if fold(each.name) == fold(state[DEFENDER].name)]
    return named[0] if len(named) == 1 else None


async def press(call: Call, attack: str, maneuver: str) -> None:
    answer = _answer(call, attack, maneuver)
    state, mine = await answer.waiting(), await saved.characters_of(call)
    if target := _plain_target(call, mine, state):
        await answer.settle(target.id)
    elif (own := _candidates(mine, state)) and standalone.questions(state, maneuver):
        await call.reply.private(defender_question(answer.arguments, state[DEFENDER].name, own))
    else:
        await answer.without_sheet()


async def why_not(call: Call, attack: str) -> None:
    state = await _answer(call, attack, standalone.NO_DEFENSE).waiting()
    await call.reply.private(reasons_message(ruled_out(standalone.choices(state))))


async def pick_character(call: Call, attack: str, maneuver: str, message: str, _page: str) -> None:
    await _answer(call, attack, maneuver, message).settle(int(call.values[0]))


async def open_form(call: Call, attack: str, maneuver: str = "", message: str = "") -> None:
    """Defend with no saved sheet, asking for any numbers needed. `maneuver` defaults to the attack menu's pick."""
    await _answer(call, attack, maneuver or call.values[0], message).without_sheet()


async def submit(call: Call, attack: str, maneuver: str, message: str = "") -> None:
    answer = _answer(call, attack, maneuver, message)
    typed = {name: text.strip() for name, text in call.typed.items() if text.strip()}
    bonus = read_adjustment(typed["bonus"], "a bonus").value if "bonus" in typed else None
    move = moves.Defend(maneuver=maneuver, pool=typed.get("pool"), difficulty=typed.get("difficulty"), bonus=bonus)
    names_traits = move.pool is not None and not stands_alone(move)
    target = _plain_target(call, await saved.characters_of(call), await answer.waiting()) if names_traits else None
    await answer.settle(target.id if target else None, move)


CONTROLS: Controls = {
    "meet": press,
    "meet-as": pick_character,
    "meet-typing": open_form,
    "meet-form": open_form,
    "meet-why": why_not,
    "meet-with": submit,
}
