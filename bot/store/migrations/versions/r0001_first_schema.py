"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "departures",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_departures"),
    )
    op.create_table(
        "encounters",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("parent_id", sa.BigInteger(), nullable=True),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("last_move", sa.Integer(), nullable=False),
        sa.Column("undo_top", sa.Integer(), nullable=False),
        sa.Column("undo_depth", sa.Integer(), nullable=False),
        sa.Column("tracker_id", sa.BigInteger(), nullable=True),
        sa.Column("tracked_move", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_encounters"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_encounters_channel_id", "encounters", ["channel_id"], unique=False)
    op.create_index("ix_encounters_ended_at", "encounters", ["ended_at"], unique=False)
    op.create_index("ix_encounters_guild_id", "encounters", ["guild_id"], unique=False)
    op.create_index(
        "uq_encounters_running",
        "encounters",
        ["channel_id"],
        unique=True,
        sqlite_where=sa.text("ended_at IS NULL"),
        postgresql_where=sa.text("ended_at IS NULL"),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_facts"),
    )
    op.create_table(
        "loose_rolls",
        sa.Column("interaction_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("attack", sa.Text(), nullable=True),
        sa.Column("made_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("interaction_id", name="pk_loose_rolls"),
    )
    op.create_index("ix_loose_rolls_made_at", "loose_rolls", ["made_at"], unique=False)
    op.create_table(
        "posts",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_posts"),
    )
    op.create_table(
        "settings",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "scope", "scope_id", "name", name="pk_settings"),
    )
    op.create_table(
        "characters",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.Column("health", sa.Text(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.Column("encounter_id", _SERIAL, nullable=True),
        sa.ForeignKeyConstraint(
            ["encounter_id"], ["encounters.id"], name="fk_characters_encounter_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_characters"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_characters_encounter_id", "characters", ["encounter_id"], unique=False)
    op.create_index("ix_characters_user_id", "characters", ["user_id"], unique=False)
    op.create_index("uq_characters_name", "characters", ["guild_id", "user_id", "folded_name"], unique=True)
    op.create_table(
        "members",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter_id"], ["encounters.id"], name="fk_members_encounter_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("encounter_id", "user_id", name="pk_members"),
    )
    op.create_index("ix_members_user_id", "members", ["user_id"], unique=False)
    op.create_table(
        "moves",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("made_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["encounter_id"], ["encounters.id"], name="fk_moves_encounter_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("encounter_id", "number", name="pk_moves"),
        sa.UniqueConstraint("interaction_id", name="uq_moves_interaction_id"),
    )
    op.create_table(
        "overtaken",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("closed_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter_id"], ["encounters.id"], name="fk_overtaken_encounter_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("encounter_id", "user_id", name="pk_overtaken"),
    )
    op.create_table(
        "prompts",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("remind_at", sa.Double(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("stopped_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["encounter_id"], ["encounters.id"], name="fk_prompts_encounter_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("encounter_id", "prompt_id", name="pk_prompts"),
    )
    op.create_index("ix_prompts_due_at", "prompts", ["due_at"], unique=False)
    op.create_index("ix_prompts_remind_at", "prompts", ["remind_at"], unique=False)
    op.create_table(
        "seats",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["encounter_id"], ["encounters.id"], name="fk_seats_encounter_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("encounter_id", "seat", name="pk_seats"),
    )
    op.create_table(
        "snapshots",
        sa.Column("encounter_id", _SERIAL, nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("move_number", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter_id"], ["encounters.id"], name="fk_snapshots_encounter_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("encounter_id", "slot", name="pk_snapshots"),
    )
    op.create_table(
        "chosen_characters",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", _SERIAL, nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_chosen_characters_character_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("channel_id", "user_id", name="pk_chosen_characters"),
    )
    op.create_index("ix_chosen_characters_character_id", "chosen_characters", ["character_id"], unique=False)
