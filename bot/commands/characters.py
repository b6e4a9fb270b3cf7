from bot.commands.spec import Command, Group

COMMANDS: tuple[Command | Group, ...] = ()
