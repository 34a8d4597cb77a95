"""Time zones, from the names, abbreviations and offsets that people know them by."""

import re
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from solver import HanoiError
from solver.notation.text import clean, quoted

_OFFSET = re.compile(r"(?:etc/)?(?:utc|gmt)?_?(?P<sign>[+-])_?(?P<hours>[0-9]{1,2})(?:[:.]?(?P<minutes>[0-9]{2}))?")
# Offered before the many smaller places that keep the same time.
_WELL_KNOWN = """
America/New_York America/Chicago America/Denver America/Los_Angeles America/Anchorage Pacific/Honolulu America/Halifax
America/Sao_Paulo America/Mexico_City America/Bogota America/Phoenix Europe/London Europe/Berlin Europe/Paris
Europe/Athens Europe/Kyiv Europe/Helsinki Europe/Moscow Europe/Istanbul Europe/Lisbon Africa/Johannesburg Africa/Cairo
Africa/Lagos Africa/Nairobi Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Dhaka Asia/Bangkok Asia/Ho_Chi_Minh Asia/Jakarta
Asia/Shanghai Asia/Singapore Asia/Tokyo Asia/Seoul Australia/Sydney Australia/Adelaide Pacific/Auckland
""".split()  # noqa: SIM905
# Capitals and large cities that the zone database does not name, with the city whose zone they share.
_CITIES = """
wellington:auckland christchurch:auckland beijing:shanghai shenzhen:shanghai delhi:kolkata new_delhi:kolkata
mumbai:kolkata bangalore:kolkata bengaluru:kolkata chennai:kolkata hanoi:ho_chi_minh islamabad:karachi osaka:tokyo
abu_dhabi:dubai ankara:istanbul munich:berlin hamburg:berlin milan:rome barcelona:madrid bern:zurich geneva:zurich
edinburgh:london manchester:london cape_town:johannesburg abuja:lagos ottawa:toronto washington:new_york
boston:new_york san_francisco:los_angeles seattle:los_angeles houston:chicago rio_de_janeiro:sao_paulo
""".split()  # noqa: SIM905


class ZoneError(HanoiError):
    example = "Europe/Berlin"


def read_zone(text: str) -> ZoneInfo:
    """Read an IANA name in any case, or its city alone."""
    wanted = _key(text)
    if name := _zones().get(wanted):
        return ZoneInfo(name)
    same = [name for name in _places() if _city_of(name) == wanted]
    if len(same) == 1:
        return ZoneInfo(same[0])
    cities = {_city_of(name): name for name in reversed(_places())}
    close = same or places_meant(text)[:3] or _places_in(wanted)[:3]
    close = close or [cities[key] for key in get_close_matches(_city_of(wanted), cities, n=2, cutoff=0.75)]
    is_an_offset = _OFFSET.fullmatch(wanted)
    fault = "is an offset, which does not say when the clocks change" if is_an_offset else "is not one time zone"
    suggestion = f" Did you mean {' or '.join(close)}?" if close else " Try the name of your country, or a large city."
    raise ZoneError(f"{quoted(text)} {fault}.{suggestion}")


def zones_like(text: str, limit: int) -> list[str]:
    """Suggest zones while someone types: those that they may mean, then those with a part that starts that way."""
    wanted = _key(text)
    meant = places_meant(text) or _places_in(wanted)
    spelled = [name for name in _places() if wanted in name.lower()]
    spelled.sort(key=lambda name: f"/{wanted}" not in f"/{name.lower()}")
    suggestions = [*meant, *spelled]
    if "utc".startswith(wanted):
        suggestions.insert(0, "UTC")
    return list(dict.fromkeys(suggestions))[:limit]


def places_meant(text: str) -> list[str]:
    """Return the places that keep an offset such as GMT+2 or a name such as EST, in winter or in summer.

    `Etc/GMT+2` is two hours behind, but whoever types it means ahead.

    >>> places_meant("est")[0], places_meant("GMT+5:30")[0]
    ('America/New_York', 'Asia/Kolkata')
    """
    wanted: str | timedelta = _key(text).upper()
    if match := _OFFSET.fullmatch(_key(text)):
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        wanted = -offset if match["sign"] == "-" else offset
    elif not re.fullmatch("[a-z]{3,4}", _key(text)):
        return []
    return [name for name, times in _times().items() if wanted in times]


def _places_in(wanted: str) -> list[str]:
    """Return the zones of a country, or the zone of a city that has none of its own.

    >>> _places_in("new_zealand"), _places_in("wellington")
    (['Pacific/Auckland', 'Pacific/Chatham'], ['Pacific/Auckland'])
    """
    if not wanted:
        return []
    city = dict(pair.split(":") for pair in _CITIES).get(wanted)
    countries = {"US"} if wanted == "usa" else set()
    for code, name in _table("iso3166.tab"):
        spellings = [name, *re.split(r" ?[()]", name)]  # "Britain (UK)" is Britain, and the UK
        if wanted in map(_key, spellings):
            countries.add(code)
    zones = {zone for country, _coordinates, zone, *_comment in _table("zone.tab") if country in countries}
    return [name for name in _places() if name in zones or _city_of(name) == city]


@cache
def _table(name: str) -> list[list[str]]:
    """Read one of the zone database's tables of countries and zones."""
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _city_of(zone: str) -> str:
    return zone.lower().split("/")[-1]


def _key(text: str) -> str:
    return "_".join(clean(text).lower().split())


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


@cache
def _places() -> list[str]:
    """Return zones named after a place, the well-known first."""
    named = sorted(name for name in _zones().values() if "/" in name and not name.startswith("Etc/"))
    return list(dict.fromkeys([*_WELL_KNOWN, *named]))


@cache
def _times() -> dict[str, set[object]]:
    """Return the offsets and abbreviations that each place has this year."""
    moments = [datetime.now(UTC).replace(month=month, day=15) for month in (1, 7)]
    zones = {name: ZoneInfo(name) for name in _places()}
    offsets = {name: {zone.utcoffset(at) for at in moments} for name, zone in zones.items()}
    return {name: {*offsets[name], *map(zone.tzname, moments)} for name, zone in zones.items()}
