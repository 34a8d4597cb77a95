"""From a PostgreSQL address to asyncpg's arguments. A protection that the address asks for is given, or refused."""

import re
import ssl
from typing import Any

from sqlalchemy import URL

from bot.errors import SettingError

# asyncpg would send any other parameter to the server as a setting, and the server would refuse it.
_UNDERSTOOD = {"host", "port", "user", "password", "passfile", "options", "application_name", "target_session_attrs"}
_UNDERSTOOD |= {"sslmode", "sslcert", "sslkey", "sslrootcert", "sslcrl", "sslpassword", "sslnegotiation"}
_UNDERSTOOD |= {"ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"}
_SSL_MODES = dict.fromkeys(("true", "1", "on"), "require") | dict.fromkeys(("false", "0", "off"), "disable")

# A service file may hold any parameter, so `service` is among these.
_ABOUT_SECURITY = re.compile("ssl|tls|gss|krb|auth|cert|crypt|scram|require|binding|service", re.IGNORECASE)
_ASKS_FOR_NOTHING = {
    "channel_binding": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "requiressl": ("0",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0", "1"),
    "sslsni": ("1",),
}


def connect_arguments(url: URL, name: str) -> dict[str, Any]:
    """Return the keywords for `asyncpg.connect`. `name` is what the operator knows the address as."""
    query = {key: values[-1] for key, values in url.normalized_query.items()}
    if mode := query.pop("ssl", "").lower():  # as JDBC and Node write it
        query.setdefault("sslmode", _SSL_MODES.get(mode, mode))
    if query.get("channel_binding") == "require":
        _verify_instead_of_binding(query, name)
    _refuse_lost_protection(query, name)
    arguments: dict[str, Any] = {"timeout": 10}
    if query.get("sslrootcert") == "system":  # libpq's name for this machine's authorities, which implies verify-full
        del query["sslrootcert"]
        try:
            arguments["ssl"] = _trusting_the_system(query)
        except (OSError, KeyError) as error:
            raise SettingError(f"A certificate, key or TLS version in {name} cannot be used: {error}.") from None
    # SQLAlchemy hands a URL's parameters to asyncpg as keywords, and it takes `sslmode` only inside a DSN.
    understood = {key: value for key, value in query.items() if key in _UNDERSTOOD}
    arguments["dsn"] = url.set(query=understood).render_as_string(hide_password=False)
    return arguments


def _verify_instead_of_binding(query: dict[str, str], name: str) -> None:
    """Keep out a server in the middle by checking the certificate and the host's name, as asyncpg cannot bind."""
    if query.get("sslmode") == "disable":
        raise SettingError(f"{name} has channel_binding=require, which needs TLS, and also turns TLS off; remove one.")
    del query["channel_binding"]
    query["sslmode"] = "verify-full"
    query["sslrootcert"] = query.get("sslrootcert") or "system"


def _refuse_lost_protection(query: dict[str, str], name: str) -> None:
    for key, value in query.items():
        if key in _UNDERSTOOD or value in _ASKS_FOR_NOTHING.get(key, ()):
            continue
        if _ABOUT_SECURITY.search(key):
            raise SettingError(
                f"{name} sets {key}, which the PostgreSQL driver cannot honour, so I did not connect; remove it, "
                "and protect the connection with sslmode=verify-full and sslrootcert."
            )


def _trusting_the_system(query: dict[str, str]) -> ssl.SSLContext:
    """Make the TLS settings. Given these, asyncpg passes over the address's own, so those are applied here."""
    context = ssl.create_default_context()
    if certificate := query.get("sslcert"):
        context.load_cert_chain(certificate, query.get("sslkey"), query.get("sslpassword", ""))
    if revoked := query.get("sslcrl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if oldest := query.get("ssl_min_protocol_version"):
        context.minimum_version = ssl.TLSVersion[oldest.replace(".", "_")]
    if newest := query.get("ssl_max_protocol_version"):
        context.maximum_version = ssl.TLSVersion[newest.replace(".", "_")]
    return context
