"""Catches a typed defense that arrives just after its prompt closed, so that it does not answer the next attack."""

from collections.abc import Mapping
from dataclasses import replace

from bot.store.encounters import Cause, ClosedPrompt, Fight
from rules import Encounter, moves

_GRACE = 60

_WHAT_HAPPENED: Mapping[Cause, str] = {
    "deadline": "time ran out, and that attack was settled without you",
    "gm": "the GM answered that attack for you",
    "withdrawn": "the GM took that attack away",
    "protected": "someone stepped in, and took that attack in your place",
}


def explanation(fight: Fight, move: moves.Move, user: int, now: float) -> str | None:
    """What to tell someone whose defense has come just too late."""
    closed = fight.closed_prompts.get(user)
    if closed is None or now - closed.at > _GRACE:
        return None
    if not isinstance(move, moves.Defend | moves.Take) or move.prompt is not None or move.protect is not None:
        return None
    return f"Just before this came, {_WHAT_HAPPENED[closed.cause]}. If you mean it for another attack, send it again."


def without(fight: Fight, user: int) -> Fight:
    return replace(fight, closed_prompts={key: each for key, each in fight.closed_prompts.items() if key != user})


def after_move(
    before: Fight, state: Encounter, move: moves.Move | None, by: int | None, now: float
) -> dict[int, ClosedPrompt]:
    """By user, the defense prompts lately closed without their answer, as of this move. `move` is None for an undo."""
    earlier = {each.id: each for each in before.state.prompts if each.kind == "defense" and not each.suspended}
    current = {each.id: each for each in state.prompts if each.kind == "defense"}
    asked_anew = {each.owner for prompt_id, each in current.items() if prompt_id not in earlier}
    closed = {
        user: each
        for user, each in before.closed_prompts.items()
        if user != by
        and now - each.at <= _GRACE
        and not (user in asked_anew and (move is None or each.cause in ("withdrawn", "protected")))
    }
    cause: Cause = "withdrawn"
    if isinstance(move, moves.Timeout):
        cause = "deadline"
    elif move and "protect" in move.options:
        cause = "protected"
    elif by not in state.gms:
        return closed
    elif isinstance(move, moves.Defend | moves.Take):
        cause = "gm"
    for prompt_id, each in earlier.items():
        reasked = (move is None or cause == "protected") and each.owner in asked_anew
        if prompt_id not in current and each.owner is not None and each.owner != by and not reasked:
            closed[each.owner] = ClosedPrompt(cause, now)
    return closed
