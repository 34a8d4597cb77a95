"""`/hanoi forget`."""

from bot.core import replies
from bot.core.cards import DANGER, Button, notice
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.group.privacy import store
from solver.model.amounts import counted

feature = Feature()

_WARNING = (
    "This deletes your attempts, hints, points and name from **every** server, and your practice levels. "
    "It cannot be undone. You will get no points for open challenges that you have already started.\n"
    "**What stays:** results and other messages that are already posted, with your name in them; the challenges that "
    "you set, without your name; and any export that an organiser has downloaded."
)


class Forget(Trigger, name="forget"):
    pass


@feature.command("forget")
async def forget(interaction: Interaction, _services: Services) -> None:
    """Delete everything that I have stored about you."""
    button = Button("Delete my data", Forget(), style=DANGER)
    await replies.send(interaction, notice(_WARNING, "Delete your data?", button), private=True)


@feature.on(Forget)
async def _forget(interaction: Interaction, services: Services, _trigger: Forget) -> None:
    await interaction.response.defer()
    user_id = interaction.user.id
    erased = await services.database.write(store.forget, user_id, services.erasers, services.now(), interaction.id)
    for guild_id in erased.guild_ids:
        services.publisher.wake(guild_id)
    await services.database.scrub()
    text = f"Your records are erased: {counted(erased.attempts, 'attempt')}, and any practice levels."
    await replies.update(interaction, notice(text, "Deleted"))
