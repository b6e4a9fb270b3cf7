"""The chance of being taken out: that it is right, that it tells no secret, and that the star heeds it."""

import random
from itertools import product
from statistics import mean

import pytest

import rules
from rules import moves
from rules.engine.auto import auto
from rules.engine.defenses import defenses
from tests.rules.driver import GM, LoadedDice, Table, play

ZEROSPACE = ("zerospace", "rough-magic")
DODGE = moves.Defend(maneuver="dodge")
ROT = "Rot (roll Dex+Melee, hand-to-hand, deals 1 lethal per success, deals 3 bashing at 2 successes)"


def odds(table, move=None):
    return rules.game_for(table.state.system).odds(table.state, table.state.attacks[0], move)


def starred(table, name):
    [advised] = [(each.key, each.reason) for each in table.menu(name, "defense").actions if each.is_advised]
    return advised


def shot(foe="Accuracy 3; Weapons: gun (ranged 5)", options="", wounds=2, faces="5 5"):
    """A ZeroSpace foe's hit on Vex, waiting for its answer."""
    table = Table(f"foe Brute [{foe}], Vex", "zerospace")
    table.apply(moves.Damage(character="Vex", amount=wounds))
    table.apply(table.move(f"/attack target:Vex weapon:gun {options}"), dice=LoadedDice(map(int, faces.split())))
    return table


@pytest.mark.parametrize(
    ("cast", "attack", "move"),
    [
        ("Thug, Mira", "/attack target:Mira weapon:knife bonus:3", DODGE),
        (
            "Thug [Str 5; Weapons: stake], Mira [Creature: vampire]",
            "/attack target:Mira weapon:stake aim:heart bonus:5",
            None,
        ),
        ("Thug [Str 5], Mira [Str 4; Weapons: sword]", "/attack target:Mira weapon:disarm bonus:3", None),
        ("Thug, Mira [Armor 1]", f'/use power:"{ROT}" target:Mira bonus:2', None),
    ],
    ids=["behind an abort", "a stake", "a disarm", "two kinds of wound"],
)
def test_storyteller_odds_are_what_happens_in_play(cast, attack, move):
    wounds = 1 if "stake" in attack else 4
    table = play(cast, f"Mira /damage amount:{wounds}\nThug {attack}", "v20")
    game, dice, seat = rules.game_for("v20"), random.Random(1), table["Mira"].seat
    ends = (rules.apply(table.state, move or moves.Take(), dice, by=GM).state[seat] for _ in range(1000))
    fell = mean(game.fallen(each) is not None for each in ends)
    assert fell > 0.05
    assert odds(table, move).fall == pytest.approx(fell, abs=0.04)


@pytest.mark.parametrize("wounds", [1, 2])
@pytest.mark.parametrize("move", [moves.Take(), moves.Take(plot_point=True), DODGE])
def test_zerospace_chance_of_falling_is_the_share_of_resistance_rolls_that_fell(wounds, move):
    table, game = shot(options="damage:4", wounds=wounds, faces="6 6"), rules.game_for("zerospace")
    rolls = product(range(1, 7), repeat=2)
    ends = (rules.apply(table.state, move, LoadedDice(each), by=GM).state[table["Vex"].seat] for each in rolls)
    fell = mean(game.fallen(each) is not None for each in ends)
    answers = table.menu("Vex", toggles=("p",) if move.plot_point else ()).actions
    assert answers[0 if move is DODGE else -1].about.endswith(f"out {fell:.0%}")


def test_a_small_chance_of_falling_is_left_out():
    table = play("Thug, Mira", "Mira /damage amount:3\nThug /attack target:Mira weapon:knife")
    assert 0 < odds(table, DODGE).fall < 0.05 <= odds(table).fall
    assert ["out" in each.about for each in table.menu("Mira").actions] == [False, False, True]


@pytest.mark.parametrize("options", ["", "damage:+2", "damage:aggravated", "aim:head"])
@pytest.mark.parametrize(
    ("weapon", "secrets"),
    [
        ("knife", "Str 7, Potence 3; Creature: vampire; Weapons: knife"),
        ("knife", "Weapons: knife (melee 3 per success lethal)"),
        ("light pistol", "Weapons: light pistol (ranged 9 lethal)"),
    ],
)
def test_storyteller_foes_that_differ_only_in_secrets_give_the_same_prompt(weapon, secrets, options):
    script = f'Mira /damage amount:3\nGM /attack target:Mira weapon:"{weapon}" {options}'
    plain, strong = (play(f"foe Thug [{each}], Mira", script, "v20") for each in ("", secrets))
    assert plain.menu("Mira") == strong.menu("Mira")
    assert "Estimates" in plain.menu("Mira").notes[-1]

    plain, strong = (each.play("set hide_foes off").menu("Mira") for each in (plain, strong))
    assert plain != strong
    assert "Estimates" not in plain.notes[-1]


@pytest.mark.parametrize("options", ["", "damage:+2"])
def test_zerospace_foes_that_differ_only_in_secrets_give_the_same_prompt(options):
    plain = shot("Accuracy 6; Weapons: gun (ranged 1)", options, faces="3 4")
    strong = shot("Accuracy 3; Weapons: gun (ranged 9)", f"{options} plot_point:true", faces="3 4")
    assert plain.menu("Vex") == strong.menu("Vex")
    assert plain.play("set hide_foes off").menu("Vex") != strong.play("set hide_foes off").menu("Vex")


