"""Answers to an attack that was made with no encounter. Anyone in the channel may give one."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.features import loose
from bot.interactions.call import Call
from rules import moves
from rules.core.options import read_adjustment


async def press(call: Call, attack: str, maneuver: str) -> None:
    await loose.answer(call, int(attack), moves.Defend(maneuver=maneuver))


async def pick(call: Call, attack: str) -> None:
    await loose.answer(call, int(attack), moves.Defend(maneuver=call.values[0]), own_sheet=False)


async def submit(call: Call, attack: str, maneuver: str) -> None:
    data: Mapping[str, Any] = call.interaction.data or {}
    boxes = (each["component"] for each in data["components"])
    typed = {each["custom_id"]: text for each in boxes if (text := (each.get("value") or "").strip())}
    bonus = read_adjustment(typed["bonus"], "a bonus").value if "bonus" in typed else None
    move = moves.Defend(maneuver=maneuver, pool=typed.get("pool"), difficulty=typed.get("difficulty"), bonus=bonus)
    await loose.answer(call, int(attack), move, own_sheet=move.pool is not None)


HANDLERS: Mapping[str, Callable[..., Awaitable[None]]] = {"meet": press, "meet-typing": pick, "meet-with": submit}
