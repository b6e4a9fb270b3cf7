"""Where a program that embeds or tests the bot gets one."""

import random
from pathlib import Path

from bot.config import load_config
from bot.hosting.client import Clock, Riposte


def create_bot(
    config_file: Path, *, rng: random.Random | None = None, clock: Clock | None = None, uploads_dice: bool = True
) -> Riposte:
    """The bot that `riposte run --config FILE` starts. It needs no token until it logs in.

    Without `uploads_dice`, it uploads no pictures of dice, and always shows them as text.
    """
    return Riposte(load_config(config_file), rng=rng, clock=clock, uploads_dice=uploads_dice)
