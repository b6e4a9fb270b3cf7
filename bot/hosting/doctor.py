"""`riposte doctor`: check what the bot needs, and say how to mend each fault."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import discord

from bot.config import Config, load_config, read_toml
from bot.errors import StartupError
from bot.hosting.application import PORTAL, explaining_failures, installation_advice, logged_in, privacy_advice
from bot.messages.invite import invite_link
from bot.store import backups


class _Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, subject: str, finding: str) -> None:
        self._line("ok", subject, finding)

    def note(self, subject: str, advice: str) -> None:
        self._line("note", subject, advice)

    @contextmanager
    def checking(self, subject: str) -> Iterator[None]:
        """Report a fault raised in the block, and carry on after it."""
        try:
            yield
        except StartupError as error:
            self.faults += 1
            self._line("FAULT", subject, str(error))

    @staticmethod
    def _line(verdict: str, subject: str, text: str) -> None:
        head = f"{verdict:<6}{subject:<13}"
        print(head + text.replace("\n", "\n" + " " * len(head)))


async def examine(config_file: Path | None, *, sync: bool) -> None:
    """Print a line for each check, and raise `StartupError` at the end if any failed."""
    report = _Report()
    config = None
    with report.checking("config"):
        config = load_config(config_file)
        report.ok("config", _check_config(config_file))
    if config is not None:
        with report.checking("database"):
            report.ok("database", await backups.describe(config.database.url))
        await _examine_discord(config, report, sync=sync)
    if report.faults:
        raise StartupError("Mend what is marked FAULT, then run `riposte doctor` again.")


async def _examine_discord(config: Config, report: _Report, *, sync: bool) -> None:
    with report.checking("token"):
        async with logged_in(config.discord.token) as client:
            report.ok("token", f"Discord knows the bot as {client.user}.")
            application = await client.application_info()
            with report.checking("application"):
                report.ok("application", _check_application(application))
            for advice in installation_advice(application):
                report.note("installation", advice)
            if missing := privacy_advice(application):
                report.note("privacy", missing)
            else:
                report.ok("privacy", f"The policy is at {application.privacy_policy_url}")
            with report.checking("commands"), explaining_failures():
                report.ok("commands", await _check_commands(client, sync=sync))


def _check_config(config_file: Path | None) -> str:
    if config_file is None:
        return "There is no config.toml here, so the defaults apply."
    shared = os.name == "posix" and config_file.stat().st_mode & (stat.S_IROTH | stat.S_IWOTH)
    if shared and read_toml(config_file).get("discord", {}).get("token"):
        raise StartupError(f"{config_file} holds the token, and is open to other users. Run: chmod 600 {config_file}")
    return f"{config_file} is valid."


def _check_application(application: discord.AppInfo) -> str:
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        raise StartupError(
            f"Commands are sent to a web address, not the bot. Clear Interactions Endpoint URL at {page}"
        )
    if application.bot_require_code_grant:
        raise StartupError(f"The invite link cannot work. Turn off Requires OAuth2 Code Grant at {page}/bot")
    return f"Invite it with {invite_link(application.id)}"


async def _check_commands(client: discord.Client, *, sync: bool) -> str:
    from bot.features.catalog import build_tree

    tree = build_tree(client)
    ours = {command.name: _shape(command.to_dict(tree)) for command in tree.get_commands()}
    theirs = {command.name: _shape(command.to_dict()) for command in await tree.fetch_commands()}
    different = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
    if not different:
        return f"Discord has all {len(ours)}, as this release defines them."
    if sync:
        await tree.sync()
        return f"Sent all {len(ours)} to Discord."
    fault = f"Discord's copy differs for /{', /'.join(different)}." if theirs else "Discord has none of them yet."
    raise StartupError(f"{fault} Send them with: riposte doctor --sync")


def _shape(command: Mapping[str, Any]) -> tuple[object, ...]:
    """Return what users see of a command or option, less the ids and defaults that Discord adds."""
    return (
        command.get("description", ""),  # A context-menu command has none, which Discord gives back as an empty one.
        *(command.get(key) for key in ("name", "min_value", "max_value", "min_length", "max_length")),
        command.get("type", 1),
        *(bool(command.get(key)) for key in ("required", "autocomplete")),
        [(choice["name"], choice["value"]) for choice in command.get("choices", ())],
        [_shape(option) for option in command.get("options", ())],
    )
