"""The form that adds one power to a sheet, and the buttons that change or remove it afterwards."""

from dataclasses import dataclass, replace

import discord

import rules
from bot.features.characters import saved
from bot.features.characters.editing import Edit, commit, rewrite
from bot.features.characters.screens import doubt_embeds
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape, prose
from bot.messages.message import Button, Colour, Message, embed
from bot.messages.reply import TextBox
from bot.store.database import Connection
from rules import Game, ListedPower, Reading, Refusal, limits, moves, short_key
from rules.text.names import clean, fold


@dataclass(frozen=True, slots=True)
class _Holder:
    """Whose sheet the form changes: a saved character's, a combatant's in this channel, or both."""

    character: str
    fight: str
    seat: str

    def id(self, verb: str, power: str = "") -> str:
        return control_id(verb, self.character, self.fight, self.seat, power and short_key(power))

    async def sheet(self, call: Call) -> tuple[Game, object]:
        if not self.fight:
            character = await saved.load(call, int(self.character))
            return rules.game_for(character.system), character.sheet
        state = (await call.fight(int(self.fight))).state.known_to(call.user)
        combatant = rules.combatant_named(state, int(self.seat))
        if not rules.may_act_for(state, call.user, combatant):
            raise Refusal(f"That sheet is {combatant.name}'s, not yours.", reason="not yours")
        return rules.game_for(state.system), combatant.sheet

    async def change(self, call: Call, *, add: str | None, drop: str | None) -> None:
        if self.character:
            await commit(call, lambda connection: self._change_saved(connection, call, add, drop))
        if self.fight:
            await call.play(moves.Edit(character=int(self.seat), power=add, without_power=drop), fight=int(self.fight))

    def _change_saved(self, connection: Connection, call: Call, add: str | None, drop: str | None) -> Edit:
        before = saved.owned(connection, call, int(self.character))
        game, sheet = rules.game_for(before.system), before.sheet
        if drop and _listed(game, sheet, short_key(drop)):  # It may have been added in the fight alone.
            sheet = game.without_power(sheet, drop)
        return rewrite(connection, call, before, Reading(sheet=game.with_power(sheet, add).sheet if add else sheet))


def _listed(game: Game, sheet: object, key: str) -> ListedPower | None:
    return next((each for each in game.listed_powers(sheet) if short_key(each.name) == key), None)


async def open_form(call: Call, character: str, fight: str, seat: str, key: str = "") -> None:
    """Open the form, empty or with the line of the power that has this `key`."""
    holder = _Holder(character, fight, seat)
    game, sheet = await holder.sheet(call)
    start = _listed(game, sheet, key)
    box = TextBox(
        custom_id="line",
        default=start.line if start else None,
        placeholder=game.power_words(sheet).example,
        max_length=limits.POWER_LENGTH,
        style=discord.TextStyle.paragraph,
    )
    label = "Its line" if start else "A line, or a library power to start from"
    await call.reply.form(holder.id("power", start.name if start else ""), "Add a power", {label: box})


async def submit(call: Call, character: str, fight: str, seat: str, key: str) -> None:
    holder, line = _Holder(character, fight, seat), clean(call.typed["line"])
    try:
        game, sheet = await holder.sheet(call)
        if own := next((each for each in game.listed_powers(sheet) if fold(each.name) == fold(line)), None):
            await call.reply.private(_power_message(holder, own, "That is on the sheet already."))
            return
        reading = await call.services.costly.run(call.user, game.with_power, sheet, line)
        edited = _listed(game, sheet, key)
        is_renamed = edited and fold(edited.name) != fold(reading.name or "")
        await holder.change(call, add=line, drop=edited.name if edited and is_renamed else None)
    except Refusal as refusal:
        # Discord has closed the form, and what was typed in it would be lost.
        await call.reply.private(Message(content=f"{prose(str(refusal))}\nYou wrote: {escape(line)}"))
        return
    added = _listed(game, reading.sheet, short_key(reading.name or ""))
    assert added is not None
    shown = _power_message(holder, added, "It is on the sheet. This is what I will do:")
    await call.reply.private(replace(shown, embeds=(*shown.embeds, *doubt_embeds(reading.doubts))))


def _power_message(holder: _Holder, power: ListedPower, said: str) -> Message:
    lines = [escape(power.explained), f"*{escape(power.line)}*"]
    buttons = (
        Button(id=holder.id("empower", power.name), label="Change its line"),
        Button(id=holder.id("unpower", power.name), label="Remove it"),
        Button(id=holder.id("empower"), label="Add another"),
    )
    shown = embed(escape(power.name), lines, Colour.ROUND, footer="The clauses are in /help topic:clauses")
    return Message(content=said, embeds=(shown,), rows=(buttons,))


async def remove(call: Call, character: str, fight: str, seat: str, key: str) -> None:
    holder = _Holder(character, fight, seat)
    if holder.character and not _listed(*await holder.sheet(call), key):
        holder = replace(holder, fight="")  # An undo takes it only from the fight's sheet.
    if (power := _listed(*await holder.sheet(call), key)) is None:
        raise Refusal("That power is no longer on the sheet.")
    await holder.change(call, add=None, drop=power.name)
    await call.reply.private(Message(content=f"It is off the sheet. Its line was: {escape(power.line)}"))


CONTROLS: Controls = {"empower": open_form, "power": submit, "unpower": remove}
