import os

import pytest

from bot.app.registration import comparable_form
from bot.app.settings import read_values, save_token, settings_from
from bot.errors import SettingError
from solver.process_limits import usable_cores


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(b"DISCORD_TOKEN=abc.def\nDISCORD_GUILD_ID=12\n", id="plain"),
        pytest.param(b"\xef\xbb\xbfDISCORD_TOKEN = \" abc.def \" \r\n DISCORD_GUILD_ID='12' \r\n", id="notepad"),
        pytest.param("DISCORD_TOKEN=abc.def\r\nDISCORD_GUILD_ID=12".encode("utf-16"), id="powershell"),
        pytest.param("# clé\nDISCORD_TOKEN=“Bot abc.def”\nDISCORD_GUILD_ID=12 # ours".encode("cp1252"), id="word"),
    ],
)
def test_env_files_as_people_save_them(tmp_path, saved):
    (path := tmp_path / ".env").write_bytes(saved)
    settings = settings_from(read_values({}, path))
    assert (settings.token, settings.guild_id) == ("abc.def", 12)
    assert "abc.def" not in repr(settings)


def test_the_environment_wins_unless_blank_and_paths_survive(tmp_path):
    (path := tmp_path / ".env").write_text('A=file\nB=file\nC="C:\\new\\$x"\n')
    assert read_values({"A": "env", "B": ""}, path) == {"A": "env", "B": "file", "C": "C:\\new\\$x"}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "two words"}, "DISCORD_TOKEN"),
        ({"DISCORD_GUILD_ID": "my server"}, "DISCORD_GUILD_ID"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT"),
        ({"SHARD_IDS": "0"}, "SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0,2"}, "SHARD_IDS"),
    ],
)
def test_a_wrong_setting_is_named(values, named):
    with pytest.raises(SettingError, match=named):
        settings_from({"DISCORD_TOKEN": "abc"} | values)


def test_saving_a_token_keeps_the_other_settings_and_hides_the_file(tmp_path):
    (path := tmp_path / ".env").write_text("DISCORD_TOKEN=\nLOG_LEVEL=debug")
    save_token(path, "abc")
    assert read_values({}, path) == {"DISCORD_TOKEN": "abc", "LOG_LEVEL": "debug"}
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_what_discord_adds_to_a_command_is_not_a_change():
    sent = {"name": "x", "default_member_permissions": 32, "options": [{"name": "y", "required": False, "options": []}]}
    returned = {"id": "1", "name": "x", "default_member_permissions": "32", "options": [{"name": "y"}]}
    assert comparable_form(sent) == comparable_form(returned)
    assert comparable_form(sent) != comparable_form(returned | {"options": [{"name": "y", "required": True}]})


def test_a_new_bound_of_zero_is_a_change():
    assert comparable_form({"name": "x", "min_value": 0}) != comparable_form({"name": "x"})


@pytest.mark.parametrize(("quota", "most"), [("100000 100000", 1), ("50000 100000", 1), ("max 100000", None)])
def test_a_containers_limit_on_cores_is_respected(tmp_path, quota, most):
    unlimited = usable_cores(tmp_path)
    (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path) == (most or unlimited)
