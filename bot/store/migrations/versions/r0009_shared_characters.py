"""Characters that are shared with a channel's GMs, undo between fights, and rolls that are called for."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _character_key() -> sa.Column[int]:
    kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    return sa.Column("character_id", kind, sa.ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.add_column("chosen_characters", sa.Column("is_shared", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "last_changes",
        _character_key(),
        sa.Column("interaction_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("sheet", sa.Text, nullable=False),
        sa.Column("health", sa.Text, nullable=False),
        sa.Column("points", sa.Integer),
        sa.Column("named_points", sa.Text, nullable=False),
        sa.Column("conditions", sa.Text, nullable=False),
    )
    op.create_table(
        "called_rolls",
        _character_key(),
        sa.Column(
            "interaction_id",
            sa.BigInteger,
            sa.ForeignKey("loose_rolls.interaction_id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("answer", sa.Text),
    )
