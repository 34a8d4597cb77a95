import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """The judge copies the folder that it runs in, so that is not the checkout."""
    monkeypatch.chdir(tmp_path)
