"""Posting a host's own puzzle."""

OWN = {"discs": 3, "matrix": "0 1 20; 2 0 1; 3 2 0"}


async def own(world, who=None, **options):
    who = who or world.host
    return await world.press(await world.challenge(who, **options), "Post", who)
