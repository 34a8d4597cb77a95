import os
from contextlib import suppress

import pytest
from hypothesis import settings

from solver.tutor.review.python.sandbox import building
from tests.support.databases import empty_database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Build the sandbox once for the machine, and show it to the processes that are given another home folder."""
    with suppress(building.BuildError):  # the tests that need it then fail, and the others run
        os.environ["HANOI_CACHE"] = str(building.compiled_file().parent)
        building.build()


@pytest.fixture
def backend():
    """Modules that are marked `on_each_backend` replace this."""
    return "sqlite"


@pytest.fixture
async def database_url(backend, tmp_path):
    async with empty_database(backend, tmp_path) as url:
        yield url
