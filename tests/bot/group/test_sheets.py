"""The files of an export."""

import io
import zipfile

import pytest

from bot.errors import RefusalError
from bot.group.reports.sheets import Sheets


def test_an_export_too_large_for_discord_is_zipped(tmp_path):
    sheets = Sheets(tmp_path)
    for name, rows in (("members", [["name"], ["x"]]), ("attempts", [["answer"]]), ("attempts", [["AB AC BC"]] * 1000)):
        sheets.write(name, rows)
    (data,) = sheets.files(1000).values()
    assert zipfile.ZipFile(io.BytesIO(data)).read("attempts.csv") == b"\xef\xbb\xbfanswer\r\n" + b"AB AC BC\r\n" * 1000
    with pytest.raises(RefusalError, match="too large"):
        sheets.files(10)
