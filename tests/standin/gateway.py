"""The websocket half of the stand-in: a session for each shard, which a new connection can resume."""

import asyncio
import json
import uuid
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
_REPLAY_LIMIT = 2_000


class Session:
    def __init__(self, shard_id, shard_count):
        self.id = uuid.uuid4().hex
        self.shard_id = shard_id
        self.shard_count = shard_count
        self.resumes = 0
        self.socket = None  # None while disconnected, when events are kept for a resume.
        self.outbox = None
        self.flowing = asyncio.Event()  # Clear it for silence: frames are held, until it is set or the bot resumes.
        self._sequence = 0
        self._recent = deque(maxlen=_REPLAY_LIMIT)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard_id

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.socket is not None:
            self.outbox.put_nowait(frame)

    def attach(self, socket, outbox, *, seen=0):
        self.socket, self.outbox = socket, outbox
        self.flowing.set()
        for sequence, frame in self._recent:
            if sequence > seen:
                outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.sessions = {}  # The latest for each shard id.
        self.refuse_with = None  # A close code with which to answer every IDENTIFY.
        self.accepting = asyncio.Event()  # Clear it to keep new connections waiting.
        self.accepting.set()
        self.kept_waiting = 0
        self.heartbeat_ms = 41_250  # For new connections.
        self.answers_member_requests = True
        self._discord = discord

    def dispatch(self, guild_id, event, data):
        """Send any event to the shard that serves a server. With no such shard it is lost, as on Discord."""
        for session in self.sessions.values():
            if session.serves(guild_id):
                session.dispatch(event, data)

    async def disconnect(self, code=4000):
        """Close every connection. The bot resumes after the default code, and is then sent what it missed."""
        for session in list(self.sessions.values()):
            socket, session.socket = session.socket, None
            if socket is not None:
                await socket.close(code=code)

    async def serve(self, request):
        self.kept_waiting += not self.accepting.is_set()
        await self.accepting.wait()
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        sender = asyncio.create_task(self._send_all(socket, outbox))
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": self.heartbeat_ms}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(frame.json(), socket, outbox)
        finally:
            sender.cancel()
            for session in self.sessions.values():
                if session.socket is socket:
                    session.socket = None
        return socket

    async def _receive(self, frame, socket, outbox):
        if frame["op"] == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif frame["op"] == IDENTIFY:
            if code := self.refuse_with if frame["d"]["token"] == self._discord.token else 4004:
                await socket.close(code=code)
            else:
                self._identify(Session(*frame["d"].get("shard", (0, 1))), socket, outbox)
        elif frame["op"] == RESUME:
            self._resume(frame["d"], socket, outbox)
        elif frame["op"] == REQUEST_MEMBERS and self.answers_member_requests:
            guild_id, members = int(frame["d"]["guild_id"]), [payloads.member(payloads.APPLICATION_ID)]
            chunk = {"guild_id": str(guild_id), "members": members, "chunk_index": 0, "chunk_count": 1}
            self.dispatch(guild_id, "GUILD_MEMBERS_CHUNK", chunk | {"nonce": frame["d"]["nonce"]})

    def _identify(self, session, socket, outbox):
        self.sessions[session.shard_id] = session
        session.attach(socket, outbox)
        channels = self._discord.channels.values()
        guild_ids = {channel.guild_id for channel in channels if session.serves(channel.guild_id)}
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "application": payloads.application(),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": session.id,
            "shard": [session.shard_id, session.shard_count],
            "resume_gateway_url": self._discord.gateway_url,
        }
        session.dispatch("READY", ready)
        for guild_id in guild_ids:
            session.dispatch("GUILD_CREATE", payloads.guild(guild_id, channels) | {"unavailable": False})

    def _resume(self, data, socket, outbox):
        for session in self.sessions.values():
            if session.id == data["session_id"]:
                session.resumes += 1
                session.attach(socket, outbox, seen=data["seq"])
                session.dispatch("RESUMED", {})
                return
        outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))

    async def _send_all(self, socket, outbox):
        with suppress(ConnectionError):
            while not socket.closed:
                frame = await outbox.get()
                if session := next((each for each in self.sessions.values() if each.socket is socket), None):
                    await session.flowing.wait()
                await socket.send_str(frame)
