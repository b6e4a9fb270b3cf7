"""Whatever happens in two channels' fights, each saved character is as the fight that holds it has them."""

import asyncio
import contextvars
import os
import random
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import rules
from bot.fights.changes import saved_in
from bot.store import encounters, fighting
from tests.bot.driver import THUG, controls_of, open_table
from tests.bot.sheets import GRIM, VERA, WEN

RNGS = st.integers(0, 2**32).map(random.Random)
CAST = {"Vera": VERA, "Grim": GRIM, "Wen": WEN}
"""Each is saved by a player of the same name, and in this order, which gives their ids."""


class TwoFights(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.context, self.resources = asyncio.Runner(), contextvars.copy_context(), AsyncExitStack()
        self.at_rest = {}

    def run(self, coroutine):
        return self.runner.run(coroutine, context=self.context)

    def send(self, who, command, channel, **options):
        return self.run(self.table.slash(who, command, channel=channel, **options))

    def teardown(self):
        self.run(self.resources.aclose())
        self.runner.close()

    @initialize()
    def open(self):
        folder = Path(self.resources.enter_context(tempfile.TemporaryDirectory()))
        self.table = self.run(self.resources.enter_async_context(open_table(folder)))
        self.channels = self.run(self.two_channels())
        for name, stats in CAST.items():
            self.send(name, "character create", self.channels[0], name=name, stats=stats)
        self.start(self.channels[0], CAST)
        self.start(self.channels[1], ())

    async def two_channels(self):
        return [self.table.channel, self.table.guild.create_text_channel("other")]

    def start(self, channel, cast):
        self.send("GM", "encounter start", channel, system="v20")
        self.send("GM", "encounter add", channel, name="Thug", stats=f"{THUG}; Str 6, Dex 5")
        for name in cast:
            self.send(name, "encounter join", channel)
        self.send("GM", "encounter begin", channel)

    def pick(self, rng):
        return rng.choice([*CAST]), rng.choice([self.channels[0], *self.channels])

    @rule(rng=RNGS)
    def the_fight_goes_on(self, rng):
        for _ in range(3):
            name, channel = self.pick(rng)
            prompts = (each for each in reversed(self.table.history(channel=channel)) if controls_of(each))
            message = next(prompts)
            labels = [each["label"] for each in controls_of(message) if ":do:" in each["custom_id"]]
            if labels and "End the fight" not in labels:
                self.run(self.table.press("GM", rng.choice([labels[0], *labels]), on=message))
            elif self.send("GM", "take", channel).ephemeral:
                self.send("GM", "attack", channel, character="Thug", target=name)
            self.each_is_as_its_fight_has_it()

    @rule(rng=RNGS)
    def wounds_or_points_change(self, rng):
        name, channel = self.pick(rng)
        command, options = rng.choice(
            (
                ("damage", {"amount": rng.choice((1, 3, 8)), "type": rng.choice(("bashing", "lethal", "fire"))}),
                ("heal", rng.choice(({}, {"amount": 1}))),
                ("spend", {"points": rng.choice(("Willpower", "blood", "rage"))}),
                ("gain", {"points": rng.choice(("Willpower", "blood", "paradox"))}),
                ("use", {"power": rng.choice(("heal", "strength", "crinos"))}),
                ("cast", {"sphere": "Forces 3", "target": "Thug", "quintessence": 1}),
                ("roll", {"dice": "wits+brawl wp"}),
            )
        )
        self.at_rest.clear()  # With no fight of theirs, the command is for the saved character.
        self.send(name, command, channel, character=name, **options)

    @rule(rng=RNGS)
    def someone_comes_or_goes(self, rng):
        name, channel = self.pick(rng)
        self.send(name, rng.choice(("encounter join", "encounter join", "encounter leave")), channel, character=name)

    @rule(rng=RNGS)
    def a_character_is_handed_over_edited_deleted_or_restored(self, rng):
        name, channel = self.pick(rng)
        who, command, options = rng.choice(
            (
                ("GM", "encounter edit", {"character": name, "player": self.table.user(rng.choice([*CAST]))}),
                ("GM", "encounter edit", {"character": name, "stats": "Str 4"}),
                (name, "character edit", {"name": name, "stats": rng.choice(("Dex 4", "Health levels: 3"))}),
                (name, "character delete", {"name": name}),
                (name, "character restore", {"name": name}),
            )
        )
        if "Health" in options.get("stats", ""):
            self.at_rest.clear()  # With no fight of theirs, they keep only what the new sheet has room for.
        self.send(who, command, channel, **options)

    @rule(rng=RNGS)
    def moves_are_undone(self, rng):
        channel = self.pick(rng)[1]
        for _ in range(rng.randint(1, 3)):
            self.send("GM", "undo", channel)
            self.each_is_as_its_fight_has_it()

    @rule(rng=RNGS)
    def the_bot_restarts_or_a_fight_ends(self, rng):
        if rng.random() < 0.5:
            self.run(self.table.restart())
        else:
            self.send("GM", "encounter end", channel := self.pick(rng)[1])
            self.each_is_as_its_fight_has_it()
            self.start(channel, rng.sample([*CAST], 2))

    def stored(self, connection):
        fights = filter(None, (encounters.running_in(connection, each.id) for each in self.channels))
        return list(fights), {number: fighting.find(connection, number) for number in range(1, len(CAST) + 1)}

    @invariant()
    def each_is_as_its_fight_has_it(self):
        fights, characters = self.run(self.table.bot.services.database.read(self.stored))
        for number, kept in characters.items():
            holders = [(each.id, saved_in(each.state)[number]) for each in fights if number in saved_in(each.state)]
            assert [fight for fight, _ in holders] == [kept.fight] * (kept.fight is not None)
            for _, combatant in holders:
                assert kept.vitals == rules.vitals_of(rules.game_for("v20"), combatant)
                self.at_rest.pop(number, None)
            if not holders:
                assert self.at_rest.setdefault(number, kept.vitals) == kept.vitals


# For a long run: FIGHTS=200 pytest tests/bot/test_saved_in_step.py
TestTwoFights = TwoFights.TestCase
TestTwoFights.settings = settings(
    max_examples=int(os.environ.get("FIGHTS", "4")), stateful_step_count=40, suppress_health_check=list(HealthCheck)
)
