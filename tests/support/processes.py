"""An organiser for a bot that runs as a real process, and a look into its database."""

from contextlib import aclosing

from bot.db.database import Database
from bot.db.engines import read_url
from tests.process.rig import Person
from tests.support.databases import contents

ADMIN = Person(999, admin=True)


async def stored(rig, table):
    async with aclosing(Database(read_url(rig.env["DATABASE_URL"]))) as database:
        return (await database.read(contents))[table]
