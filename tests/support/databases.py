"""Empty databases to test on. PostgreSQL is used only if HANOI_TEST_POSTGRES names a server to make them in."""

import os
import shutil
import uuid
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import make_url, select

from bot.db.tables import metadata

SERVER = os.environ.get("HANOI_TEST_POSTGRES")
_POSTGRES = pytest.param("postgres", marks=pytest.mark.skipif(not SERVER, reason="HANOI_TEST_POSTGRES is not set"))
on_each_backend = pytest.mark.parametrize("backend", ["sqlite", _POSTGRES])
on_postgres = pytest.mark.parametrize("backend", [_POSTGRES])


@asynccontextmanager
async def empty_database(backend, folder, template=None):
    """`template` is the URL of a database to begin as a copy of, which is quicker than migrating."""
    if backend == "sqlite":
        if template:
            shutil.copy(make_url(template).database, f"{folder}/hanoi.db")
        yield f"sqlite:///{folder}/hanoi.db"
        return
    name, server = f"hanoi_{uuid.uuid4().hex}", await asyncpg.connect(SERVER)
    await server.execute(f"CREATE DATABASE {name} TEMPLATE {make_url(template).database if template else 'template1'}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


def contents(connection):
    """Every row of every table."""
    tables = metadata.sorted_tables
    return {t.name: [tuple(row) for row in connection.execute(select(t).order_by(*t.primary_key))] for t in tables}
