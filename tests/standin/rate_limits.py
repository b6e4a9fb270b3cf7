"""Discord's rate limits. The global one is documented; the others are as users report them."""

import math
import time
from dataclasses import dataclass

from tests.standin.faults import too_many_requests

# So many calls in so many seconds.
_GLOBAL = 50, 1
_FOR_A_CHANNEL = {"send": (5, 5), "edit": (5, 5), "pin": (5, 5), "unpin": (5, 5)}
_FOR_AN_INTERACTION = {"followup": (5, 2), "edit_reply": (5, 2)}


@dataclass
class _Bucket:
    limit: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    @property
    def reset_after(self):
        return max(0.0, self.resets_at - time.perf_counter())

    def take(self):
        if not self.reset_after:
            self.used, self.resets_at = 0, time.perf_counter() + self.seconds
        self.used += 1
        return self.used <= self.limit

    def headers(self, name):
        reset_after = math.ceil(self.reset_after * 1000) / 1000
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(0, self.limit - self.used)),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
        }


class RateLimits:
    def __init__(self):
        self._global = _Bucket(*_GLOBAL)
        self._buckets = {}

    def guard(self, route, path, answer):
        """Return `answer()` with its bucket's headers, or a 429 if that bucket is empty."""
        if "token" not in path and not self._global.take():
            return too_many_requests(self._global.reset_after, is_global=True)
        size = _FOR_A_CHANNEL.get(route) or _FOR_AN_INTERACTION.get(route)
        if size is None:
            return answer()
        bucket = self._buckets.setdefault((route, path.get("token") or path["channel"]), _Bucket(*size))
        response = answer() if bucket.take() else too_many_requests(bucket.reset_after)
        response.headers.update(bucket.headers(route))
        return response
