"""`riposte doctor`, as its own process against the stand-in."""

import re

from tests.standin import APPLICATION_ID, TOKEN


def verdicts(doctor):
    assert TOKEN not in doctor.output
    assert "Traceback" not in doctor.output
    return {subject: verdict for verdict, subject in re.findall(r"(?m)^(ok|FAULT) +(\w+)", doctor.output)}


async def test_a_bad_config_is_the_only_thing_reported(riposte, config_file):
    config_file.write_text("[databse]")
    doctor = await riposte("doctor").finish()
    assert (doctor.exit_code, verdicts(doctor)) == (1, {"config": "FAULT"})


async def test_every_fault_is_reported_with_its_cure(riposte, config_file, tmp_path):
    config_file.write_text('[discord]\ntoken = "wrong"')
    config_file.chmod(0o644)
    (tmp_path / "riposte.db").write_text("ruined" * 999)

    doctor = await riposte("doctor", env={"DISCORD_TOKEN": None}).finish()

    assert verdicts(doctor) == {"config": "FAULT", "database": "FAULT", "token": "FAULT"}
    for cure in ("chmod 600", "riposte restore", "Reset Token"):
        assert cure in doctor.output


async def test_commands_that_differ_are_named_and_can_be_sent(discord, riposte, tmp_path):
    assert (await riposte("doctor", "--sync").finish()).exit_code == 0
    healthy = await riposte("doctor").finish()
    assert verdicts(healthy) == dict.fromkeys(["config", "database", "token", "application", "commands"], "ok")
    assert [call.route for call in discord.calls].count("sync") == 1
    assert list(tmp_path.iterdir()) == []

    next(command for command in discord.commands if command["name"] == "attack")["options"].pop()
    discord.application["interactions_endpoint_url"] = "http://127.0.0.1/interactions"
    stale = await riposte("doctor").finish()
    assert stale.exit_code == 1
    assert "differs for /attack." in stale.output
    assert "Clear Interactions Endpoint URL" in stale.output


async def test_an_install_link_with_no_bot_and_a_public_bot_are_noted(discord, riposte):
    defaults = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": defaults}}
    careless = await riposte("doctor", "--sync").finish()
    assert careless.exit_code == 0
    assert "add the bot scope" in careless.output
    assert "Public Bot is on" in careless.output

    defaults["scopes"].append("bot")
    discord.application["bot_public"] = False
    assert "note  installation" not in (await riposte("doctor").finish()).output


async def test_a_missing_privacy_policy_is_noted_until_one_is_entered(discord, riposte):
    without = await riposte("doctor", "--sync").finish()
    assert without.exit_code == 0
    assert re.search(rf"(?s)note +privacy.*docs/privacy\.md.*{APPLICATION_ID}/information", without.output)

    discord.application["privacy_policy_url"] = "https://example.org/privacy"
    entered = await riposte("doctor").finish()
    assert verdicts(entered)["privacy"] == "ok"
    assert "https://example.org/privacy" in entered.output
    assert "Privacy Policy URL" not in entered.output
