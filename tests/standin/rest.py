"""The HTTP half of the stand-in."""

import asyncio
import json
import re
import time
from functools import partial

from aiohttp import web

from tests.standin import payloads
from tests.standin.faults import error_response, json_response
from tests.standin.records import EPHEMERAL, LOADING, Call, Message

# The names by which faults are aimed and calls are recorded. Each is also the name of its handler.
ROUTES = {
    "login": "GET /users/@me",
    "application": "GET /oauth2/applications/@me",
    "gateway": "GET /gateway/bot",
    "commands": "GET /applications/{application}/commands",
    "sync": "PUT /applications/{application}/commands",
    "emojis": "GET /applications/{application}/emojis",
    "upload_emoji": "POST /applications/{application}/emojis",
    "callback": "POST /interactions/{interaction}/{token}/callback",
    "followup": "POST /webhooks/{application}/{token}",
    "fetch_reply": "GET /webhooks/{application}/{token}/messages/{message}",
    "edit_reply": "PATCH /webhooks/{application}/{token}/messages/{message}",
    "delete_reply": "DELETE /webhooks/{application}/{token}/messages/{message}",
    "fetch_channel": "GET /channels/{channel}",
    "send": "POST /channels/{channel}/messages",
    "fetch": "GET /channels/{channel}/messages/{message}",
    "edit": "PATCH /channels/{channel}/messages/{message}",
    "delete": "DELETE /channels/{channel}/messages/{message}",
    "pin": "PUT /channels/{channel}/messages/pins/{message}",
    "unpin": "DELETE /channels/{channel}/messages/pins/{message}",
}
# A new bot makes these calls in the background, so they are kept out of the counts and limits of play.
_EMOJI_ROUTES = {"emojis", "upload_emoji"}
_REPLY, _DEFER, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7


class _Refused(Exception):
    """Carries the HTTP status, Discord's code and its message."""


