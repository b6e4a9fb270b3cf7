"""A busy moment under Discord's rate limits, from 100 ms away: a squad attacks eight players, who all answer."""

import asyncio
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.results import Row, at_most
from benchmarks.seeding import Contents
from benchmarks.subjects import riposte
from benchmarks.tactics import GM
from benchmarks.venue import Venue
from tests.standin.records import Channel, Interaction, Message

_PLAYERS = {f"Hero {number}": GM + number for number in range(1, 9)}
_BUCKETS_REFILL = 5  # Seconds.


@dataclass(frozen=True, slots=True)
class _Table:
    venue: Venue
    channel: Channel

    async def gather(self) -> None:
        await self._do("encounter start", system="v20")
        await self._do("encounter add", name="Thug", template="thug", count=len(_PLAYERS), squad=True, initiative=30)
        for name, user in _PLAYERS.items():
            await self._do("encounter add", name=name, template="duelist", player=user, initiative=10)
        await self._do("encounter begin")

    async def _do(self, command: str, /, **options: object) -> None:
        await self.venue.discord.slash(self.channel, GM, command, **options).reply()

    async def attack(self) -> tuple[float, dict[str, Message]]:
        """Returns the seconds until the last player was asked, and each player's prompt."""
        sent = self.venue.discord.slash(self.channel, GM, "attack", character="Thug", target=", ".join(_PLAYERS))
        prompts = {name: await self._shown(sent, f"<@{user}>") for name, user in _PLAYERS.items()}
        return max(each.created_at for each in prompts.values()) - sent.sent_at, prompts

    async def answer(self, name: str, prompt: Message) -> float:
        """Returns the seconds until the result showed."""
        pressed = self.venue.discord.press(prompt, "Dodge", _PLAYERS[name])
        return (await self._shown(pressed, f"(hits|misses) {name}|{name} dodges")).written_at - pressed.sent_at

    async def _shown(self, cause: Interaction, pattern: str) -> Message:
        def found() -> Message | None:
            since = (each for each in self.venue.recent[self.channel.id] if each.written_at > cause.sent_at)
            return next((each for each in since if re.search(pattern, each.text)), None)

        return await self.venue.until(self.channel, found, f"a message with {pattern}")


async def _play(table: _Table, rng: random.Random, *, together: bool) -> tuple[float, float]:
    """Returns the seconds until all were asked, and until the slowest answer showed."""
    await table.gather()
    await asyncio.sleep(_BUCKETS_REFILL)
    asked, prompts = await table.attack()
    answers = [table.answer(name, prompts[name]) for name in rng.sample(list(prompts), len(prompts))]
    return asked, max(await asyncio.gather(*answers) if together else [await each for each in answers])


def _worst(what: str, seconds: Sequence[float], aim: float) -> Row:
    return Row(what, f"{max(seconds):.2f} s", at_most(max(seconds), aim, " s"))


async def measure(*, quick: bool) -> list[Row]:
    rng, times = random.Random(1), range(1 if quick else 5)
    async with riposte(Contents(running=1)) as bot:
        discord = bot.venue.discord
        discord.impose_limits()
        in_turn = [await _play(_Table(bot.venue, discord.add_channel()), rng, together=False) for _ in times]
        together = [await _play(_Table(bot.venue, discord.add_channel()), rng, together=True) for _ in times]
    return [
        _worst("Until all of eight players are asked", [asked for asked, _ in in_turn + together], 2),
        _worst("Slowest result, as they answer one after another", [shown for _, shown in in_turn], 1),
        _worst("The same, as they all press at once", [shown for _, shown in together], 1),
    ]
