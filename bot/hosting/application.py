"""The host's Discord application: how it is installed, logging in as it, and what to say when that fails."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
from pydantic import SecretStr

from bot.config import TOKEN_VARIABLE
from bot.errors import StartupError

PORTAL = "https://discord.com/developers/applications"

_NO_TOKEN = (
    "There is no Discord token. Run `riposte setup`, which shows how to get one and saves it.\n"
    f"If you have one, you can set {TOKEN_VARIABLE} instead."
)
_BAD_TOKEN = (
    f"Discord rejected the token. Open your application at {PORTAL}, choose Bot, then Reset Token,\n"
    f"and give the new one to `riposte setup`. If {TOKEN_VARIABLE} is set, it wins over the config file."
)
_BAD_INTENTS = (
    "Discord refused the gateway intents (close code 4014). Riposte asks for no privileged intent,\n"
    f"so look for a restriction on the application at {PORTAL}, and check that this copy is unmodified."
)
_BAD_CERTIFICATE = (
    "Python cannot verify Discord's certificate: {reason}\n"
    "On macOS, run Install Certificates.command, which is in Python's folder under Applications.\n"
    "Elsewhere, check this machine's date and its ca-certificates package. If a proxy or antivirus inspects HTTPS,\n"
    "set SSL_CERT_FILE to a file that holds its certificate."
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shard (close code 4010). Check shard_count and shard_ids.",
    4011: "Discord needs more shards for this many servers (close code 4011). Raise shard_count, or leave it out.",
}

# The bot uses no voice, so its host need not hear which voice libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class RejectedToken(StartupError):
    """The token is missing or invalid, as opposed to Discord being unreachable."""


def installation_advice(application: discord.AppInfo) -> Iterator[str]:
    """Yield the settings in the portal that let a server add the bot wrongly, or a stranger add it at all."""
    page = f"{PORTAL}/{application.id}"
    for_servers = application.guild_integration_config
    defaults = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if defaults and "bot" not in defaults.scopes:
        yield (
            "Discord's own Add App link gives a server the commands without the bot.\n"
            f"Set Install Link to None, or add the bot scope under Guild Install, at {page}/installation"
        )
    if application.bot_public:
        yield (
            "Public Bot is on, so anyone can add the bot to a server. To keep that to yourself,\n"
            f"set Install Link to None on the Installation page, then turn Public Bot off at {page}/bot"
        )


def privacy_advice(application: discord.AppInfo) -> str | None:
    """Say what to publish and where to enter it, if the application links to no privacy policy."""
    if application.privacy_policy_url:
        return None
    return (
        "Discord's developer terms require a link to a privacy policy, and this application has none.\n"
        "Publish Riposte's docs/privacy.md at any public address, adding who hosts this bot and how to reach you,\n"
        "and any [retention] limits of your own.\n"
        f"Enter that address as Privacy Policy URL at {PORTAL}/{application.id}/information"
    )


def require_token(token: SecretStr | None) -> str:
    if token is None:
        raise RejectedToken(_NO_TOKEN)
    text = token.get_secret_value()
    if not (text.isascii() and text.isprintable()):
        raise RejectedToken("The token has characters in it that no token has. Copy it from Discord again.")
    return text


@asynccontextmanager
async def logged_in(token: SecretStr | None) -> AsyncIterator[discord.Client]:
    """Yield a client with no gateway connection, which therefore disturbs no running bot."""
    with explaining_failures():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(require_token(token))
            yield client


@contextmanager
def explaining_failures() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise RejectedToken(_BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise StartupError(_BAD_INTENTS) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection (close code {error.code}). Try again in a few minutes."
        raise StartupError(_CLOSE_CODES.get(error.code, unknown)) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise StartupError(
            f"Discord answered with an error: {str(error)[:500]}\n"
            "See https://discordstatus.com, and try again in a few minutes."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise StartupError(_BAD_CERTIFICATE.format(reason=error.certificate_error)) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise StartupError(
            f"Cannot reach Discord: {str(error) or 'it did not answer in time'}\n"
            "Check this machine's network, and that its firewall lets HTTPS out."
        ) from None
