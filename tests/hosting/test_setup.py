"""`riposte setup`, as its own process against the stand-in."""

import os
import pty
from contextlib import suppress

from bot.config import load_config
from tests.standin import APPLICATION_ID, TOKEN, until

NO_TOKEN = {"DISCORD_TOKEN": None}


async def test_it_saves_a_working_token_privately_and_prints_the_invite(riposte, config_file):
    setup = await riposte("setup", env=NO_TOKEN, stdin=f"\nwrong\n {TOKEN} \n").finish()

    assert setup.exit_code == 0
    assert "does not accept that" in setup.output
    assert f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions=2252074691709952" in setup.output
    assert TOKEN not in setup.output
    assert load_config(config_file).discord.token.get_secret_value() == TOKEN
    assert config_file.stat().st_mode & 0o777 == 0o600


async def test_it_asks_for_a_privacy_policy_only_if_there_is_none(discord, riposte):
    assert "Privacy Policy URL" in (await riposte("setup", stdin=f"{TOKEN}\n").finish()).output
    discord.application["privacy_policy_url"] = "https://example.org/privacy"
    assert "Privacy Policy URL" not in (await riposte("setup", stdin=f"{TOKEN}\n").finish()).output


async def test_it_changes_only_the_token_in_an_existing_file(riposte, config_file):
    before = '# Mine\n[discord]\ntoken = "old"\n\n[log]\nlevel = "ERROR" # quiet\n'
    config_file.write_text(before)
    config_file.chmod(0o644)

    setup = await riposte("setup", stdin=f"{TOKEN}\n").finish()

    assert config_file.read_text() == before.replace("old", TOKEN)
    assert config_file.stat().st_mode & 0o777 == 0o600
    assert "DISCORD_TOKEN is set and wins" in setup.output


async def test_it_saves_nothing_without_a_working_token(riposte, config_file):
    setup = await riposte("setup", stdin="wrong\n\x16\n").finish()
    assert setup.exit_code == 1
    assert "nothing was saved" in setup.output
    assert "Traceback" not in setup.output
    assert not config_file.exists()


async def test_running_at_a_terminal_with_no_token_offers_it_and_echoes_no_token(riposte):
    keyboard, terminal = pty.openpty()
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def shows(text):
        with suppress(BlockingIOError):
            screen.extend(os.read(keyboard, 1 << 16))
        return text.encode() in screen

    try:
        async with riposte("run", env=NO_TOKEN, stdin=terminal, stdout=terminal):
            await until(lambda: shows("Set one up now?"))
            os.write(keyboard, b"\n")
            await until(lambda: shows("Paste the token"))
            os.write(keyboard, f"{TOKEN}\n".encode())
            await until(lambda: shows("Add the bot to your server"))
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert TOKEN.encode() not in screen


async def test_ctrl_v_is_not_blamed_on_the_token_and_a_public_bot_is_pointed_out(riposte):
    setup = await riposte("setup", env=NO_TOKEN, stdin=f"\x16\n\x16{TOKEN}\n").finish()
    assert setup.exit_code == 0
    assert "Right-click" in setup.output
    assert "does not accept" not in setup.output
    assert "Public Bot is on" in setup.output
