"""Adding foes from the tracker with no typing, and revealing hidden ones."""

from dataclasses import dataclass, replace
from typing import Self

import rules
from bot.features.characters import saved
from bot.features.encounter.joining import copying
from bot.fights.publisher import OnPanel, Write
from bot.interactions.call import Call, Caller, Controls
from bot.interactions.commands import Option, for_move
from bot.interactions.options import encounter_of
from bot.interactions.suggestions import Suggestions
from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape
from bot.messages.message import OPTION_LIMIT, OPTIONS_PER_MENU, Button, MenuOption, Message, SelectMenu
from bot.render.tracker import in_squads
from bot.store.encounters import Fight
from rules import CombatantView, Encounter, Refusal, moves

_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)
_TRAITS = {
    "squad": ("As a squad, if several", "one initiative, one prompt and one name"),
    "minor": ("Minor", "attacks on them never wait for you"),
    "hidden": ("Hidden", "unknown to players until revealed"),
}


@dataclass(frozen=True, slots=True)
class _Picked:
    """What has been picked on the panel so far."""

    fight: int
    template: str = ""
    """A stock character's name, or a saved one's id."""
    count: int = 1
    traits: tuple[str, ...] = ("squad",)

    def id(self, verb: str, *what: str) -> str:
        return control_id(verb, *what, self.fight, self.template, self.count, ".".join(self.traits))

    @classmethod
    def read(cls, fight: str, template: str, count: str, traits: str) -> Self:
        return cls(int(fight), template, int(count), tuple(filter(None, traits.split("."))))


async def _as_gm(call: Call, fight_id: int) -> Fight:
    fight = await call.fight(fight_id)
    if call.user not in fight.state.gms:
        raise Refusal("Only the GM can add foes. To bring your own character in, use /encounter join.")
    return fight


async def _panel(call: Call, picked: _Picked, said: str = "Who joins the fight?") -> Message:
    system = (await _as_gm(call, picked.fight)).state.system
    stock = rules.game_for(system).stock_characters(system)
    own = saved.playable(await saved.characters_of(call), system).values()
    templates = [
        *(MenuOption(value=each.name, label=each.name, about=clip(each.about, OPTION_LIMIT)) for each in stock),
        *(MenuOption(value=str(each.id), label=each.name, about="one of yours") for each in own),
    ]
    kinds = tuple(replace(each, chosen=each.value == picked.template) for each in templates[:OPTIONS_PER_MENU])
    counts = tuple(MenuOption(value=str(it), label=f"How many: {it}", chosen=it == picked.count) for it in _COUNTS)
    traits = tuple(
        MenuOption(value=key, label=label, about=about, chosen=key in picked.traits)
        for key, (label, about) in _TRAITS.items()
    )
    if not kinds:
        raise Refusal("This game has no ready-made foes. Add one with /encounter add and its stats.")
    menus = (
        SelectMenu(id=picked.id("foepick", "template"), placeholder="Which foe…", options=kinds),
        SelectMenu(id=picked.id("foepick", "count"), placeholder="How many", options=counts),
        SelectMenu(
            id=picked.id("foepick", "traits"), placeholder="Squad, minor, hidden…", options=traits, several=True
        ),
    )
    adding = [(Button(id=picked.id("foeadd"), label="Add them", style="primary"),)] if picked.template else []
    return Message(content=said, rows=(*menus, *adding))


async def open_panel(call: Call, fight: str) -> None:
    await call.reply.private(await _panel(call, _Picked(int(fight))))


async def pick(call: Call, field: str, *arguments: str) -> None:
    picked, values = _Picked.read(*arguments), call.values
    if field == "template":
        picked = replace(picked, template=values[0])
    elif field == "count":
        picked = replace(picked, count=int(values[0]))
    else:
        picked = replace(picked, traits=values)
    await call.reply.replace(await _panel(call, picked))


async def add(call: Call, *arguments: str) -> None:
    """Add the foes picked on the panel, and reset the panel for the next kind of foe."""
    picked = _Picked.read(*arguments)
    hidden_foes = (await _as_gm(call, picked.fight)).state.hidden.values()
    name, hidden = picked.template, "hidden" in picked.traits
    move = moves.Add(
        template=name,
        count=picked.count,
        squad="squad" in picked.traits and picked.count > 1,
        minor="minor" in picked.traits or None,
        hidden=hidden,
    )
    if name.isdecimal():
        character = await saved.load(call, int(name))
        name, move = character.name, copying(move, character)

    def named(state: Encounter) -> moves.Move:
        known = state.known_to(call.user if hidden else None).combatants.values()
        return replace(move, name=rules.unused_name(known, name) if picked.count == 1 else name)

    said = f"Added {escape(name)} ×{picked.count}{', hidden: `/status` reveals them' * hidden}. Anyone else?"
    if not hidden and any(rules.unnumbered(each.name) == name for each in hidden_foes):
        said = f"A hidden {escape(name)} may have a new number: see `/status`. {said}"
    panel = await _panel(call, _Picked(picked.fight), said)

    async def prepare(running: Fight | None) -> Write:
        write = await call.services.referee.play(call.sender, named, picked.fight, None, None, running)
        return replace(write, answer=OnPanel(panel))

    await call.publish(prepare)


def _hidden(state: Encounter, user: int) -> list[list[CombatantView]]:
    return in_squads(each for each in rules.view(state, user).combatants if each.is_hidden)


async def _hidden_names(caller: Caller) -> Suggestions:
    units = _hidden(await encounter_of(caller), caller.user)
    squads = {each[0].squad_name: "the whole squad" for each in units if len(each) > 1}
    return {"foes": "all of them", **squads, **{it.name: "" for each in units for it in each}} if units else {}


async def reveal(call: Call, fight: str, seat: str = "") -> None:
    """Reveal the hidden foe in `seat` along with its squad or, with no seat, every hidden foe."""

    def move(state: Encounter) -> moves.Move:
        if not seat:
            return moves.Reveal(character="foes")
        for first, *others in _hidden(state, call.user):
            if first.seat == int(seat):
                return moves.Reveal(character=first.squad_name if others else first.seat)
        raise Refusal(
            "That has passed: that foe is not hidden now. See /status for where things stand.", reason="passed"
        )

    async def prepare(running: Fight | None) -> Write:
        write = await call.services.referee.play(call.sender, move, int(fight), None, None, running)
        return replace(write, answer=OnPanel(None))

    await call.publish(prepare)


REVEAL = for_move(
    moves.Reveal,
    "reveal",
    "GM: bring a hidden foe into the fight",
    Option("character", "A hidden foe or squad, or foes for all of them", required=True, suggest=_hidden_names),
)
CONTROLS: Controls = {"foes": open_panel, "foepick": pick, "foeadd": add, "reveal": reveal}
