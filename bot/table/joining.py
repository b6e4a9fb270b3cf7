"""Bringing one's own character into a fight."""

from bot.table.call import Call
from rules import Refusal, moves


async def join(
    call: Call, *, fight: int | None = None, character: str | None = None, initiative: int | None = None
) -> None:
    if character is None:
        raise Refusal(
            "Pick a ready-made character from the tracker's menu, or name one: /encounter join character:Thug"
        )
    await call.play(moves.Join(template=character, initiative=initiative), fight=fight)
