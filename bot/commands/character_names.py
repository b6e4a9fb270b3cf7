"""Autocomplete for the names of saved characters. Nobody is offered another user's."""

from bot.commands.completion import Suggestions, completer, stock_in
from bot.features import saved
from bot.features.configuring import system_in
from bot.interactions.call import Caller
from rules.core import suggestions
from rules.text.names import fold


async def _saved_or_stock(caller: Caller) -> Suggestions:
    own = saved.playable(await saved.shelf_of(caller), caller.option("system") or await system_in(caller))
    taken = set(map(fold, own))
    stock = {name: about for name, about in (await stock_in(caller)).items() if fold(name) not in taken}
    return {**dict.fromkeys(own, "yours"), **stock}


async def _healable(caller: Caller) -> Suggestions:
    fight = await caller.services.fights.running(caller.place.channel)
    fighting = dict.fromkeys(suggestions.controlled(fight.state, caller.user) if fight else (), "")
    shelf = await saved.shelf_of(caller)
    return fighting | {
        name: "saved" for name, each in shelf.by_name.items() if not (each.fighting_in or name in fighting)
    }


own = completer(saved.names)
saved_or_stock = completer(_saved_or_stock)
healable = completer(_healable)
