"""A protection that the address asks for is given, or the bot does not start."""

import ssl
from contextlib import aclosing

import pytest
from sqlalchemy import text

from bot.db.database import Database
from bot.db.engines import read_url
from bot.db.postgres_address import connect_arguments
from bot.errors import SettingError, StartError
from tests.support.databases import on_postgres


def arguments(query):
    return connect_arguments(read_url(f"postgresql://user:password@localhost/hanoi?{query}"), "DATABASE_URL")


@pytest.mark.parametrize(
    "query",
    [
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "requirepeer=postgres",
        "requiressl=1",
        "sslcrldir=/etc/revoked",
        "sslcertmode=require",
        "sslaccept=strict",
        "sslMode=verify-full",
        "channel_binding=required",
        "channel_binding=require&sslmode=disable",
        "channel_binding=require&ssl=false",
    ],
)
def test_a_protection_that_cannot_be_given_is_named(query):
    with pytest.raises(SettingError, match=query.partition("=")[0]):
        arguments(query)


@pytest.mark.parametrize("query", ["channel_binding=prefer", "gssencmode=disable", "sslsni=1", "pgbouncer=true"])
def test_a_parameter_that_demands_no_protection_is_passed_over(query):
    assert arguments(query) == arguments("")


def test_the_other_tls_parameters_hold_with_the_systems_authorities():
    context = arguments("channel_binding=require&ssl_min_protocol_version=TLSv1.3")["ssl"]
    assert context.check_hostname
    assert context.minimum_version == ssl.TLSVersion.TLSv1_3
    for parameter in ("sslcert", "sslcrl"):
        with pytest.raises(SettingError, match="cannot be used"):
            arguments(f"sslrootcert=system&{parameter}=missing.pem")


@on_postgres
async def test_channel_binding_checks_the_certificate_and_the_hosts_name(database_url):
    plain = read_url(database_url)
    async with aclosing(Database(plain)) as database:
        certificate = await database.read(lambda connection: connection.scalar(text("SHOW ssl_cert_file")))
    untrusted = plain.update_query_dict({"channel_binding": "require"})
    misnamed = untrusted.update_query_dict({"sslrootcert": certificate})  # it is for localhost, not 127.0.0.1
    for url in (untrusted, misnamed):
        async with aclosing(Database(url)) as database:
            with pytest.raises(StartError, match=r"certificate verify failed.*channel_binding"):
                await database.open()
    async with aclosing(Database(misnamed.set(host="localhost"))) as database:
        assert await database.open()
