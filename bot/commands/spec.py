"""Commands as data, so that options which several share are declared once."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import app_commands

from bot.interactions.call import Call, answering
from rules.core.moves import Move

Handler = Callable[..., Awaitable[None]]
"""Takes the call, then the options that were given, by name."""
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    about: str
    type: type = str
    required: bool = False
    choices: Sequence[str] = ()
    complete: Completer | None = None

    def needed(self) -> "Option":
        return replace(self, required=True)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    about: str
    options: tuple[Option, ...]
    handler: Handler

    def build(self) -> app_commands.Command[Any, ..., None]:
        app_commands.describe(**{each.name: each.about for each in self.options})(callback := self._callback())
        for each in self.options:
            if each.choices:
                app_commands.choices(**{each.name: [app_commands.Choice(name=it, value=it) for it in each.choices]})(
                    callback
                )
            if each.complete:
                app_commands.autocomplete(**{each.name: each.complete})(callback)
        return app_commands.Command(name=self.name, description=self.about, callback=callback)

    def _callback(self) -> Callable[..., Coroutine[Any, Any, None]]:
        """A function with the signature from which discord.py reads the options."""

        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            given = {
                name: value.id if isinstance(value, discord.User | discord.Member) else value
                for name, value in options.items()
                if value is not None
            }
            await answering(interaction, lambda call: self.handler(call, **given))

        parameters = [
            inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD),
            *(
                inspect.Parameter(
                    each.name,
                    inspect.Parameter.KEYWORD_ONLY,
                    annotation=each.type,
                    default=inspect.Parameter.empty if each.required else None,
                )
                for each in self.options
            ),
        ]
        callback.__dict__["__signature__"] = inspect.Signature(parameters)
        return callback


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    about: str
    commands: tuple[Command, ...]

    def build(self) -> app_commands.Group:
        group = app_commands.Group(name=self.name, description=self.about)
        for each in self.commands:
            group.add_command(each.build())
        return group


def command(name: str, about: str, *options: Option) -> Callable[[Handler], Command]:
    return lambda handler: Command(name, about, options, handler)


def playing(move: Callable[..., Move], name: str, about: str, *options: Option) -> Command:
    """A command whose options are the fields of a move."""

    async def handler(call: Call, note: str | None = None, **given: Any) -> None:
        await call.play(move(**given), note=note)

    return Command(name, about, options, handler)
