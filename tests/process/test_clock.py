"""The host's clock need not agree with Discord's."""

from tests.process import payloads


async def test_slow_work_is_done_when_the_hosts_clock_is_an_hour_fast(rig, monkeypatch):
    on_time, an_hour = payloads.snowflake, 3_600_000 << 22
    monkeypatch.setattr(payloads, "snowflake", lambda: str(int(on_time()) - an_hour))
    await rig.start()
    film = await rig.press(await rig.slash("hanoi moves", discs=2), "Animate")
    assert [file["filename"] for file in film.message["attachments"]] == ["hanoi.gif"]
