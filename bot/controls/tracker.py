"""Presses on the tracker."""

from bot.features import catching_up, joining
from bot.interactions.call import Call
from rules import moves


async def join(call: Call, fight: str) -> None:
    await joining.join(call, fight=int(fight))


async def join_with_stock(call: Call, fight: str) -> None:
    await call.play(moves.Join(template=call.values[0]), fight=int(fight))


async def begin(call: Call, fight: str) -> None:
    await call.play(moves.Begin(), fight=int(fight))


async def resume(call: Call, fight: str) -> None:
    await call.play(moves.Resume(), fight=int(fight))


async def status(call: Call, fight: str) -> None:
    await call.reply.private(await catching_up.in_fight(call, await call.fight(int(fight))))


HANDLERS = {"join": join, "stock": join_with_stock, "begin": begin, "resume": resume, "status": status}
