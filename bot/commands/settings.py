"""`/settings`: the pace, deadlines and house rules."""

from bot.commands import completion
from bot.commands.spec import Group, Option, command
from bot.features import configuring
from bot.interactions.call import Call

_NAME = Option("name", "The setting", complete=completion.setting_names)
_SCOPE = Option("scope", "This channel (the default), or the whole server", choices=("channel", "server"))


@command("show", "Show the settings that apply here")
async def show(call: Call) -> None:
    await configuring.show(call)


@command(
    "set",
    "Change a setting or house rule",
    _NAME.needed(),
    Option("value", "Its new value", required=True, complete=completion.setting_values),
    _SCOPE,
)
async def set_value(call: Call, name: str, value: str, scope: str | None = None) -> None:
    await configuring.set_value(call, name, value, scope)


@command("reset", "Go back to the usual value of one setting, or of all", _NAME, _SCOPE)
async def reset(call: Call, name: str | None = None, scope: str | None = None) -> None:
    await configuring.reset(call, name, scope)


GROUP = Group("settings", "The pace, deadlines and house rules", (show, set_value, reset))
