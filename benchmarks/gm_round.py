"""What one round costs a GM and the channel: players on orders against a crowd of minor foes and a boss.

The real bot is played by its buttons. One player attacks the boss, for whom the GM answers, and the others the crowd.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.results import Invalid, Row, Target, at_most
from rules import Prompt
from tests.bot.driver import MIRA, THUG, Table, controls_of, labels_of, open_table, refusals
from tests.demo.browser import CHROMIUM, open_tab

_PLAYERS = ("Rex", "Ilse", "Mira", "Ash")
_BOSS = "Boss"
_MOST_STEPS = 40
_SEEDS = (1, 2, 3)


@dataclass(slots=True)
class _Cost:
    presses: Counter[bool] = field(default_factory=Counter)
    """The GM's, by whether they were for the crowd."""
    pings: Counter[bool] = field(default_factory=Counter)
    messages: int = 0
    height: float = 0
    """0 where there is no Chromium to measure it."""


async def _gather(table: Table, *, players: int = 3, thugs: int = 5, squad: bool = False, brief: bool = False) -> None:
    await table.slash("GM", "encounter start", system="v20")
    if brief:
        await table.slash("GM", "settings set", name="detail", value="brief")
    crowd = {"squad": True} if squad else {}
    await table.slash("GM", "encounter add", name="Thug", template="thug", count=thugs, initiative=10, **crowd)
    await table.slash("GM", "encounter add", name=_BOSS, stats=THUG, initiative=5)
    for place, name in enumerate(_PLAYERS[:players]):
        await table.slash("GM", "encounter add", name=name, stats=MIRA, initiative=20 - place, player=table.user(name))
        await table.slash(name, "orders", defense="best")


async def _answer_for_foe(table: Table, prompt: Prompt, name: str) -> int:
    """Returns the presses that it took."""
    panels = (each for each in table.history("GM") if each.flags.ephemeral)
    is_open = any(f":{prompt.id}:" in it["custom_id"] for each in panels for it in controls_of(each))
    if not is_open:
        await table.press("GM", f"Answer for {name.split()[0]}")
    panel = next(each for each in reversed(table.history("GM")) if each.flags.ephemeral)
    label = next(each for each in labels_of(panel) if each.startswith(("Attack", "Take", "Pass")))
    await table.press("GM", label, on=panel)
    return 1 if is_open else 2


async def _type(table: Table, prompt: Prompt, name: str) -> None:
    if prompt.kind != "turn":
        await table.slash("GM", "take", character=name)
    elif name in _PLAYERS:
        await table.slash(name, "attack", target=_BOSS if name == _PLAYERS[0] else f"Thug {_PLAYERS.index(name)}")
    else:
        with refusals() as reasons:
            await table.slash("GM", "attack", character=name, target=_PLAYERS[0])
        if reasons:
            await table.slash("GM", "pass", character=name)


async def _play(table: Table, seed: int, *, typed: bool) -> _Cost:
    cost, earlier, requests = _Cost(), len(table.history()), len(table.env.http_requests)
    table.dice.seed(seed)
    await table.slash("GM", "encounter begin")
    for _ in range(_MOST_STEPS):
        state = (await table.bot.services.fights.require(table.channel.id)).state
        if state.round > 1:
            break
        prompt = state.prompts[0]
        name = state[prompt.seat].name
        if typed:
            await _type(table, prompt, name)
        elif name in _PLAYERS:
            if name == _PLAYERS[0]:
                await table.pick(name, f"Target: {_BOSS}")
            await table.press(name, "Attack")
        else:
            cost.presses[name != _BOSS] += await _answer_for_foe(table, prompt, name)
    else:
        raise Invalid("The round did not end.")
    await table.env.settle()
    posted, mention = table.history()[earlier:], table.user("GM").mention
    cost.messages = len(posted)
    # A ping's message may since have become a result, so pings are counted as they were sent.
    sent = (each.json for each in table.env.http_requests[requests:] if each.method == "POST" and each.json)
    texts = ((each.get("data") or each).get("content") or "" for each in sent)
    cost.pings.update(_BOSS not in each.partition(mention)[2] for each in texts if mention in each)
    cost.height = await _height(table, len(posted)) if CHROMIUM else 0
    return cost


async def _height(table: Table, count: int) -> float:
    """Of the latest messages, as a bystander's phone shows them."""
    page = table.env.preview(table.channel, viewers=(table.user("Bystander"),), layout="channel")
    async with page as preview, open_tab(preview.url) as tab:
        heights: list[float] = await tab.messages.evaluate_all("all => all.map(each => each.offsetHeight)")
    return sum(heights[-count:])


async def _costs(seeds: Sequence[int], *, typed: bool = False, **fight: Any) -> list[_Cost]:
    costs = []
    for seed in seeds:
        with TemporaryDirectory() as folder:
            async with open_table(Path(folder)) as table:
                await _gather(table, **fight)
                costs.append(await _play(table, seed, typed=typed))
    return costs


def _figures(costs: Sequence[_Cost]) -> str:
    """The worst of each count, and the mean height."""

    def most(counts: Sequence[Counter[bool]]) -> str:
        return f"{max(each.total() for each in counts)} ({max(each[True] for each in counts)} for the five)"

    return (
        f"GM's presses {most([each.presses for each in costs])}, pings {most([each.pings for each in costs])}; "
        f"{max(each.messages for each in costs)} messages; {mean(each.height for each in costs):,.0f} px"
    )


async def measure(*, quick: bool) -> list[Row]:
    seeds = _SEEDS[:1] if quick else _SEEDS
    even = [await _costs(seeds, typed=typed, players=4, thugs=3) for typed in (False, True)]
    apart = await _costs(seeds)
    full = await _costs(seeds, squad=True)
    brief = await _costs(seeds, squad=True, brief=True)
    is_cheap = all(each.presses[True] <= 3 and each.pings[True] <= 1 and each.messages <= 8 for each in full + brief)
    rows = [
        Row(
            "Messages in a round of four against four: by button, typed",
            ", ".join(str(max(each.messages for each in costs)) for costs in even),
        ),
        Row("A round with five separate foes, in full", _figures(apart)),
        Row("The same with a squad", _figures(full)),
        Row("The same, brief", _figures(brief), Target("3 presses and 1 ping for the five; 8 messages", is_cheap)),
    ]
    if CHROMIUM:
        share = sum(each.height for each in brief) / sum(each.height for each in apart)
        rows.append(Row("Its height, as a share of that with separate foes", f"{share:.2f}", at_most(share, 0.5)))
    return rows
