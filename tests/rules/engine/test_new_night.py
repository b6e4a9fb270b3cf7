import pytest

import rules
from rules import NoEffect, Refusal, Vitals, moves
from rules.engine import between_fights
from rules.engine.between_fights import NEW_NIGHT, SEAT, has_new_night
from rules.engine.rehearsal import NO_DICE
from rules.model.events import Remark
from rules.model.standalone import Party

VAMPIRE = "Creature: vampire; Willpower 3/5"
SPACER = "Brawn 3; Plot points 0/2"
OWN_LINES = {
    "v20": f"{VAMPIRE}; Powers: New Night (gains 2 Willpower)",
    "zerospace": f"{SPACER}; Powers: new night (gains 2 plot points)",
}


def alone(stats, system="v20"):
    reading = rules.game_for(system).read_sheet(stats)
    return between_fights.alone(system, Party("Mira", reading.sheet, reading.vitals), {})


def play(state, move=None):
    outcome, vitals = between_fights.play(state, move or moves.Use(power=NEW_NIGHT), NO_DICE)
    (event,) = outcome.events
    news = [each.text for each in event.steps if isinstance(each, Remark) and not each.is_working]
    return rules.spell_out(state, event.headline), news, between_fights.in_full(state.system, state[SEAT].sheet, vitals)


def in_a_fight(stats, system="v20"):
    return rules.apply(rules.start(system, gm=1), moves.Add(name="Mira", stats=stats), NO_DICE, by=1).state


@pytest.mark.parametrize(
    ("stats", "willpower", "blood", "health"),
    [
        ("Willpower 3/5; Wounds: 1 lethal", 4, None, "X"),
        ("Willpower 5; Creature: mage", 5, None, ""),
        ("Willpower 3/5; Creature: ghoul", 4, 1, ""),
        (VAMPIRE, 4, 9, ""),
        (f"{VAMPIRE}; Powers: New night", 4, 9, ""),
        (f"{VAMPIRE}; Wounds: 7 lethal", 4, 9, "XXXXXXX"),
        (f"{VAMPIRE}; Wounds: 7 lethal, torpor", 4, 9, "XXXXXXX"),
        ("Willpower 5; Creature: werewolf", 5, None, ""),
        ("Willpower 3/5; Creature: werewolf; Wounds: 1 aggravated, 1 bashing", 4, None, "/"),
        (f"{OWN_LINES['v20']}; Wounds: 7 lethal, torpor", 5, 10, "XXXXXXX"),
    ],
)
def test_a_new_night_goes_by_the_creature_and_says_no_more_than_it_must(stats, willpower, blood, health):
    state = alone(stats)
    headline, news, after = play(state)
    assert has_new_night(state)
    assert (headline, news) == ("Mira begins a new night", [])
    assert (after.points, after.named_points.get("blood"), after.health) == (willpower, blood, health)
    assert bool(after.conditions) == ("torpor" in stats)


def test_the_staked_lose_their_blood_though_they_could_spend_none():
    state = between_fights.alone("v20", Party("Mira", alone(VAMPIRE)[SEAT].sheet, Vitals(conditions=("staked",))), {})
    assert state[SEAT].has("staked")
    assert play(state)[2].named_points == {"blood": 9}


def test_a_vampire_with_no_blood_still_wakes_and_the_table_is_told():
    _, news, after = play(alone(f"{VAMPIRE}; Blood Pool 0/10"))
    assert after.points == 4
    assert [each.endswith("has no Blood left to lose.") for each in news] == [True]


def test_zerospace_has_a_new_night_only_by_a_line_of_the_sheets():
    assert not has_new_night(alone(SPACER, "zerospace"))
    state = alone(f"{OWN_LINES['zerospace']}; Health: incapacitated", "zerospace")
    headline, news, after = play(state)
    assert has_new_night(state)
    assert (headline, news, after.points) == ("Mira begins a new night", [], 2)


@pytest.mark.parametrize(("system", "stats"), [("v20", VAMPIRE), *OWN_LINES.items()])
def test_a_fight_neither_offers_nor_allows_it(system, stats):
    state, game = in_a_fight(stats, system), rules.game_for(system)
    offered = [
        *game.powers(state, state[1]),
        *(each.power.name for each in game.checks(state)),
        *(each.label for flag in (True, False) for each in game.power_actions(state, state[1], defending=flag)),
    ]
    assert "new night" not in map(str.lower, offered)
    with pytest.raises(Refusal, match="only for between fights"):
        rules.apply(state, moves.Use(power="new night", character="Mira"), NO_DICE, by=1)


def test_it_is_listed_neither_among_a_fights_choices_nor_on_every_sheet():
    with pytest.raises(Refusal, match="They can use") as refused:
        rules.apply(in_a_fight(VAMPIRE), moves.Use(power="Flight", character="Mira"), NO_DICE, by=1)
    assert NEW_NIGHT not in f"{refused.value} {between_fights.profile(alone(VAMPIRE)).overview}"


@pytest.mark.parametrize(
    ("system", "stats", "move", "kind"),
    [
        ("v20", VAMPIRE, moves.Gain(points="blood"), NoEffect),
        ("v20", f"{VAMPIRE}; Wounds: 7 aggravated, dead", moves.Use(power=NEW_NIGHT), NoEffect),
        ("zerospace", f"{OWN_LINES['zerospace']}; Health: dead", moves.Use(power=NEW_NIGHT), NoEffect),
        ("v20", VAMPIRE, moves.Gain(points="rage"), Refusal),
        ("v20", VAMPIRE, moves.Spend(points="blood", amount=11), Refusal),
        ("v20", f"{VAMPIRE}; Wounds: 7 lethal, torpor", moves.Use(power="Heal"), Refusal),
    ],
)
def test_only_a_move_with_nothing_to_do_has_no_effect(system, stats, move, kind):
    with pytest.raises(Refusal) as refused:
        play(alone(stats, system), move)
    assert type(refused.value) is kind


@pytest.mark.parametrize(
    ("system", "stats", "move", "news"),
    [
        ("v20", VAMPIRE, moves.Spend(points="blood"), []),
        ("v20", VAMPIRE, moves.Heal(), []),
        ("zerospace", SPACER, moves.Heal(), []),
        ("m20", "Arete 2; Paradox 9", moves.Gain(points="paradox"), ["At 10 or more, the GM may run a backlash."]),
    ],
)
def test_between_fights_a_new_total_is_working_and_a_warning_is_not(system, stats, move, news):
    assert play(alone(stats, system), move)[1] == news
