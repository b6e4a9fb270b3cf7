"""Commands as data, so that options which several share are declared once."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

import rules
from bot.interactions import suggestions
from bot.interactions.answering import answer
from bot.interactions.call import Call, Caller
from bot.interactions.services import Services
from bot.interactions.suggestions import Suggest
from bot.messages.message import OPTION_LIMIT, TYPED_LIMIT
from rules import Refusal, limits, moves

Handler = Callable[..., Awaitable[None]]
"""Takes the call, then the options that were given, by name."""
GetServices = Callable[[], Services]
"""Gets the services when a command runs, because commands are built before the database is open."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    about: str
    type: type = str
    required: bool = False
    choices: Iterable[str] | Callable[[], Iterable[str]] = ()
    suggest: Suggest | None = None
    length: int | None = None
    """The most characters that the rules accept, if that is fewer than Discord does."""
    bounds: tuple[int, int] | None = None
    """A number's range, unless `limits.BOUNDS` has it."""

    @property
    def annotation(self) -> Any:
        """Its type and limits. A client will not send what is outside them, and so keeps what was typed."""
        if self.type is str:
            return app_commands.Range[str, None, self._longest()]
        if self.type is int and (bounds := self.bounds or limits.BOUNDS.get(self.name)):
            return app_commands.Range[int, bounds[0], bounds[1]]
        return self.type

    def _longest(self) -> int:
        least = OPTION_LIMIT if self.suggest else 1  # A client may send a suggestion's whole label as the value.
        return min(max(self.length or TYPED_LIMIT, least), TYPED_LIMIT)


@dataclass(frozen=True, slots=True)
class GameOptions:
    """A placeholder in a command's options, which expands to the options that the games add to `move`."""

    move: type[moves.Move]
    suggest_tools: Suggest | None = None

    def of(self, command: str) -> Iterator[Option]:
        for each in rules.options_of(self.move).values():
            if each.maneuver in (None, command):
                suggest = self.suggest_tools if each.names_a_tool else None
                yield Option(
                    each.name,
                    each.about,
                    each.type,
                    choices=each.choices,
                    suggest=suggest,
                    length=each.length,
                    bounds=each.bounds,
                )


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    about: str
    options: tuple[Option | GameOptions, ...]
    handler: Handler

    def build(self, services: GetServices) -> app_commands.Command[Any, ..., None]:
        options = list(self._all_options())
        callback = self._callback(services, options)
        app_commands.describe(**{each.name: each.about for each in options})(callback)
        for each in options:
            if values := each.choices() if callable(each.choices) else each.choices:
                app_commands.choices(**{each.name: [Choice(name=it, value=it) for it in values]})(callback)
            if each.suggest:
                app_commands.autocomplete(**{each.name: _completer(services, each.name, _suggesters(options))})(
                    callback
                )
        return app_commands.Command(name=self.name, description=self.about, callback=callback)

    def _all_options(self) -> Iterator[Option]:
        """The options, with `GameOptions` expanded. The command's own option wins over a game's of the same name."""
        own = {each.name for each in self.options if isinstance(each, Option)}
        for each in self.options:
            yield from [each] if isinstance(each, Option) else (it for it in each.of(self.name) if it.name not in own)

    def _callback(self, services: GetServices, declared: Sequence[Option]) -> Callable[..., Coroutine[Any, Any, None]]:
        """A function with the signature from which discord.py reads the options."""

        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            given = {
                name: value.id if isinstance(value, discord.User | discord.Member) else value
                for name, value in options.items()
                if value is not None
            }

            async def handle(call: Call) -> None:
                await suggestions.read_labels(call, _suggesters(declared))
                await self.handler(call, **(given | call.corrected))

            await answer(services(), interaction, handle)

        parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
        for each in declared:
            default = Parameter.empty if each.required else None
            parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, annotation=each.annotation, default=default))
        callback.__dict__["__signature__"] = Signature(parameters)
        return callback


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    about: str
    commands: tuple[Command, ...]

    def build(self, services: GetServices) -> app_commands.Group:
        group = app_commands.Group(name=self.name, description=self.about)
        for each in self.commands:
            group.add_command(each.build(services))
        return group


@dataclass(frozen=True, slots=True)
class MessageCommand:
    """An entry in the Apps menu of a message. Its handler takes the call and the message."""

    name: str
    about: str
    handler: Callable[[Call, discord.Message], Awaitable[None]]

    def build(self, services: GetServices) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            await answer(services(), interaction, lambda call: self.handler(call, message))

        return app_commands.ContextMenu(name=self.name, callback=callback, extras={"about": self.about})


def command(name: str, about: str, *options: Option | GameOptions) -> Callable[[Handler], Command]:
    return lambda handler: Command(name, about, options, handler)


def for_move(move: type[moves.Move], name: str, about: str, *options: Option | GameOptions, **fixed: object) -> Command:
    """A command whose options are those of a move."""

    async def handler(call: Call, note: str | None = None, **given: Any) -> None:
        await call.play(move.from_options(**given, **fixed), note=note)

    has_game_options = any(isinstance(each, GameOptions) for each in options)
    return Command(name, about, options if has_game_options else (*options, GameOptions(move)), handler)


def _completer(
    services: GetServices, name: str, suggesters: Mapping[str, Suggest]
) -> Callable[..., Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        services().admission.track()
        with suppress(Refusal):
            caller = Caller(services(), interaction)
            await suggestions.read_labels(caller, suggesters)
            return await suggestions.choices(caller, suggesters[name], caller.corrected.get(name, typed))
        return []

    return complete


def _suggesters(options: Iterable[Option]) -> dict[str, Suggest]:
    return {each.name: each.suggest for each in options if each.suggest}
