import pytest
from hypothesis import settings

from tests.support.databases import empty_database
from tests.support.sandbox import build_for_every_process

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


def pytest_sessionstart():
    build_for_every_process()


@pytest.fixture
def backend():
    """Modules that are marked `on_each_backend` replace this."""
    return "sqlite"


@pytest.fixture
async def database_url(backend, tmp_path):
    async with empty_database(backend, tmp_path) as url:
        yield url