@pytest.mark.parametrize("weapon", ["melee 11 lethal", "melee 3 per success lethal"])
def test_an_estimate_comes_true_once_the_weapon_has_hit(weapon):
    table = play(
        f"foe Thug [Weapons: maul ({weapon})], Mira, Vera", "GM /plan actions:2\nGM /attack target:Vera", "v20"
    )
    guessed = odds(table).harm
    table.apply(moves.Take(), "Vera", LoadedDice([9] * 40))
    known = odds(table.play("GM /attack target:Mira"))
    assert known.harm > 1.3 * guessed
    assert known.harm == pytest.approx(odds(table.play("set hide_foes off")).harm)


def test_the_star_does_not_take_a_hit_that_may_fell_when_a_dodge_would_turn_it():
    table = shot(wounds=2)
    assert (odds(table, DODGE).hit, odds(table).fall > 0.25) == (0, True)
    assert starred(table, "Vex") == ("dodge", "helps you stay in the fight")


def test_damage_that_is_given_for_one_attack_does_not_change_the_guess_at_the_next():
    usual = "GM /attack character:Thug target:Ox weapon:axe"
    table = play("foe Thug, Ox", f'GM /plan character:Thug extra:1\n{usual} damage:"1 bashing"')
    table.apply(moves.Take(), "Ox", LoadedDice([9, *[2] * 20]))
    assert odds(table.play(usual)) == odds(play("foe Thug, Ox", usual))

    table = shot(options="damage:0", wounds=1)
    table.apply(moves.Take(), "Vex", LoadedDice([6, 6]))
    table.apply(moves.Pass(), "Vex")
    table.apply(table.move("/attack character:Brute target:Vex weapon:gun"), dice=LoadedDice([5, 5]))
    assert odds(table) == odds(shot(wounds=1))


def test_the_star_does_not_save_the_attack_of_someone_who_is_about_to_fall():
    table = play("Thug, Mira", "Mira /damage amount:5\nGM /attack target:Mira weapon:axe bonus:4")
    assert odds(table).fall < 2 * odds(table, moves.Defend(maneuver="parry")).fall < 2 * odds(table).fall
    assert starred(table, "Mira")[0] == "parry"


def test_a_risk_that_is_shown_as_one_in_four_counts_as_that():
    table = play("Thug, Mira", "Mira /damage amount:3\nGM /attack target:Mira weapon:axe")
    assert odds(table).fall < 0.25
    assert table.menu("Mira", "defense").actions[-1].about.endswith("out 25%")
    assert starred(table, "Mira")[0] == "parry"


def test_the_star_does_not_credit_a_defense_with_what_a_plot_point_does():
    table = shot(options="damage:2 bonus:1", wounds=1)
    dodge, take = table.menu("Vex", toggles=("p",)).actions
    assert odds(table).fall > 0.25
    assert dodge.about == take.about
    assert (take.is_advised, take.reason) == (True, "no defense would help")


@pytest.mark.parametrize(
    ("foe", "hero", "wounds"),
    [("Duelist", "Duelist", 3), ("Werewolf", "Vampire", 1)],
    ids=["guessed too high", "guessed too low"],
)
def test_the_star_allows_for_a_wrong_guess_at_a_hidden_foes_damage(foe, hero, wounds):
    table = Table("", "v20", begin=False)
    table.apply(moves.Add(name="Foe", template=foe, initiative=20))
    table.apply(moves.Add(name="Hero", template=hero, player=table.user("Hero"), initiative=1))
    table.play(f"GM /begin\nHero /damage amount:{wounds}\nGM /attack target:Hero")
    [star] = [each.move for each in table.menu("Hero", "defense").actions if each.is_advised]
    assert isinstance(star, moves.Defend)
    table.play("set hide_foes off")
    assert odds(table).fall >= max(0.25, 2 * odds(table, star).fall)


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("GM /attack target:Mira weapon:knife", ("take", "keeps your attack")),
        ("Mira /plan defenses:1\nGM /attack target:Mira weapon:knife", ("parry", "costs you no attack")),
        ("Mira /damage amount:3\nGM /attack target:Mira weapon:axe", ("parry", "helps you stay in the fight")),
    ],
)
def test_the_star_gives_its_reason(script, advice):
    assert starred(play("foe Thug, Mira", script), "Mira") == advice


@pytest.mark.parametrize("system", ["mage-revised", "w20", *ZEROSPACE])
def test_neither_the_star_nor_auto_accepts_a_grave_risk_that_a_defense_would_halve(system):
    game, dice, grave = rules.game_for(system), random.Random(0), 0
    stock = [each.name for each in game.stock_characters(system)]
    for _ in range(40):
        state = rules.start(system, gm=GM, settings={"hide_foes": dice.choice(["on", "off"])})
        for move in (
            moves.Add(name="Foe", template=dice.choice(stock), initiative=20),
            moves.Add(name="Hero", template=dice.choice(stock), player=GM + 1, initiative=1),
            moves.Begin(),
            moves.Damage(character="Hero", amount=dice.randint(1, 2 if system in ZEROSPACE else 4)),
            moves.Attack(target="Hero", damage=f"+{dice.randint(0, 4)}"),
        ):
            state = rules.apply(state, move, dice, by=GM).state
        for prompt in (each for each in state.prompts if each.kind == "defense"):
            attack = state.attack(prompt.attack)
            offers = [each for each in defenses(game, state, attack) if isinstance(each, rules.Offer)]
            [star] = [each.move for each in rules.menu(state, prompt).actions if each.is_advised]
            by_auto = auto(game, state, attack, offers)
            bar = max(0.25, 2 * min(game.odds(state, attack, each.move).fall for each in offers))
            for answer in (star if isinstance(star, moves.Defend) else None, by_auto and by_auto.move):
                assert game.odds(state, attack, answer).fall < bar
            grave += game.odds(state, attack, None).fall >= bar
    assert grave
