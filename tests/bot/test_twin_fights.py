"""Two fights that differ only in the GM's secrets look the same to a player, but for ids.

Each seed is one evening. It is played twice with the same dice, and only the second time has the secrets.
"""

import os
import random
import re

import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, controls_of, open_table, text_of

PLAYERS = ("Mira", "Nell")
STEPS = 22
_SHEETS = {"v20": (MIRA, THUG), "zerospace": (VEX, BRUTE)}
# None of these changes a die that the evening rolls for the foe who has it.
_UNSEEN_STATS = {"v20": "Willpower 9, Occult 4, Gnosis 3, Int 5", "zerospace": "Reason 9, Plot points 4"}
_ID = re.compile(r"\d{17,}|[0-9a-f]{32}")


def shown(*messages):
    """All that a message shows, with its buttons and menus."""
    controls = (each for message in filter(None, messages) for each in controls_of(message))
    labels = [
        (each.get("label"), each.get("emoji"), [(it["label"], it.get("description")) for it in each.get("options", ())])
        for each in controls
    ]
    return f"{text_of(*messages)} {labels}"


class Evening:
    def __init__(self, table, seed, system, *, has_secrets):
        self.table, self.system, self.has_secrets = table, system, has_secrets
        self.rng, self.secret_rng = random.Random(seed), random.Random(-seed - 1)
        self.hero, self.foe = _SHEETS[system]
        self.seen = []

    async def gm(self, command, **options):
        return await self.table.slash("GM", command, **options)

    async def play(self):
        table = self.table
        await self.gm("encounter start", system=self.system, pace=self.rng.choice(("live", "post")))
        await self.gm("character create", name="Lurker", stats=self.foe)
        for name in PLAYERS:
            await self.gm("encounter add", name=name, stats=self.hero, player=table.user(name))
        await self.secret_move()
        if self.rng.random() < 0.8:
            unseen = f"; {_UNSEEN_STATS[self.system]}" * self.has_secrets
            await self.gm("encounter add", name="Boss", stats=self.foe + unseen)
            await self.gm("orders", character="Boss", defense="take")
        await self.gm("encounter begin")
        for step in range(STEPS):
            await self.secret_move()
            table.dice.seed(step)
            await self.open_move()
        await self.secret_move()
        await self.look_around()
        await self.gm("encounter end")
        await self.look_around()
        return [_ID.sub("id", each) for each in self.seen]

    async def secret_move(self):
        """Something that the GM does to foes whom nobody has seen."""
        rng = self.secret_rng
        if not self.has_secrets or rng.random() < 0.3:
            return
        log = await self.table.log()
        hidden = [each["name"] for each in log["combatants"] if each.get("hidden")]
        count = rng.randint(1, 3)
        arrival = {"name": rng.choice(("Guard", "Lurker", "Nell")), "count": count, "squad": count == 3, "hidden": True}
        moves = [("encounter add", {**arrival, **rng.choice(({"template": "Lurker"}, {"stats": self.foe}))})]
        if hidden:
            foe = {"character": rng.choice(hidden)}
            moves += [
                ("damage", {**foe, "amount": 2, **({"soak": True} if self.system == "v20" else {})}),
                ("condition", {**foe, "name": rng.choice(("dead", "lying in wait"))}),
                ("encounter edit", {**foe, **rng.choice(({"name": "Guard 1"}, {"initiative": 30}))}),
                ("orders", {**foe, "defense": "auto"}),
                ("encounter remove", foe),
            ]
        command, options = rng.choice(moves)
        await self.gm(command, **options)
        if rng.random() < 0.3 and len((await self.table.log())["moves"]) > len(log["moves"]):
            await self.gm("undo")

    async def open_move(self):
        table, rng, player = self.table, self.rng, self.rng.choice(PLAYERS)
        kind = rng.choice(("press",) * 6 + ("foe", "foe", "guards", "stock", "slip", "slip", "wait"))
        if kind == "press":
            await self.press_something()
        elif kind == "foe":
            await self.gm(rng.choice(("take", "pass")))
        elif kind == "guards":
            await self.gm("encounter add", name="Guard", stats=self.foe, count=2, minor=True)
        elif kind == "stock":
            await table.slash(player, "encounter edit", character=player, name=f"{player} {rng.randint(1, 2)}")
        elif kind == "slip":
            await table.slash(player, "condition", character=player, name="soaked")
            await self.secret_move()
            if self.has_secrets:  # Only here, for orders count as play, and so would keep a fight from going idle.
                await self.gm("orders", character="Boss", defense="take")
            self.seen.append(shown((await table.slash(player, "undo")).response))
        else:
            await table.wait(hours=25)

    async def press_something(self):
        for message in reversed(self.table.history()):
            labels = [each["label"] for each in controls_of(message) if ":do:" in each["custom_id"]]
            asked = [each for each in PLAYERS if self.table.user(each).mention in message.content]
            if labels and "End the fight" not in labels:
                await self.table.press((*asked, "GM")[0], self.rng.choice([labels[0], *labels]), on=message)
                return
        await self.gm("pass")

    async def look_around(self):
        table = self.table
        await table.wait(minutes=1)
        self.seen += map(shown, table.history("Mira"))
        self.seen += [(await file.read()).decode() for each in table.history() for file in each.attachments]
        self.seen.append(shown((await table.slash("Mira", "status")).response))
        for command, options in (("encounter log", {}), ("encounter log", {"format": "json"}), ("privacy export", {})):
            self.seen.append(
                (await (await table.slash("Mira", command, **options)).response.attachments[0].read()).decode()
            )
        for command, option in (("attack", "target"), ("damage", "character"), ("condition", "name")):
            self.seen.append(str(await table.complete("Mira", command, option)))
        for name in ("Guard 3", "Lurker"):
            self.seen.append(shown((await table.slash("Mira", "roll", dice="1", character=name)).response))


# For a long run: EVENINGS=100 pytest tests/bot/test_twin_fights.py
@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", "6"))))
async def test_a_player_cannot_tell_whether_the_gm_has_secrets(tmp_path, seed):
    seen, gm_logs = [], []
    for has_secrets in (False, True):
        (folder := tmp_path / str(has_secrets)).mkdir()
        async with open_table(folder) as table:
            seen.append(await Evening(table, seed, list(_SHEETS)[seed % 3 // 2], has_secrets=has_secrets).play())
            gm_logs.append(await table.log())
    assert len(gm_logs[1]["moves"]) > len(gm_logs[0]["moves"])
    for without, with_secrets in zip(*seen, strict=False):
        assert with_secrets == without
    assert len(seen[0]) == len(seen[1])
