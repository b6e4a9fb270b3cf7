"""Attacks and defenses outside any fight. Every die is scripted, so one too many or too few fails a test."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from bot.store import codec
from rules import Refusal, Remark, moves
from rules.engine import standalone
from rules.model.characters import Vitals
from rules.model.standalone import NO_DEFENSE, Party

MAGE, ZERO = "mage-revised", "zerospace"
ANN, BOB = Party("Ann"), Party("Bob")
STOCK = {each: rules.game_for(each).stock_characters(each) for each in (MAGE, ZERO)}


class Faces:
    def __init__(self, faces):
        self.left = list(faces)

    def randint(self, a, b):
        return self.left.pop(0)


def played(play, *args, faces):
    outcome = play(*args, dice := Faces(faces))
    assert not dice.left
    return outcome


def attack(system=MAGE, faces=(), by=ANN, settings=None, **options):
    return played(standalone.attack, system, settings or {}, by, moves.Attack(target="Bob", **options), faces=faces)


def answer(made, maneuver, faces=(), by=BOB, **options):
    return played(standalone.answer, made.state, by, moves.Defend(maneuver=maneuver, **options), faces=faces)


def defend(system, maneuver, faces=(), incoming=None, by=BOB, settings=None, **options):
    move = moves.Defend(maneuver=maneuver, **options)
    return played(standalone.defend, system, settings or {}, by, move, incoming, faces=faces)


def told(outcome):
    (event,) = outcome.events
    remarks = (step.text for step in event.steps if isinstance(step, Remark))
    return rules.spell_out(outcome.state, "\n".join([event.headline, *remarks]))


def open_to(made):
    return [each.maneuver for each in standalone.choices(made.state) if each.is_open]


def saved(system, stats, health=""):
    return Party("Mira", rules.game_for(system).read_sheet(stats).sheet, Vitals(health=health))


@pytest.mark.parametrize(
    ("incoming", "headline"),
    [
        (None, "Bob's dodge: 2 successes"),
        (0, "The enemy misses Bob"),
        (2, "Bob dodges the enemy's attack"),
        (3, "The enemy hits Bob: 1 success through"),
    ],
)
def test_a_defense_takes_its_successes_from_what_is_incoming(incoming, headline):
    assert told(defend(MAGE, "dodge", [9, 8, 7, 1], incoming, pool="4")).splitlines()[0] == headline


def test_a_sheet_brings_its_wounds_under_the_channels_house_rules():
    mira = saved(MAGE, "Dex 3, Dodge 1, Athletics 4", health="XX")
    (roll,) = rules.rolls_in(defend(MAGE, "dodge", [5] * 6, by=mira, settings={"dodge_ability": "athletics"}).events)
    assert roll.sums[0].written == "Dex 3 + Athletics 4 − 1 for wounds"


def test_willpower_needs_no_sheet_and_changes_none():
    text = told(defend(MAGE, "block", [1, 1], pool="2", willpower=True))
    assert text.startswith("Bob's block: 1 success\n")
    assert "mark it off yourself" in text


@pytest.mark.parametrize(
    ("options", "maneuvers"),
    [
        ({}, ["block", "dodge", "parry"]),
        ({"weapon": "katana"}, ["block", "dodge", "parry"]),
        ({"weapon": "rifle"}, ["dodge"]),
        ({"range": "long"}, ["dodge"]),
        ({"unseen": True}, ["dodge"]),
    ],
)
def test_a_storyteller_attack_waits_unrolled_for_what_can_meet_it(options, maneuvers):
    assert open_to(attack(pool="3", **options)) == maneuvers


def test_a_direct_attack_is_settled_at_once():
    made = attack(faces=[9, 9], pool="2", kind="direct", damage="2 per success lethal")
    assert not made.state.attacks
    assert "hits Bob with direct attack: 4 lethal before soak" in told(made)


def test_only_a_sheet_can_show_that_a_blade_cannot_be_blocked():
    made = attack(pool="1", weapon="sword")
    assert "Bob blocks" in told(answer(made, "block", [9, 9], pool="1"))
    with pytest.raises(Refusal, match="armor, magic or special training"):
        answer(made, "block", by=saved(MAGE, "Dex 3, Brawl 2"))


@pytest.mark.parametrize(
    ("options", "next_roll"),
    [({}, "the weapon's damage, with 1 more die"), ({"weapon": "sword"}, "damage (Str+2 lethal), with 1 more die")],
)
def test_damage_that_needs_a_missing_sheet_is_left_to_the_table(options, next_roll):
    assert f"Next: roll {next_roll}" in told(answer(attack(pool="2", **options), NO_DEFENSE, [9, 9]))


def test_known_damage_is_rolled_and_soak_is_not():
    made, vampire = attack(pool="2", weapon="light pistol"), saved(MAGE, "Sta 3; Creature: vampire")
    text = told(answer(made, NO_DEFENSE, [9, 9, 8, 8, 8, 2, 2], by=vampire))
    assert "3 bashing before soak" in text
    assert "Mira soaks with 3 dice, and marks half of the rest" in text


@pytest.mark.parametrize(
    ("weapon", "parry", "remark"),
    [
        ("punch", {"weapon": "sword"}, "Next: Bob may counter with sword: roll an attack with it, and add 1 success."),
        ("punch", {}, "If a lethal weapon parried a Brawl attack"),
        ("punch", {"weapon": "club"}, "Attack 1 − defense 2"),
        ("punch", {"weapon": "sword", "riposte": False}, "Attack 1 − defense 2"),
        ("knife", {"weapon": "sword"}, "Attack 1 − defense 2"),
    ],
)
def test_a_parry_says_whether_it_earns_a_counter(weapon, parry, remark):
    text = told(answer(attack(pool="1", weapon=weapon), "parry", [9, 9, 9], pool="2", **parry))
    assert text.splitlines()[-1].startswith(remark)


@pytest.mark.parametrize(
    ("system", "options", "reason"),
    [
        (MAGE, {}, "Add a pool"),
        (MAGE, {"pool": "dex+dodge"}, "no character"),
        (MAGE, {"pool": "3", "abort": "spend", "desperate": True}, "no use for abort or desperate"),
        (MAGE, {"pool": "3", "incoming": -1}, "limit for incoming"),
        (MAGE, {"pool": "3", "rolled": "1 2 3"}, "Typed dice are off"),
        (MAGE, {"pool": "3", "bonus": -3}, "Bob has no dice"),
        (ZERO, {"pool": "3", "willpower": True}, "no use for willpower"),
        (ZERO, {"pool": "3", "plot_point": True}, "resistance roll yourself"),
    ],
)
def test_a_defense_is_refused_before_any_die(system, options, reason):
    with pytest.raises(Refusal, match=reason):
        defend(system, "dodge", **options)


def test_the_fallen_cannot_attack():
    with pytest.raises(Refusal, match="Mira is exhausted"):
        attack(ZERO, by=saved(ZERO, "Brawn 3", health="exhausted"))


@pytest.mark.parametrize(
    ("incoming", "said"),
    [
        (None, "it takes 14 to hit"),
        (11, "no action is spent"),
        (13, "Bob dodges the enemy's attack"),
        (14, "Resist with 2d6 + Brawn + armor against 8 + the damage rating."),
        (17, "the damage rating + 2 for hitting by 3 or more."),
    ],
)
def test_a_zerospace_defense_raises_the_target_number(incoming, said):
    assert said in told(defend(ZERO, "dodge", incoming=incoming, pool="4"))


def test_a_zerospace_sheet_gives_the_attribute_and_expertise():
    mira = saved(ZERO, "Agility 5, Prowess 2; Expertise: dodging")
    assert "it takes 18 to hit" in told(defend(ZERO, "dodge", by=mira))
    assert "it takes 12 to hit" in told(defend(ZERO, "parry", by=mira))


@pytest.mark.parametrize(
    ("options", "maneuvers"),
    [
        ({}, ["block", "dodge", "parry"]),
        ({"kind": "ranged"}, ["dodge"]),
        ({"weapon": "punch"}, ["block", "parry"]),
        ({"weapon": "Torment"}, ["block", "parry"]),
        ({"weapon": "grab"}, []),
        ({"unseen": True}, []),
    ],
)
def test_a_zerospace_attack_is_rolled_first(options, maneuvers):
    assert open_to(attack(ZERO, [4, 5], pool="4", **options)) == maneuvers


@pytest.mark.parametrize(("faces", "options"), [([1, 2], {}), ([4, 5], {"difficulty": "14"})])
def test_a_zerospace_attack_that_would_miss_anyone_asks_nothing(faces, options):
    made = attack(ZERO, faces, pool="4", **options)
    assert not made.state.attacks
    assert "misses Bob" in told(made)


def test_taking_a_zerospace_attack_still_needs_the_defenders_attribute():
    made = attack(ZERO, [4, 5], pool="4", kind="mental", damage="3")
    assert [each.label for each in standalone.questions(made.state, NO_DEFENSE)] == ["Your Willpower"]
    assert "misses Bob" in told(answer(made, NO_DEFENSE, pool="6"))
    assert "2d6 + Willpower against 8 + 3 damage rating." in told(answer(made, NO_DEFENSE, pool="5"))


def test_two_zerospace_sheets_give_the_resistance_roll_in_full():
    made = attack(ZERO, [4, 4], by=saved(ZERO, "Accuracy 4; Weapons: blaster (ranged 4)"))
    target = saved(ZERO, "Brawn 3, Agility 3, Armor 2")
    assert "Resist with 2d6 +5 against 12." in told(answer(made, NO_DEFENSE, by=target))


def _options(**values):
    return st.fixed_dictionaries({}, optional={name: st.sampled_from(each) for name, each in values.items()})


ROLLING = {
    "pool": ["3", "100", "0", "dex+melee", "agility", "?"],
    "bonus": [-5, 2],
    "difficulty": ["+2", "9", "14"],
}
WEAPONS = ["sword", "burst", "hold", "Torment", "grab", "katana", "b", " "]
ATTACKS = _options(
    **ROLLING, weapon=WEAPONS, kind=["ranged", "direct", "mental"], damage=["+2", "4", "3 fire", "none"], unseen=[True]
)


@given(st.sampled_from([MAGE, ZERO]), ATTACKS, _options(**ROLLING, weapon=WEAPONS, power=WEAPONS), st.data())
def test_any_exchange_is_refused_or_stored_and_settled(system, attacking, defending, data):
    parties = st.sampled_from([ANN, *(saved(system, each.stats) for each in STOCK[system])])
    maneuver, dice = data.draw(st.sampled_from(["block", "dodge", "parry", NO_DEFENSE])), random.Random(1)
    move = moves.Defend(maneuver=maneuver, **defending)
    with suppress(Refusal):
        assert told(standalone.defend(system, {}, data.draw(parties), move, 3, dice))
    with suppress(Refusal):
        made = standalone.attack(system, {}, data.draw(parties), moves.Attack(target="Bob", **attacking), dice)
        if made.state.attacks:
            assert codec.load_state(system, codec.dump_state(made.state)) == made.state
            made = standalone.answer(made.state, data.draw(parties), move, dice)
        assert made.events[-1].kind in ("hit", "miss")


def test_a_vampire_with_no_soak_dice_is_told_to_mark_what_a_fight_would():
    vampire = Party("Bob", rules.game_for(MAGE).read_sheet("Sta 0; Creature: vampire").sheet)
    made = attack(pool="1", damage="11 per success bashing")
    assert "has no dice to soak it, and marks 5." in told(answer(made, NO_DEFENSE, faces=[8], by=vampire))
