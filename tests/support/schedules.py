"""Setting a schedule, and finding what it has posted."""


async def daily(world, **options):
    return await world.slash("hanoi-admin daily", world.host, **{"channel": world.channel} | options)


def puzzles(world, channel=None):
    return [post for post in world.posts(channel) if post.title.startswith("Puzzle for")]
