"""Turn the bytes of a file into text."""

from typing import NamedTuple


class Decoded(NamedTuple):
    """A file's text, and the encoding in which it was read."""

    text: str
    encoding: str

    @property
    def is_a_guess(self) -> bool:
        """Say whether some letters may be wrong. Only undamaged Unicode leaves no doubt about those outside ASCII."""
        is_unicode = self.encoding.lower().startswith("utf") and "\N{REPLACEMENT CHARACTER}" not in self.text
        return not (is_unicode or self.text.isascii())


def encoding_of(data: bytes) -> str:
    import chardet  # here, so that `import solver` stays quick

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=1 << 20, prefer_superset=True)["encoding"] or "utf-8"


def decoded(data: bytes) -> Decoded:
    """Read a file as any editor or shell saves it, and say in which encoding."""
    encoding = encoding_of(data)
    return Decoded(data.decode(encoding, errors="replace"), encoding)


def decode(data: bytes) -> str:
    """Return the text of a file as any editor or shell saves it."""
    return decoded(data).text
