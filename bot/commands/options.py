"""The options that several commands share."""

from dataclasses import replace

from bot.commands import completion
from bot.commands.spec import Option

CHARACTER = Option("character", "Who this is for, if I cannot tell", complete=completion.controlled)
ACTING = replace(CHARACTER, complete=completion.acting)
"""For the commands that also work with no encounter, where it names a saved character."""
NOTE = Option("note", "What it looks like: shown with the move, and kept for the recap")
PLOT_POINT = Option("plot_point", "Spend a plot point for +3", bool)
ROLLED = Option("rolled", "The faces of real dice, such as 8 6 1 3")
INITIATIVE = Option("initiative", "A fixed initiative, which is never rolled", int)

ROLLING = (
    Option("bonus", "Add to the roll, or with a minus take from it", int),
    Option("difficulty", "8 sets the difficulty; +2 changes it"),
    Option("willpower", "Spend a Willpower point for one sure success", bool),
    Option("specialty", "A specialty applies, so 10s do more", bool),
    Option("split", "The dice that this part of a split action takes", int),
    PLOT_POINT,
    Option("pool", "Roll this instead of the usual traits: 7, or dex+athletics"),
    ROLLED,
    NOTE,
)

DEFENDING = (
    Option("against", "The attacker that this is for", complete=completion.everyone),
    ACTING,
    Option(
        "abort", "Give up your action by a Willpower roll (the default), or spend a point", choices=("roll", "spend")
    ),
    Option("keep_action", "Abort into a multiple action: defend and still act, with fewer dice", bool),
    Option("desperate", "Defend all round, with a die fewer each time", bool),
    Option("incoming", "With no encounter: the attack's successes, or its total", int),
    *ROLLING,
)
