"""`riposte setup`: from no Discord application to a config file and an invite link."""

import asyncio
import os
import sys
from getpass import getpass
from pathlib import Path
from tempfile import NamedTemporaryFile

import discord
import tomlkit
from pydantic import SecretStr

from bot.config import TOKEN_VARIABLE, load_config, read_config_text, read_token
from bot.errors import StartupError
from bot.hosting.application import PORTAL, RejectedToken, installation_advice, logged_in, privacy_advice
from bot.messages.invite import invite_link

_TRIES = 3
_CTRL_V = "\x16"  # What a Windows console passes on, when it does not paste.
_STEPS = f"""\
Riposte runs as a Discord application of your own. To make one:

  1. Open {PORTAL} and choose New Application.
     Its name is the one that your players will see.
  2. Choose Installation on the left, and set Install Link to None. You will get a better link here.
  3. Choose Bot. Turn Public Bot off, unless others are to add it to their servers. Leave every privileged intent off.
  4. Choose Reset Token, and copy the token. It is the bot's password: show it to nobody.
"""


def offer() -> bool:
    """Ask whether to set up now, if there is somebody to ask."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return input("There is no Discord token yet. Set one up now? [Y/n] ").strip().lower() in {"", "y", "yes"}
    except EOFError:
        return False


def set_up(config_file: Path) -> None:
    document = _read_config(config_file)
    print(_STEPS)
    token, application = _ask_for_working_token()
    document.setdefault("discord", tomlkit.table())["token"] = token
    _write_privately(config_file, document.as_string())
    print(f"\nThat is the token of {application.name}. It is saved in {config_file}, which only you can read.")
    if os.environ.get(TOKEN_VARIABLE):
        print(f"{TOKEN_VARIABLE} is set and wins over that file, so unset it.")
    for advice in filter(None, [*installation_advice(application), privacy_advice(application)]):
        print(f"\n{advice}")
    print(f"\nAdd the bot to your server with this link:\n\n  {invite_link(application.id)}\n")
    print("`riposte run` starts it.")


def _read_config(config_file: Path) -> tomlkit.TOMLDocument:
    """Return the file with its comments, so that only the token changes."""
    if not config_file.exists():
        return tomlkit.parse("# config.example.toml describes the other keys.\n")
    load_config(config_file)  # A fault in it is reported before the host goes to any trouble.
    return tomlkit.parse(read_config_text(config_file))


def _ask_for_working_token() -> tuple[str, discord.AppInfo]:
    for _ in range(_TRIES):
        typed = _ask_unseen("Paste the token and press Enter (it will not show): ")
        token = read_token(typed.replace(_CTRL_V, ""))
        if token is None and _CTRL_V in typed:
            print("Ctrl+V does not paste in this console. Right-click in it, or press Shift+Insert.")
            continue
        if token is None:
            print("Nothing was pasted.")
            continue
        try:
            return token.get_secret_value(), asyncio.run(_fetch_application(token))
        except RejectedToken:
            print("Discord does not accept that. Copy the token on the Bot page, not the client secret or public key.")
    raise StartupError("No working token was given, so nothing was saved. Run `riposte setup` to try again.")


def _ask_unseen(prompt: str) -> str:
    try:
        return getpass(prompt) if sys.stdin.isatty() else input()
    except EOFError:
        raise StartupError("No working token was given, so nothing was saved.") from None


async def _fetch_application(token: SecretStr) -> discord.AppInfo:
    async with logged_in(token) as client:
        return await client.application_info()


def _write_privately(path: Path, text: str) -> None:
    # A temporary file is private from its first byte, and a failed write leaves the old config whole.
    path = path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, prefix=path.name, delete=False) as draft:
            draft.write(text)
        Path(draft.name).replace(path)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}. Choose another place with --config.") from None
