import pytest

from tests.process.rig import Rig


@pytest.fixture
async def rig(tmp_path, database_url):
    """A stand-in with no bot started yet. The test fails on a breach of Discord's rules or a logged error."""
    async with Rig(tmp_path, DATABASE_URL=database_url) as rig:
        yield rig
        assert not rig.discord.faults
        assert " ERROR " not in rig.log
        assert "Traceback" not in rig.log
