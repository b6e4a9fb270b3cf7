"""`kill -9` at random moments while fights are played. The bot is the real one, with no rigging."""

import asyncio
import itertools
import os
import random
from collections import Counter

from tests.faults.host import Host
from tests.faults.table import GM, Table
from tests.standin import PATIENCE, StandIn, until

KILLS = int(os.environ.get("RIPOSTE_TEST_KILLS", "3"))
TABLES = 6
MADE_IN_PRIVATE = ("Done", "For the GM's eyes", "Your move is made")


class Players:
    """They play one fight as fast as they are answered. Each attack has a note, by which its post is known."""

    def __init__(self, table):
        self.table = table
        self.sent = []
        self._numbers = itertools.count()

    async def play(self):
        while True:
            await self._attack("Thug", "Mira")
            await self._move("heal", character="Mira")
            await self._take("Mira")
            await self._attack("Mira", "Thug")
            await self._move("dodge", character="Thug", abort="spend", note=self._note())
            await self._take("Thug")
            await self._move("heal", character="Thug")

    async def _attack(self, attacker, target):
        await self._move("attack", character=attacker, target=target, weapon="punch", note=self._note())

    def _note(self):
        return f"note{next(self._numbers)}z"

    async def _take(self, target):
        """By button, if one of the last messages has one."""
        latest = self.table.discord.messages_in(self.table.channel)[-3:]
        buttons = [(each, it) for each in latest for it in each.components if "Take" in it.get("label", "")]
        if buttons:
            await self._send(self.table.discord.press(*buttons[-1], GM))
        else:
            await self._move("take", character=target)

    async def _move(self, command, **options):
        await self._send(self.table.send(command, GM, **options))

    async def _send(self, interaction):
        self.sent.append(interaction)
        await interaction.reply()


async def play_until_killed(host, everyone, rng):
    earlier = len(host.discord.messages)
    playing = [asyncio.create_task(each.play()) for each in everyone]
    await until(lambda: len(host.discord.messages) >= earlier + 2 * TABLES)
    await asyncio.sleep(rng.uniform(0, 0.4))
    await host.bot.kill()
    for each in playing:
        each.cancel()
    await asyncio.wait(playing)
    assert all(each.cancelled() for each in playing)
    assert "Traceback" not in host.bot.output


async def audit(host, players, owed):
    """Compare one channel with the log. Returns what was counted."""
    table = players.table
    log = await host.query(
        "SELECT number, interaction_id, note FROM moves JOIN encounters ON id = encounter_id "
        f"WHERE channel_id = {table.channel.id} ORDER BY number"
    )
    assert [number for number, _, _ in log] == list(range(1, len(log) + 1))
    await table.until_stored(f"last_move = {len(log)}")

    logged = Counter(interaction for _, interaction, _ in log)
    for each in players.sent:
        assert logged[each.id] <= 1
        if each.answer is not None:
            assert logged[each.id] == (not each.answer.private or each.answer.text.startswith(MADE_IN_PRIVATE))

    shown = host.discord.messages_in(table.channel)
    assert {post for post, channel in owed if channel == table.channel.id} <= {each.body.get("nonce") for each in shown}
    notes = [note for _, _, note in log if note]
    copies = {}
    for message in shown:
        for word in message.text.replace("*", " ").split():
            if word.startswith("note"):
                copies.setdefault(word, []).append(message)
    assert list(copies) == notes  # None lost, none that was not committed, and all in order.

    repeats = [each for each in copies.values() if len(each) > 1]
    for first, second in repeats:  # The one case: a reply that was not yet on record, posted again with the same dice.
        assert (first.interaction_id is None, second.interaction_id is None) == (False, True)
        assert result_in(first) == result_in(second)
    assert len(repeats) <= KILLS
    return Counter(
        {
            "commands sent": len(players.sent),
            "presses among them": sum(each.source is not None for each in players.sent),
            "answered": sum(each.answer is not None for each in players.sent),
            "moves made": sum(logged[each.id] for each in players.sent),
            "made but unanswered": sum(logged[each.id] for each in players.sent if each.answer is None),
            "traced by note": len(notes),
            "traced and posted twice": len(repeats),
            "posted twice in all": sum(result_in(each) == result_in(last) for last, each in pairs(shown)),
        }
    )


def result_in(message):
    """A deadline in the content differs between copies, so the content counts only where there is nothing else."""
    return message.body.get("embeds") or message.text


def pairs(shown):
    """Each channel post that directly follows a reply or a followup."""
    return [(last, each) for last, each in itertools.pairwise(shown) if last.interaction_id and not each.interaction_id]


async def test_no_kill_loses_a_move_or_makes_one_twice(tmp_path, capsys):
    rng = random.Random()
    async with StandIn() as discord, Host(discord, tmp_path) as host:
        discord.reply_seconds = PATIENCE
        tables = [Table(host) for _ in range(TABLES)]
        await host.start(module="bot")
        everyone = [Players(each) for each in await asyncio.gather(*(each.begin() for each in tables))]
        owed = set()
        for _ in range(KILLS):
            await play_until_killed(host, everyone, rng)
            # An edit leaves no nonce by which to find it.
            owed.update(await host.peek("SELECT id, channel_id FROM posts WHERE NOT message ->> 'in_place'"))
            await host.start(module="bot")
            assert await host.query("PRAGMA integrity_check") == [("ok",)]
        await host.until_all_posted()
        assert await host.query("PRAGMA foreign_key_check") == []

        counts = Counter({"kills": KILLS, "posts left by kills": len(owed)})
        for each in everyone:
            counts.update(await audit(host, each, owed))
    assert counts["traced by note"]
    if "RIPOSTE_TEST_KILLS" in os.environ:
        with capsys.disabled():
            print("".join(f"\n{name}: {count}" for name, count in counts.items()))
