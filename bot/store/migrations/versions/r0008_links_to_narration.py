"""The address of a post that is set aside as a note."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("next_notes", sa.Column("link", sa.Text))
