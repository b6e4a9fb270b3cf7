"""How `tests/fixtures/format-2` was made: a fight whose wounds are not yet saved, as schema 0006 stored it.

It runs in a checkout of commit c4baa31: `PYTHONPATH=. python THIS_FILE FOLDER`.
"""

import asyncio
import sys
from pathlib import Path

from tests.bot.driver import THUG
from tests.releases import record_trait_points

BODY = "Str 3, Dex 3, Sta 3, Athletics 2, Willpower 8"
SAVED = {
    "Vera": f"{BODY}; Creature: vampire; Blood Pool 6; Weapons: thrown knife, star (athletics Str+1 lethal acc+1)",
    "Ines": f"{BODY}; Wounds: 1 bashing",
}


async def _play(table):
    """Vera has been edited for the fight and has spent a point, and Ines is dead. The foes are a prepared fight too."""
    await table.slash("GM", "encounter start", system="v20", name="The docks")
    await table.slash("GM", "settings set", name="initiative", value="once")
    await table.slash("GM", "encounter add", name="Thug", stats=f"{THUG}; Weapons: thrown knife", initiative=20)
    await table.slash("GM", "encounter add", name="Lurker", stats=f"{THUG}; Occult 4", count=2, hidden=True)
    await table.slash("GM", "encounter save", name="Docks")
    for place, (name, stats) in enumerate(SAVED.items()):
        await table.slash(name, "character create", name=name, stats=stats)
        await table.slash(name, "encounter join", initiative=10 - place)
    await table.slash("GM", "encounter begin")
    await table.slash("GM", "damage", character="Ines", amount=9, type="lethal")
    await table.slash("GM", "encounter edit", character="Vera", stats="Willpower 3; Creature: mortal")
    await table.slash("Vera", "spend", points="Willpower")
    await table.slash("GM", "damage", character="Vera", amount=2, type="lethal")
    users = {name: table.user(name).id for name in ("GM", *SAVED)}
    return {"guild": table.guild.id, "users": users, "channels": {"table": table.channel.id}}


if __name__ == "__main__":
    record_trait_points._play = _play  # That commit's recorder takes no scene as an argument.
    asyncio.run(record_trait_points._record(Path(sys.argv[1])))
