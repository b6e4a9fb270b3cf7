"""Saved characters that keep up with their fights, death and torpor, and encounters whose system nobody chose."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for table in ("characters", "deleted_characters"):
        op.add_column(table, sa.Column("conditions", sa.Text, nullable=False, server_default="[]"))
    op.add_column("deleted_characters", sa.Column("character_id", sa.BigInteger))
    op.add_column("deleted_characters", sa.Column("encounter_id", sa.BigInteger))
    op.create_index("ix_deleted_characters_character_id", "deleted_characters", ["character_id"])
    op.add_column("snapshots", sa.Column("vitals_changes", sa.Text))
    op.add_column("encounters", sa.Column("system_is_assumed", sa.Boolean, nullable=False, server_default=sa.false()))
    # Until now a fight saved its wounds only at the end. These are marked, and caught up with at the next start.
    op.execute(
        "INSERT INTO facts (name, value) SELECT DISTINCT 'unsaved ' || CAST(encounter_id AS TEXT), '' "
        "FROM characters WHERE encounter_id IS NOT NULL"
    )
