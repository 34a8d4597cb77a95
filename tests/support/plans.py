"""Filling, reading and exporting a server's plan."""

import re


async def planned(world, *titles):
    for discs, title in enumerate(titles, 2):
        listing = await world.press(await world.challenge(discs=discs, title=title), "Add to plan", world.host)
    return listing


def titles(listing):
    return re.findall(r"`\d+` (\w+):", listing.text)


async def exported(world, who, where=None):
    listing = await world.slash("hanoi-admin plan", who, where)
    return (await world.press(listing, "Export", who)).files["plan.csv"]


async def imported(world, data, who=None, where=None):
    return await world.slash("hanoi-admin plan", who or world.host, where, file=("plan.csv", data))
