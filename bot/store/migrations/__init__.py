"""Alembic's history of the schema. Each change to `schema.py` adds a file to `versions/`."""
