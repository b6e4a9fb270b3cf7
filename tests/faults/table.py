"""One channel's fight, as its players and the database see it."""

from tests.bot.driver import MIRA, THUG
from tests.standin import GUILD_ID, until

GM, PLAYER = 101, 102


class Table:
    def __init__(self, host, *, guild_id=GUILD_ID, thread=False):
        self.host, self.discord = host, host.discord
        self.channel = self.discord.add_channel(guild_id=guild_id)
        if thread:
            self.channel = self.discord.add_channel(parent=self.channel)
        self._mine = f"encounter_id IN (SELECT id FROM encounters WHERE channel_id = {self.channel.id})"

    def send(self, command, /, user=GM, **options):
        return self.discord.slash(self.channel, user, command, **options)

    async def do(self, command, /, user=GM, **options):
        return await self.send(command, user, **options).reply()

    async def begin(self, *others, **options):
        """The GM's Thug is to act, and then the player's Mira. `others` are the options of any more to add."""
        await self.do("encounter start", **options)
        await self.do("encounter add", name="Thug", stats=THUG, initiative=20)
        await self.do("encounter add", name="Mira", stats=MIRA, initiative=10, player=PLAYER)
        for each in others:
            await self.do("encounter add", **each)
        await self.do("encounter begin")
        await self.until_posted()
        return self

    async def attack(self):
        """Thug attacks. Returns the message that asks Mira to defend."""
        earlier = len(self.showing("defend!"))
        turns = self.showing("Thug's turn")
        await self.do("attack", target="Mira", weapon="punch")
        await self.until_posted()
        # Or this edit might still be on its way, and meet a fault that the test sets for another call.
        await until(lambda: not any(each.components for each in turns))
        return self.showing("defend!")[earlier]

    def mark(self, label):
        """Make a move that is always legal, and whose result holds this label."""
        return self.send("condition", name=label, character="Mira")

    @property
    def tracker(self):
        return next(each for each in self.discord.messages_in(self.channel) if each.pinned)

    def showing(self, text):
        """The public messages that held this text when they were posted, and still do."""
        shown = self.discord.messages_in(self.channel)
        return [each for each in shown if text in each.text and not each.pinned]

    async def until_showing(self, text):
        return await until(lambda: self.showing(text))

    async def until_told(self, interaction, text):
        """Wait for a private answer with this text."""

        def is_it(message):
            return message.interaction_id == interaction.id and message.private and text in message.text

        await until(lambda: any(map(is_it, self.discord.messages)))

    async def until_posted(self):
        await self.host.until_rows(
            f"SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM posts WHERE channel_id = {self.channel.id})"
        )

    async def until_quiet(self):
        """Wait until the posts are out and the tracker is up to date."""
        await self.until_posted()
        await self.until_stored("tracked_move = last_move")

    async def until_stored(self, condition):
        await self.host.until_rows(f"SELECT 1 FROM encounters WHERE channel_id = {self.channel.id} AND {condition}")

    async def until_all_arrived(self):
        """Events are handled in order, so the answer to a later one shows that the bot has all those before."""
        assert "encounter" in (await Table(self.host, guild_id=self.channel.guild_id).do("encounter log")).text

    def calls(self, *routes, status=None):
        mine = (each for each in self.discord.calls if each.channel_id == self.channel.id and each.route in routes)
        return [each for each in mine if status in (None, each.status)]

    def fail(self, route, **how):
        return self.discord.fail(route, channel=self.channel, **how)

    async def made(self, *interactions):
        """How many times the log has each of these."""
        logged = [each for (each,) in await self.host.query(f"SELECT interaction_id FROM moves WHERE {self._mine}")]
        return [logged.count(each.id) for each in interactions]

    async def time_left(self):
        """The hours until each running deadline, to the nearest one."""
        running = f"SELECT due_at FROM prompts WHERE {self._mine} AND stopped_at IS NULL AND due_at IS NOT NULL"
        return [round((due_at - self.host.now) / 3600) for (due_at,) in await self.host.query(running)]
