"""The stand-in as a test sees it."""

from aiohttp import web

from tests.standin import payloads
from tests.standin.faults import Fault
from tests.standin.gateway import Gateway
from tests.standin.payloads import EVERY_PERMISSION, GUILD_ID
from tests.standin.process import BotProcess
from tests.standin.rate_limits import RateLimits
from tests.standin.records import Channel, Interaction
from tests.standin.rest import ROUTES, Rest

TOKEN = "stand-in.token.for-tests"

_COMMAND, _COMPONENT = 2, 3


class StandIn:
    """Use with `async with`. It outlives any number of bot processes, as Discord does."""

    def __init__(self, *, shards=1):
        # What a test may change at any time.
        self.shards = shards  # How many Discord recommends.
        self.token = TOKEN
        self.application = payloads.application()
        self.app_permissions = EVERY_PERMISSION  # What interactions say that the bot may do.
        self.reply_seconds = 3
        self.nonce_seconds = 300
        self.round_trip = 0  # In seconds, for each request.
        self.rate_limits = None

        # What it records, oldest first. Set a message's `deleted`, or drop a channel, to delete it as a user would.
        self.calls = []
        self.emoji_calls = []  # Not among `calls`.
        self.emojis = {}  # The application's, by name.
        self.messages = []
        self.commands = []
        self.channels = {}  # By id.
        self.interactions = {}  # By token.
        self.archived = {}  # Whether it is also locked, by thread id.
        self.faults = []
        self.gateway = Gateway(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=32 << 20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *Rest(self).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self.gateway.disconnect()
        await self._runner.cleanup()

    def riposte(self, *arguments, cwd, **options):
        """Return the `riposte` command as a `BotProcess`, to start with `async with` or `await ....finish()`."""
        return BotProcess(self, arguments, cwd=cwd, **options)

    def impose_limits(self):
        """From now on, keep Discord's rate limits and answer from a distance."""
        self.rate_limits, self.round_trip = RateLimits(), 0.1

    def add_channel(self, *, guild_id=GUILD_ID, parent=None, voice=False):
        """Make a channel, or a thread in `parent`. A server comes into being with its first channel."""
        guild_id = parent.guild_id if parent else guild_id
        is_new_guild = all(channel.guild_id != guild_id for channel in self.channels.values())
        channel = Channel(payloads.new_id(), guild_id, parent and parent.id, voice)
        self.channels[channel.id] = channel
        if is_new_guild:
            self.gateway.dispatch(guild_id, "GUILD_CREATE", payloads.guild(guild_id, [channel]))
        else:
            self.gateway.dispatch(guild_id, "THREAD_CREATE" if parent else "CHANNEL_CREATE", payloads.channel(channel))
        return channel

    def delete_channel(self, channel, *, announced=True):
        """Without `announced` the bot gets no event, as when it was down at the time."""
        del self.channels[channel.id]
        if announced:
            event = "THREAD_DELETE" if channel.parent_id else "CHANNEL_DELETE"
            self.gateway.dispatch(channel.guild_id, event, payloads.channel(channel))

    def archive(self, thread, *, locked=False):
        """Edits there now fail. A new message reopens it, unless it is locked."""
        self.archived[thread.id] = locked

    def unarchive(self, thread):
        del self.archived[thread.id]

    def messages_in(self, channel):
        """Return what everyone in the channel can see."""
        return [each for each in self.messages if each.channel == channel and not (each.private or each.deleted)]

    def slash(self, channel, user_id, command, /, *, permissions=EVERY_PERMISSION, **options):
        """Send a command such as "encounter start", and return its `Interaction` at once. Users go by id."""
        data = payloads.command_data(self.commands, command, options)
        return self._interact(_COMMAND, channel, user_id, data, permissions)

    def press(self, message, component, user_id, *, values=None, permissions=EVERY_PERMISSION):
        """Press a button, or choose `values` in a menu, and return the `Interaction` at once.

        Name it by the start of its label or placeholder. To press one that has since gone, pass its JSON.
        """
        if isinstance(component, str):
            labels = {each.get("label") or each.get("placeholder", ""): each for each in message.components}
            matches = [component] if component in labels else [each for each in labels if each.startswith(component)]
            if not matches:
                raise LookupError(f"No {component!r} among {list(labels)}")
            component = labels[matches[0]]
        data = {"custom_id": component["custom_id"], "component_type": component["type"]}
        if values is not None:
            data["values"] = list(values)
        return self._interact(_COMPONENT, message.channel, user_id, data, permissions, message)

    def deliver(self, interaction):
        """Send an interaction's gateway event. Call it to send one a second time."""
        self.gateway.dispatch(interaction.channel.guild_id, "INTERACTION_CREATE", interaction.payload)

    def fail(self, route, **how):
        """Spoil the next request to one of `rest.ROUTES`, as the fields of `Fault` say, and return the fault."""
        if route not in ROUTES:
            raise LookupError(f"No route {route!r} among {list(ROUTES)}")
        self.faults.append(Fault(route, **how))
        return self.faults[-1]

    def _interact(self, kind, channel, user_id, data, permissions, source=None):
        payload = payloads.interaction(
            kind, channel, user_id, data, permissions=permissions, app_permissions=self.app_permissions
        )
        if source:
            payload["message"] = payloads.message(source)
        interaction = self.interactions[payload["token"]] = Interaction(int(payload["id"]), channel, payload, source)
        self.deliver(interaction)
        return interaction
