"""The tables. A change here needs a migration. Times are seconds since the epoch."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite numbers rows by itself only for a plain INTEGER key.
_Serial = BigInteger().with_variant(Integer, "sqlite")
_RUNNING = text("ended_at IS NULL")


def _encounter_key() -> Column[int]:
    return Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True)


def _character_key() -> Column[int]:
    return Column("character_id", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True)


encounters = Table(
    "encounters",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("parent_id", BigInteger),
    Column("system", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("last_move", Integer, nullable=False),
    # The snapshots are a ring: `undo_top` counts those pushed, and `undo_depth` those that can be popped.
    Column("undo_top", Integer, nullable=False),
    Column("undo_depth", Integer, nullable=False),
    Column("tracker_id", BigInteger),
    Column("tracked_move", Integer, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double, index=True),
    # Nobody has picked its system or played under it, so the channel does not take it for its own.
    Column("system_is_assumed", Boolean, nullable=False, server_default=false()),
    Index("uq_encounters_running", "channel_id", unique=True, sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    sqlite_autoincrement=True,  # Buttons already sent carry the id, so it is never reused.
)

# The log names combatants by seat. These rows say who sat there, even after they have left the fight.
seats = Table(
    "seats",
    metadata,
    _encounter_key(),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("player_id", BigInteger),
)

# Everyone whose id is anywhere in an encounter.
members = Table(
    "members",
    metadata,
    _encounter_key(),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

moves = Table(
    "moves",
    metadata,
    _encounter_key(),
    Column("number", Integer, primary_key=True),
    Column("interaction_id", BigInteger, unique=True),
    Column("user_id", BigInteger),
    Column("note", Text),
    Column("events", LargeBinary, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("made_at", Double, nullable=False),
)

# The state before each of the latest moves.
snapshots = Table(
    "snapshots",
    metadata,
    _encounter_key(),
    Column("slot", Integer, primary_key=True),
    Column("move_number", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("vitals_changes", Text),  # What that move did to saved characters, as a JSON list.
)

# Open prompts. A clock starts when its prompt reaches Discord.
prompts = Table(
    "prompts",
    metadata,
    _encounter_key(),
    Column("prompt_id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("remind_at", Double, index=True),
    Column("due_at", Double, index=True),
    Column("stopped_at", Double),
    Column("breakdown_of", Integer),  # The move whose brief result shares the message.
    Column("length", Double),  # The seconds on a full clock.
)

# What someone has set aside as the note of their next move.
next_notes = Table(
    "next_notes",
    metadata,
    _encounter_key(),
    Column("user_id", BigInteger, primary_key=True),
    Column("note", Text, nullable=False),
    Column("link", Text),
)

# Defenders whose prompt was closed by someone else, and whose own answer may be on its way.
closed_prompts = Table(
    "overtaken",
    metadata,
    _encounter_key(),
    Column("user_id", BigInteger, primary_key=True),
    Column("cause", Text, nullable=False),
    Column("closed_at", Double, nullable=False),
)

# Dispatches: messages that are committed and not yet known to have reached Discord.
dispatches = Table(
    "posts",
    metadata,
    Column("id", Text, primary_key=True),  # Sorts in the order of sending, and is the message's nonce.
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message", Text, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("scope", Text, primary_key=True),  # encounter, channel, server or reset
    Column("scope_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

characters = Table(
    "characters",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("health", Text, nullable=False),
    Column("points", Integer),
    # The one fight whose moves change its wounds and points.
    Column("encounter_id", ForeignKey("encounters.id", ondelete="SET NULL"), index=True),
    Column("named_points", Text, nullable=False, server_default="{}"),  # A JSON object.
    Column("conditions", Text, nullable=False, server_default="[]"),  # A JSON list.
    Index("uq_characters_name", "guild_id", "user_id", "folded_name", unique=True),
    sqlite_autoincrement=True,
)

chosen_characters = Table(
    "chosen_characters",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("character_id", ForeignKey("characters.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("is_shared", Boolean, nullable=False, server_default=false()),  # With that channel's GMs.
)

# Each character as it was before its latest change between fights, and the interaction that made that change.
last_changes = Table(
    "last_changes",
    metadata,
    _character_key(),
    Column("interaction_id", BigInteger, nullable=False, index=True),
    Column("system", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("health", Text, nullable=False),
    Column("points", Integer),
    Column("named_points", Text, nullable=False),
    Column("conditions", Text, nullable=False),
)

# Characters that can still be restored. One user may have several of one name.
deleted_characters = Table(
    "deleted_characters",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("health", Text, nullable=False),
    Column("points", Integer),
    Column("named_points", Text, nullable=False),
    Column("deleted_at", Double, nullable=False),
    Column("conditions", Text, nullable=False, server_default="[]"),
    # The id that it had and will have again, by which a fight that holds it still finds it.
    Column("character_id", BigInteger, index=True),
    Column("encounter_id", BigInteger),
    sqlite_autoincrement=True,
)

# Fights that a GM has saved for later.
prepared_fights = Table(
    "prepared_fights",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("folded_name", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("state", Text, nullable=False),
)

# Rolls made with no encounter, so that each is made once. `attack` holds one that waits for a defender or a button.
standalone_rolls = Table(
    "loose_rolls",
    metadata,
    Column("interaction_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("attack", Text),
    Column("made_at", Double, nullable=False, index=True),
)

# The characters whom a GM has asked for a roll. `answer` is what each rolled.
called_rolls = Table(
    "called_rolls",
    metadata,
    _character_key(),
    Column(
        "interaction_id", ForeignKey("loose_rolls.interaction_id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("answer", Text),
)

# Servers that removed the bot.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", Double, nullable=False),
    Column("used_at", Double),  # When it last sent a command all the same, with no bot user.
)

# Small facts about the host: heartbeats, the hash of the commands last synced, and work owed at the next start.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
