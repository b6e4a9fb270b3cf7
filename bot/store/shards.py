"""Each process serves only its own servers' rows."""

from sqlalchemy import BigInteger, ColumnElement, literal, true

from bot.place import SHARD_SHIFT, Shards


def in_shards(guild_id: ColumnElement[int], shards: Shards) -> ColumnElement[bool]:
    if shards.ids is None:
        return true()
    return ((guild_id // literal(1 << SHARD_SHIFT, BigInteger)) % shards.count).in_(shards.ids)
