"""Logging to standard error, with secrets kept out."""

import logging
from collections.abc import Iterable


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def start_logging(level: int, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # The libraries' debug lines hold interaction tokens and what members typed, so only our own go that low.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("alembic").setLevel(max(level, logging.WARNING))
    logging.getLogger("bot").setLevel(level)
