"""The pictures of dice, uploaded as the application's emoji."""

import asyncio
import hashlib
import logging
from collections.abc import Mapping

import discord

from bot.render.dice import NO_PICTURES, PICTURED, Face, Pictures

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 300
_DIGEST_LENGTH = 4


class DiceEmoji:
    """Uploads the pictures in the background. Dice are text until Discord has them all."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._pictures = NO_PICTURES
        self._uploading: asyncio.Task[None] | None = None

    def for_table(self, settings: Mapping[str, str]) -> Pictures:
        """The pictures to use under these settings, which may be only those that somebody has chosen."""
        return NO_PICTURES if settings.get("dice") == "text" else self._pictures

    def start(self) -> None:
        self._uploading = asyncio.create_task(self._keep_trying())

    def stop(self) -> None:
        """Abandon the upload. The next start finds what is still missing."""
        if self._uploading:
            self._uploading.cancel()

    async def _keep_trying(self) -> None:
        seconds = _FIRST_RETRY_SECONDS
        while not self._pictures:
            try:
                self._pictures = await self._upload_missing()
            except discord.Forbidden as error:  # Discord bans an address that is refused too often.
                log.warning("Dice are shown as text, for Discord forbids uploading their pictures: %s", error)
                return
            except Exception as error:  # No failure here is worth more than a warning, for the bot plays on.
                log.warning("Dice are shown as text until their upload is tried again in %d s: %r", seconds, error)
                await asyncio.sleep(seconds)
                seconds *= 2

    async def _upload_missing(self) -> Pictures:
        """Upload what the application lacks. Older pictures are left there, for older messages show them."""
        existing = {each.name: each for each in await self._client.fetch_application_emojis()}
        pictures: dict[Face, str] = {}
        for face in PICTURED:
            image = face.picture.read_bytes()
            # The digest gives a redrawn picture a new name.
            name = f"{face.picture.stem}_{hashlib.sha256(image).hexdigest()[:_DIGEST_LENGTH]}"
            emoji = existing.get(name) or await self._client.create_application_emoji(name=name, image=image)
            pictures[face] = str(emoji)
        return pictures
