"""Discord's documented limits on a message, which both simulations hold the bot to."""

PHONE_COLUMNS = 30
UPLOAD_LIMIT = 10 * 1024 * 1024


def units(text):
    return len(text.encode("utf-16-le")) // 2


def too_wide(message):
    """The lines of code blocks that a phone would cut off, and text that a closing fence would swallow."""
    texts = [text.split("```") for embed in message["embeds"] for text, _ in embed_texts(embed)]
    blocks = [part for text in texts for part in text[1::2] if not part.startswith("diff")]  # a diff is for copying
    wide = [line for part in blocks for line in part.split("\n") if len(line) > PHONE_COLUMNS]
    return wide + [after for text in texts for after in text[2::2] if after[:1].strip()]


def components(tree):
    """Every component below a message, a modal or a list of components."""
    for child in tree if isinstance(tree, list) else tree.get("components") or []:
        yield child
        yield from components(child)
        yield from components([child["component"]] if child.get("component") else [])


def embed_texts(embed):
    """(text, its limit) for each text in an embed."""
    texts = [(embed.get("title"), 256), (embed.get("description"), 4096)]
    for field in embed.get("fields") or []:
        texts += [(field["name"], 256), (field["value"], 1024)]
    return [(text, limit) for text, limit in (*texts, (embed.get("footer", {}).get("text"), 2048)) if text]


def text_of(message):
    texts = [text for embed in message["embeds"] for text, _ in embed_texts(embed)]
    return "\n".join(filter(None, [message["content"], *texts]))


def faults_in(message, files):
    """What Discord would refuse in a whole message, given its files by name."""
    texts = [pair for embed in message["embeds"] for pair in embed_texts(embed)]
    yield from (f"{text[:30]!r} is over {limit} characters" for text, limit in texts if units(text) > limit)
    if sum(units(text) for text, _ in texts) > 6000:
        yield "the embeds are over 6000 characters"
    if not (message["content"] or message["embeds"] or files):
        yield "the message is empty"
    ids = [part["custom_id"] for part in components(message) if "custom_id" in part]
    if len(ids) != len(set(ids)) or any(len(one) > 100 for one in ids):
        yield f"a custom_id is repeated or too long: {ids}"
    for embed in message["embeds"]:
        url = (embed.get("image") or {}).get("url", "")
        if url.startswith("attachment://") and url.removeprefix("attachment://") not in files:
            yield f"{url} is not attached"
    yield from (f"{name} has {len(data)} bytes" for name, data in files.items() if not 0 < len(data) <= UPLOAD_LIMIT)
