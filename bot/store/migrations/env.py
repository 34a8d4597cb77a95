"""Alembic runs this file, under this name, on the connection that `schema.upgrade` gives it."""

from alembic import context

if __name__ == "env_py":
    context.configure(connection=context.config.attributes["connection"])
    context.run_migrations()