class _Request:
    """A request read to its end, so that it can take effect after the bot has gone."""

    def __init__(self, discord, request, body, files):
        self.body, self.files, self.path = body, files, request.match_info
        self.interaction = discord.interactions.get(self.path.get("token"))
        self.channel = self.interaction.channel if self.interaction else None
        if "channel" in self.path:
            self.channel = discord.channels.get(int(self.path["channel"]))
        self.authorized = "token" in self.path or request.headers.get("Authorization") == f"Bot {discord.token}"


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._messages = {}
        self._nonces = {}

    def routes(self):
        for name, route in ROUTES.items():
            method, path = route.split()
            yield web.route(method, f"/api{path}", partial(self._serve, name))

    async def _serve(self, route, raw):
        try:
            request = _Request(self._discord, raw, *await _read(raw))
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        if one_way := self._discord.round_trip / 2:
            await asyncio.sleep(one_way)
        response = await self._arrive(route, request, raw)
        if one_way:
            await asyncio.sleep(one_way)
        return response

    async def _arrive(self, route, request, raw):
        call = Call(route, request.channel and request.channel.id)
        (self._discord.emoji_calls if route in _EMOJI_ROUTES else self._discord.calls).append(call)
        fault = next((fault for fault in self._discord.faults if fault.strikes(call)), None)
        if fault is None:
            response = self._answer(route, request)
        else:
            fault.times -= 1
            response = self._answer(route, request) if fault.stored else None
            await (fault.until.wait() if fault.until else asyncio.sleep(fault.delay))
            if fault.drop:
                if raw.transport:
                    raw.transport.abort()
                return web.Response()
            if fault.status:
                response = fault.response()
            elif response is None:
                response = self._answer(route, request)
        call.status = response.status
        return response

    def _answer(self, route, request):
        if (limits := self._discord.rate_limits) and route not in _EMOJI_ROUTES:
            return limits.guard(route, request.path, partial(self._carry_out, route, request))
        return self._carry_out(route, request)

    def _carry_out(self, route, request):
        if not request.authorized:
            return error_response(401, 0, "401: Unauthorized")
        if "channel" in request.path and request.channel is None:
            return error_response(404, 10003, "Unknown Channel")
        try:
            self._mind_archiving(route, request)
            body = getattr(self, f"_{route}")(request)
        except _Refused as refusal:
            return error_response(*refusal.args)
        return web.Response(status=204) if body is None else json_response(body)

    def _mind_archiving(self, route, request):
        archived = self._discord.archived
        if route in {"send", "edit", "pin", "unpin"} and request.channel.id in archived:
            if archived[request.channel.id]:
                raise _Refused(403, 160005, "Thread is locked")
            if route != "send":
                raise _Refused(400, 50083, "Thread is archived")
            del archived[request.channel.id]

    def _login(self, _):
        return payloads.user(payloads.APPLICATION_ID)

    def _application(self, _):
        return self._discord.application

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway_url, "shards": self._discord.shards, "session_start_limit": limit}

    def _commands(self, _):
        return self._discord.commands

    def _sync(self, request):
        owner = {"application_id": str(payloads.APPLICATION_ID)}
        blank = {"description": ""}  # Discord gives one to a context-menu command, which is sent with none.
        self._discord.commands = [blank | each | owner | {"id": str(payloads.new_id())} for each in request.body]
        return self._discord.commands

    def _emojis(self, _):
        return {"items": list(self._discord.emojis.values())}

    def _upload_emoji(self, request):
        name, emojis = request.body["name"], self._discord.emojis
        if name in emojis or not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            raise _Refused(400, 50035, "Invalid Form Body: an emoji's name must be valid, and not yet taken")
        emojis[name] = {"id": str(payloads.new_id()), "name": name}
        return emojis[name]

    def _callback(self, request):
        interaction, now = request.interaction, time.perf_counter()
        if interaction and interaction.callback:
            raise _Refused(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or now - interaction.sent_at > self._discord.reply_seconds:
            raise _Refused(404, 10062, "Unknown interaction")
        interaction.acknowledged_at, interaction.callback = now, request.body
        kind, data = request.body["type"], request.body.get("data") or {}
        if kind == _DEFER:
            data = {"flags": data.get("flags", 0) | LOADING}
        if kind in {_REPLY, _DEFER}:
            interaction.original = self._create(request, data)
        elif kind in {_DEFER_UPDATE, _UPDATE}:
            interaction.original = interaction.source
        if kind == _UPDATE:
            _change(interaction.source, data, request.files)
        if kind in {_REPLY, _UPDATE}:
            interaction.answer_with(interaction.original)

        summary, resource = {"id": str(interaction.id), "type": interaction.payload["type"]}, {"type": kind}
        if message := interaction.original:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = kind == _DEFER
            summary["response_message_ephemeral"] = message.private
        if kind in {_REPLY, _UPDATE}:
            resource["message"] = payloads.message(message)
        return {"interaction": summary, "resource": resource}

    def _followup(self, request):
        interaction = _acknowledged(request)
        message = interaction.original
        # The first followup takes the place of "thinking", and is as private as that was.
        if message and not message.deleted and message.body.get("flags", 0) & LOADING:
            _change(message, request.body, request.files)
        else:
            message = self._create(request, request.body)
        interaction.answer_with(message)
        return payloads.message(message)

    def _edit_reply(self, request):
        body = self._edit(request)
        request.interaction.answer_with(self._find(request))
        return body

    def _fetch_channel(self, request):
        return payloads.channel(request.channel)

    def _send(self, request):
        nonce = request.body.get("nonce") if request.body.get("enforce_nonce") else None
        if nonce is not None and len(str(nonce)) > 25:
            raise _Refused(400, 50035, "Invalid Form Body: a nonce has at most 25 characters")
        message = self._nonces.get(nonce)
        if message is None or time.perf_counter() - message.created_at > self._discord.nonce_seconds:
            message = self._create(request, request.body)
            if nonce is not None:
                self._nonces[nonce] = message
        return payloads.message(message)

    def _fetch(self, request):
        return payloads.message(self._find(request))

    def _edit(self, request):
        message = self._find(request)
        _change(message, request.body, request.files)
        return payloads.message(message)

    def _delete(self, request):
        self._find(request).deleted = True

    def _pin(self, request):
        self._find(request).pinned = True

    def _unpin(self, request):
        self._find(request).pinned = False

    _fetch_reply, _delete_reply = _fetch, _delete

    def _create(self, request, body):
        interaction_id = request.interaction and request.interaction.id
        message = Message(payloads.new_id(), request.channel, dict(body), request.files, interaction_id)
        self._messages[str(message.id)] = message
        self._discord.messages.append(message)
        return message

    def _find(self, request):
        message = self._messages.get(request.path["message"])
        if "token" in request.path:
            original = _acknowledged(request).original
            message = original if request.path["message"] == "@original" else message
        elif message and message.private:
            message = None
        if message is None or message.deleted or message.channel != request.channel:
            raise _Refused(404, 10008, "Unknown Message")
        return message


def _acknowledged(request):
    if not (request.interaction and request.interaction.callback):
        raise _Refused(404, 10015, "Unknown Webhook")
    return request.interaction


def _change(message, changes, files):
    message.edits.append(changes)
    message.written_at = time.perf_counter()
    message.body |= changes | {"flags": message.body.get("flags", 0) & EPHEMERAL}
    message.files |= files


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
