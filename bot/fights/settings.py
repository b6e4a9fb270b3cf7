"""Settings as they apply in one place: the encounter's, else the channel's, its parent's, the server's, the host's."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from cachetools import LRUCache

from bot.place import Place
from bot.store import encounters
from bot.store.database import Connection, Database
from bot.store.settings import Scope, of_guild

T = TypeVar("T")

_CACHED = 1024


class Settings:
    def __init__(self, database: Database, host: Mapping[str, str]) -> None:
        self._database = database
        self._host = host
        self._cache: LRUCache[int, Mapping[Scope, Mapping[str, str]]] = LRUCache(_CACHED)
        self._changes = 0

    async def chosen(self, place: Place, fight_id: int | None = None) -> dict[str, str]:
        """The settings that somebody has chosen. The rest have their defaults."""
        return {name: value for _, layer in await self.layers(place, fight_id) for name, value in layer.items()}

    async def system(self, place: Place) -> str | None:
        """The system to play here: the one set on this server, else the last encounter's, else the host's, if any."""
        _, *on_server = await self.layers(place)
        chosen = next((layer["system"] for _, layer in reversed(on_server) if "system" in layer), None)
        return chosen or await self._database.read(encounters.last_system, place) or self._host.get("system")

    async def layers(self, place: Place, fight_id: int | None = None) -> list[tuple[str, Mapping[str, str]]]:
        """Where settings come from, the weakest first."""
        scopes = self._cache.get(place.guild)
        if scopes is None:
            changes = self._changes
            scopes = await self._database.read(of_guild, place.guild)
            if changes == self._changes:  # Otherwise what was read may already be out of date.
                self._cache[place.guild] = scopes
        return [("host", self._host), *((name, scopes.get(scope, {})) for name, scope in _scopes(place, fight_id))]

    async def change(self, guild: int, work: Callable[[Connection], T]) -> T:
        """Run a write that changes this server's settings."""
        try:
            return await self._database.write(work)
        finally:
            self.forget(guild)

    def forget(self, guild: int) -> None:
        self._changes += 1
        self._cache.pop(guild, None)


def _scopes(place: Place, fight_id: int | None) -> Iterator[tuple[str, Scope]]:
    yield "server", Scope("server", place.guild)
    if place.parent is not None:
        yield "parent channel", Scope("channel", place.parent)
    yield "channel", Scope("channel", place.channel)
    if fight_id is not None:
        yield "encounter", Scope("encounter", fight_id)
