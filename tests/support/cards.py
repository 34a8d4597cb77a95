"""A card as Discord would receive it."""


def as_sent(embeds):
    return {"content": "", "embeds": [embed.to_dict() for embed in embeds], "components": []}
