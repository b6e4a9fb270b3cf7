"""Bounded waiting."""

import asyncio

PATIENCE = 30


async def until(condition, *, seconds=PATIENCE):
    """Return the first true value of `condition()`, or raise `TimeoutError`."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110 - Any condition at all can be waited for.
            await asyncio.sleep(0.01)
    return value
