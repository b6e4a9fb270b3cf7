"""Ways for a request to go wrong."""

import asyncio
import json
import math
from dataclasses import dataclass

from aiohttp import web


@dataclass
class Fault:
    route: str
    status: int | None = None  # Answer with this HTTP status,
    code: int = 0  # and this one of Discord's error codes.
    message: str = "Injected fault"
    retry_after: float = 0.05  # For a 429.
    drop: bool = False  # Close the connection without answering.
    delay: float = 0  # First wait so many seconds. With no status and no drop, the request then succeeds.
    until: asyncio.Event | None = None  # Or first wait for this.
    stored: bool = False  # The request takes effect at once, and only its answer is late, wrong or lost.
    channel: object = None  # Spare every other channel.
    times: float = 1  # How many more requests it strikes; `math.inf` until it is lifted.

    def lift(self):
        self.times = 0

    def strikes(self, call):
        return self.times > 0 and call.route == self.route and (not self.channel or self.channel.id == call.channel_id)

    def response(self):
        if self.status == 429:
            return too_many_requests(self.retry_after)
        return error_response(self.status, self.code, self.message)


def json_response(body, status=200, headers=()):
    # discord.py reads the body as JSON only if the content type has no charset.
    headers = {"Content-Type": "application/json", **dict(headers)}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error_response(status, code, message):
    return json_response({"code": code, "message": message}, status)


def too_many_requests(retry_after, *, is_global=False):
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": is_global}
    # Without Via, discord.py takes it for a ban.
    return json_response(body, 429, {"Via": "1.1 google", "Retry-After": str(math.ceil(retry_after))})
