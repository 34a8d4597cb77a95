"""Turn the bytes of a file into text."""


def encoding_of(data: bytes) -> str:
    import chardet  # here, so that `import solver` stays quick

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=1 << 20, prefer_superset=True)["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Return the text of a file as any editor or shell saves it."""
    return data.decode(encoding_of(data), errors="replace")
