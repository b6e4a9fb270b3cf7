"""Using a turn for something other than an attack, and saying beforehand what to do."""

from bot.commands import completion
from bot.commands.options import CHARACTER, NOTE
from bot.commands.spec import Option, playing
from rules import moves

COMMANDS = (
    playing(
        moves.Plan,
        "plan",
        "Say how many actions and reserved defenses you take this round",
        Option("actions", "Ordinary actions; 1 if not given", int),
        Option("defenses", "Reserved defenses, which need no abort; 0 if not given", int),
        Option("extra", "Extra actions at full pool, from Celerity, Rage or the like", int),
        Option("every_round", "Keep this plan in later rounds", bool),
        CHARACTER,
    ),
    playing(
        moves.Pass,
        "pass",
        "Spend your turn on something narrated, on standing up, or on waiting to defend",
        CHARACTER,
        Option("hold", "Turn your actions into reserved defenses", bool),
        Option("stand", "Use one action to get up", bool),
        NOTE,
    ),
    playing(
        moves.Delay,
        "delay",
        "Act later this round",
        CHARACTER,
        Option("after", "Whose turn to follow; the last if you name nobody", complete=completion.everyone),
    ),
    playing(moves.Escape, "escape", "Try to break out of a hold", CHARACTER),
    playing(
        moves.SetOrders,
        "orders",
        "Leave standing orders, so that attacks on you need not wait",
        Option("defense", "What to answer with", choices=("ask", "best", "block", "dodge", "parry", "take")),
        Option("abort", "How to pay when a defense would take your action", choices=("roll", "spend", "never")),
        Option("when", "Always, or only once time has run out", choices=("always", "timeout")),
        Option("keep_willpower", "Roll instead of spending when down to this many points", int),
        Option("character", "Whose orders; a GM can say foes", complete=completion.controlled_or_sides),
    ),
    playing(
        moves.Away,
        "away",
        "Let the fight go on without waiting for you",
        CHARACTER,
        Option("back", "You have returned", bool),
    ),
)
