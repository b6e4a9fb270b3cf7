"""Powers and spells as sheets list them."""

from dataclasses import replace

import pytest

import rules
from rules import limits
from rules.errors import Refusal
from rules.games.storyteller.sheet.library import LIBRARY
from rules.games.storyteller.sheet.power_words import Words
from rules.games.storyteller.sheet.stats import read_sheet, write_sheet
from rules.games.storyteller.sheet.traits import VOCABULARY
from rules.model.powers import Power
from rules.sheets.powers.reading import read_power
from rules.sheets.powers.writing import write_power

V20, ZEROSPACE = rules.game_for("v20"), rules.game_for("zerospace")
HEX = "Hex (1 Willpower, roll Wits+Occult, on a foe, Dice -1 per success)"
MAGE = "Creature: mage; Arete 3, Forces 2, Life 3, Time 1"
NAMES = [f"{one} {other}" for one in ("Red", "Iron", "Cold", "Wild", "Pale", "Grim", "Dark") for other in "ABCDEFGHI"]


@pytest.fixture(params=["lines", "one line"])
def read(request):
    def read(text):
        whole = f"Dex 3\n{text}\nWillpower 5"
        reading = read_sheet(whole if request.param == "lines" else whole.replace("\n", " "))
        assert (reading.sheet.rating("dexterity"), reading.sheet.rating("willpower")) == (3, 5)
        assert read_sheet(write_sheet(reading.sheet)).sheet == reading.sheet
        return reading

    return read


def names(reading):
    return [each.name for each in reading.sheet.powers]


def doubts(reading):
    return " ".join(map(str, reading.doubts))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{label}: Razor Claws, Sense Wyrm, Luna's Armor" for label in ("Powers", "Charms", "Rituals", "Fetishes")),
        *(f"{label}: razor claws; Sense Wyrm; Lunas Armour" for label in ("Gifts", "Dones", "Dons", "Poderes")),
        "Gifts: Razor Claws (1), Sense Wyrm (Level 1), Luna’s Armor [Rank Two]",
        "Gifts: Razor Claws 1, Sense Wyrm 1, Luna's Armor 2",
        "Gifts: Razor Claws ●, Sense Wyrm ●, Luna's Armor ●●",
        "Gifts: (1) Razor Claws, Sense Wyrm; (2) Luna's Armor",
        "Rituals: (1) Razor Claws, Sense Wyrm, and Luna's Armor.",
        "Gifts:\nLevel One: Razor Claws, Sense Wyrm\nLevel Two: Luna's Armor",
        "Gifts:\nRazor Claws\nSense Wyrm\nLuna's Armor",
        "Gifts:\n- Razor Claws\n- Sense Wyrm\n- Luna's Armor",
        "## Gifts\n• Razor Claws\n• Sense Wyrm\n• Luna's Armor",
        "Gifts:\n1. Razor Claws\n2. Sense Wyrm\n3. Luna's Armor",
        "Gifts: Ahroun: Razor Claws, Sense Wyrm\nTribal Gifts: Luna's Armor, Razor Claws",
    ],
)
def test_names_are_found_however_they_are_listed(read, text):
    reading = read(text)
    assert reading.sheet.powers == tuple(Power(name=each) for each in ("Razor Claws", "Sense Wyrm", "Luna's Armor"))
    assert (reading.doubts, reading.left_out) == ((), ())


@pytest.mark.parametrize("between", [", ", "\n- "])
@pytest.mark.parametrize(
    "line",
    [
        "Combat Healing",
        "Spirit of the Fray",
        "Pack Tactics",
        "Fatal Flaw",
        "Inner Strength",
        "Armor of Kings (1 Willpower, Soak +2)",
        "Armor (1 Willpower, Armor +2)",
        "Health Surge (heals 1)",
        "Quick (always, Initiative +10)",
        "Bite (1 Willpower, on a foe, deals 2 lethal)",
        "Sharp Claws (free, claw damage +2)",
        "Tongue (gives tongue (brawl Str aggravated))",
    ],
)
def test_a_power_is_nothing_else(read, line, between):
    reading = read(f"Powers:{between.lstrip(',')}Resist Pain{between}{line}\nWeapons: knife")
    plain = read("Weapons: knife").sheet
    assert reading.sheet.powers == (Power(name="Resist Pain"), read_power(line, Words(plain)))
    assert (reading.sheet.traits, reading.sheet.weapons, reading.sheet.armor) == (plain.traits, plain.weapons, 0)
    assert (reading.sheet.initiative, reading.left_out) == (0, ())


def test_a_rank_after_a_name_that_ends_in_a_trait_is_no_rating(read):
    reading = read("Gifts: Sense Wyrm 1, Command Spirit 2, Inner Strength 1\nRank: 2\nRage 4")
    assert names(reading) == ["Sense Wyrm", "Command Spirit", "Inner Strength"]
    assert [reading.sheet.rating(each) for each in ("spirit", "strength", "rank", "rage")] == [0, 2, 2, 4]


def test_a_label_with_a_number_is_a_rating(read):
    sheet = read("Knowledges: Rituals 3\nRites: 2\nHit Points: 7").sheet
    assert ([sheet.rating(each) for each in ("rituals", "rites", "hit points")], sheet.powers) == ([3, 2, 7], ())


def test_a_list_goes_on_past_ratings():
    reading = read_sheet("Powers: Potence 2, Fortitude 1, Flight")
    assert (names(reading), reading.sheet.rating("potence"), reading.sheet.rating("fortitude")) == (["Flight"], 2, 1)


@pytest.mark.parametrize(
    "note",
    [
        "**bold**, _low_; `code`: [link](https://a.b/c_(d)) | #1 &amp; <b>",
        "one ) too many",
        "one ( too many",
        "Str 5; Weapons: axe (melee Str+3 lethal), Initiative +2, 10th generation",
        "— it’s ½ … \\ §0",
    ],
)
def test_a_note_survives_whatever_it_holds(read, note):
    reading = read(f'Powers: Hex (1 Willpower, "{note}"), Flight')
    assert [each.note for each in reading.sheet.powers] == [note, ""]
    assert (reading.sheet.weapons, reading.doubts) == ((), ())


def test_an_unread_clause_is_a_note_with_a_doubt(read):
    reading = read('Powers: Hex (1 Willpower, on the foe, loud ("very"))')
    assert reading.sheet.powers[0].note == "on the foe, loud ('very')"
    assert "“on the foe” was not used in Hex. The nearest form is “on a foe”" in doubts(reading)


def test_a_near_miss_is_kept_and_asked_about(read):
    reading = read("Gifts: Razer Claws")
    assert (names(reading), reading.doubts[0].remedy) == (["Razer Claws"], "Did you mean Razor Claws?")


@pytest.mark.parametrize(
    "entry",
    [
        "Razor Claws (Ahroun)",
        "Razor Claws (adds 2 dice of damage to his claws)",
        "Razor Claws: He hones them on a stone, adding 2 dice of damage.",
        "Razor Claws - sharper claws, for a scene",
        f"Razor Claws (Level 1) ({'he hones them and ' * 30}howls)",
    ],
)
def test_a_described_name_is_still_the_librarys(read, entry):
    reading = read(f"Gifts:\n{entry}")
    [power] = reading.sheet.powers
    assert LIBRARY.standing_for(power) is LIBRARY.named("Razor Claws")
    assert (reading.sheet.weapons, reading.doubts) == ((), ())


def test_a_faulty_line_that_replaces_the_librarys_says_so(read):
    assert "The bare name, with no brackets, brings" in doubts(read("Gifts: Razor Claws (1 Rage, action, sharp)"))
    assert "replaces the library's" in doubts(read("Gifts: Razor Claws (1 Rage, action)"))
    assert not read("Gifts: Razor Claws (2 Rage, claw damage +3)").doubts


def test_sentences_are_no_powers(read):
    reading = read("Powers: The beast can fly, breathe water, and regenerate. It has Potence 2.")
    assert (reading.sheet.powers, reading.doubts) == ((), ())
    assert reading.left_out == ("Powers: The beast can fly, breathe water, and regenerate",)


def test_many_descriptions_make_one_doubt(read):
    reading = read("Gifts: " + ", ".join(f"{each} (sees far, hears all, and is very wise)" for each in NAMES[:12]))
    assert (names(reading), len(reading.doubts)) == (NAMES[:12], 1)


def test_an_attack_stays_a_weapon(read):
    reading = read("Powers: Claws (Str+2 agg), Flight, Bite, difficulty 5, Str+1 lethal")
    assert (names(reading), [each.name for each in reading.sheet.weapons]) == (["Flight"], ["Claws", "Bite"])


def test_a_line_may_name_what_comes_after_it(read):
    line = "Hex (2 Essence, roll Lore, flail damage +1)"
    reading = read(f"Powers: {line}\nPoints: Essence 9/9; Lore 3\nWeapons: flail (melee Str+2 lethal)")
    assert (write_power(reading.sheet.powers[0], Words(reading.sheet)), reading.doubts) == (line, ())


@pytest.mark.parametrize(
    ("edit", "kept", "told"),
    [
        ("Str 3", ["Hex", "Resist Pain"], ""),
        ("Powers: It can fly.; Str 3", ["Hex", "Resist Pain"], ""),
        ("Gifts: Resist Pain, Flight", ["Resist Pain", "Flight"], "That replaced their powers, and so dropped Hex."),
        ("Powers: none", [], "That replaced their powers, and so dropped Hex and Resist Pain."),
    ],
)
def test_a_list_replaces_the_old_one(edit, kept, told):
    reading = read_sheet(edit, read_sheet(f"Powers: {HEX}, Resist Pain").sheet)
    assert (names(reading), " ".join(each.text for each in reading.doubts)) == (kept, told)


def test_an_edit_that_takes_away_what_a_line_names_says_so():
    reading = read_sheet("Points: none", read_sheet("Points: Essence 9; Powers: Hex (2 Essence, Str +1)").sheet)
    assert (reading.sheet.powers[0].note, reading.doubts[0].text) == ("2 Essence", "“2 Essence” was not used in Hex.")


def test_spells_take_clauses_and_a_rote_needs_only_its_name(read):
    reading = read(f"{MAGE}\nRotes: Mend (Life 3, on an ally, heals 2 per success), slipstream")
    [mend] = reading.sheet.spells
    assert (mend.spell.rote, mend.damage, mend.power.on) == (True, None, "an ally")
    assert (reading.sheet.powers, reading.doubts) == ((Power(name="Slipstream"),), ())


def longest(name):
    opening = f'{name} (1 Willpower, roll Wits+Occult, on a foe, Dice -1 per success, deals 2 fire each round, "'
    return opening.ljust(limits.POWER_LENGTH - 2, "\\") + '")'


def test_the_largest_list_is_read_and_written():
    line = f"Powers: {', '.join(map(longest, NAMES[: limits.POWERS]))}"
    assert line in write_sheet(read_sheet(line).sheet).splitlines()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"Powers: {', '.join(NAMES[: limits.POWERS + 1])}", "can have 60"),
        *((f'Powers: Hex (1 Willpower, "{"a" * size}")', "at most 300 characters") for size in (290, 350, 2_000)),
        (f"Powers: Hex ({'Str +1, ' * 60}prone)", "at most 300 characters"),
        (f'Spells: Ward (Forces 2, Soak +1, "{"a" * 400}")', "at most 300 characters"),
        ("Powers: Hex (1 Willpower, Dice -1, Ward (Soak +1)", "never closed"),
        (f"Powers: {', '.join(f'{each} (ab, cd, ef, gh, ij)' for each in NAMES[:50])}", "over 200 clauses"),
    ],
)
def test_a_limit_is_named(read, text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


def test_zerospace_tells_attacks_from_described_powers():
    text = "Powers: Blast, Force Field (1 plot point, action, Armor +2), Mind Lash (mental 4), Aura (free)"
    reading = ZEROSPACE.read_sheet(text)
    assert [each.name for each in reading.sheet.powers] == ["Blast", "Mind Lash"]
    assert ([each.name for each in reading.sheet.described_powers], reading.doubts) == (["Force Field", "Aura"], ())
    assert ZEROSPACE.read_sheet(ZEROSPACE.write_sheet(reading.sheet, reading.vitals)).sheet == reading.sheet
    assert ZEROSPACE.read_sheet("Powers: none", reading.sheet).sheet == ZEROSPACE.read_sheet("").sheet


@pytest.mark.parametrize("clauses", ["action, Armr +2", "actoin, Armr +2", "ranged, Armr +2, 2 rounds"])
def test_a_faulty_zerospace_line_is_no_attack(clauses):
    reading = ZEROSPACE.read_sheet(f"Powers: Shield ({clauses})")
    assert (reading.sheet.powers, reading.sheet.described_powers[0].name) == ((), "Shield")
    assert "Did you mean armor?" in doubts(reading)


def test_one_power_is_added_replaced_and_removed():
    sheet = read_sheet(f"{MAGE}; Powers: {HEX}, Flight").sheet
    added = V20.with_power(sheet, "lunas armour")
    assert (added.name, names(added)) == ("Luna's Armor", ["Hex", "Flight", "Luna's Armor"])
    assert V20.without_power(added.sheet, "luna") == sheet
    assert [each.note for each in V20.with_power(sheet, 'hex ("new")').sheet.powers] == ["new", ""]
    as_spell = V20.with_power(sheet, "Hex (Forces 2, Soak +1)")
    assert (names(as_spell), [each.name for each in as_spell.sheet.spells]) == (["Flight"], ["Hex"])


def test_a_described_power_replaces_an_attack_of_its_name():
    sheet = ZEROSPACE.with_power(ZEROSPACE.read_sheet("Powers: Fear (mental 2)").sheet, "Fear (on a foe, prone)").sheet
    assert (sheet.powers, sheet.described_powers[0].on) == ((), "a foe")
    assert ZEROSPACE.without_power(sheet, "fear") == ZEROSPACE.read_sheet("").sheet


@pytest.mark.parametrize("line", ["", "none", "Flight, Hex", "Flight; Str 5", "Claws (Str+2 agg)"])
def test_only_one_power_is_added(line):
    with pytest.raises(Refusal, match="is not one power"):
        V20.with_power(read_sheet("Str 3").sheet, line)


def test_a_full_list_takes_no_more():
    sheet = read_sheet(f"Powers: {', '.join(NAMES[: limits.POWERS])}").sheet
    with pytest.raises(Refusal, match="can have 60"):
        V20.with_power(sheet, HEX)


@pytest.mark.parametrize("form", ["{}, ", "{} 2, ", "{} (Level 2)\n", "- {}\n"])
def test_every_gift_and_discipline_of_the_library_is_found_by_name(read, form):
    wanted = [each.power.name for each in LIBRARY.rows if not VOCABULARY.knows(each.power.name)]
    wanted = [each for each in dict.fromkeys(wanted) if each.lower() not in LIBRARY.forms]
    for start in range(0, len(wanted), 30):
        some = wanted[start : start + 30]
        reading = read(f"Gifts:\n{''.join(map(form.format, some)).strip(', ')}")
        assert (names(reading), reading.doubts, reading.left_out) == (some, (), ())


def test_every_line_of_the_library_reads_back_as_a_sheets_own():
    blank = read_sheet("").sheet
    for row in (each for each in LIBRARY.rows if each.line and not each.spell):
        sheet = replace(blank, powers=(row.power,))
        assert read_sheet(write_sheet(sheet)).sheet == sheet


@pytest.mark.parametrize("breed", ["homid", "metis", "lupus"])
@pytest.mark.parametrize(
    "layout", ["Breed: {}\nGifts: X", "Breed: {} Gifts: X", "Breed: {}\n\nGifts\nX", "Breed: {0}\n{0} Gifts: X"]
)
def test_a_breed_just_before_the_gifts_is_no_part_of_their_label(breed, layout):
    text = "Rage 3, Gnosis 2\n" + layout.format(breed).replace("X", "Razor Claws")
    sheet = rules.game_for("w20").read_sheet(text).sheet
    assert (sheet.breed, [each.name for each in sheet.powers]) == (breed, ["Razor Claws"])


@pytest.mark.parametrize(
    ("text", "trait", "dots"),
    [
        ("Gifts: Razor Claws (1), Sense Wyrm (1), Scent of the True Form Rage 5, Gnosis 4", "rage", 5),
        ("Gifts: • Razor Claws • Sense Wyrm Rage: 5 Gnosis: 4 Willpower: 6", "rage", 5),
        ("Rituals: - Blood Walk - Blood Rush Humanity: 6 Generation: 10", "humanity", 6),
        ("Gifts: - Razor Claws - Howl of Doom Arete 3, Quintessence 5", "arete", 3),
        ("\nGifts:\nRazor Claws\nResist Pain\n\nPure Breed: 3\nTotem: 2", "pure breed", 3),
        ("\nRituals:\nBlood Walk\nBlood Rush\n\nPath of Night: 6", "path of night", 6),
        ("Gifts: Razor Claws (1), Sense Wyrm Rage (5), Gnosis (4)", "rage", 5),
        ("Gifts: Razor Claws (1), Sense Wyrm Willpower 6 Temporary Willpower 4", "willpower", 6),
        ("Gifts: Razor Claws (1), Burning Rage 2, Sense Wyrm Rage 5, Gnosis 4", "rage", 5),
        ("Gifts: Sense Wyrm, Scent of the True Form Rage 5, Weapons: sword", "rage", 5),
        ("\nGifts:\nRazor Claws\nResist Pain\nSecret Lore: 2\nRage: 5", "secret lore", 2),
        ("\nBackgrounds: Rites: 3 (Cleansing), Totem: 2", "totem", 2),
        ("Enigmas: •• Rituals: • Ancestors: •• Melee: •••", "ancestors", 2),
    ],
)
def test_a_list_of_powers_swallows_no_rating(text, trait, dots):
    assert read_sheet(f"Str 3, Dex 3 {text}").sheet.rating(trait) == dots


@pytest.mark.parametrize(
    "listed",
    [
        " Gifts: Razor Claws (1), Burning Rage (2), Resist Pain (1)",
        " Gifts: Razor Claws 1, Burning Rage 2, Resist Pain 1",
        "\nGifts:\nRazor Claws: sharp\nSneak Attack: a knife in the back\nResist Pain: no pain",
        "\nGifts:\nRazor Claws\nHowl of Doom: 2\nResist Pain",
        "\nGifts:\nHowl of Doom\nCall of Doom: 2\nResist Pain",
    ],
)
def test_a_gift_that_looks_like_a_rating_or_gear_stays_in_its_list(listed):
    sheet = read_sheet(f"Str 3, Rage 5, Gnosis 4{listed}").sheet
    assert (sheet.rating("rage"), len(sheet.powers), sheet.weapons) == (5, 3, ())


def test_a_list_of_described_powers_swallows_no_gear():
    gifts = "Gifts:\nRazor Claws: sharp claws\nResist Pain: no pain\n\n"
    sheet = read_sheet(f"Str 3\n{gifts}Melee Weapon: a sword\nRanged Weapon: shotgun\nBody Armor: Kevlar vest").sheet
    assert ([each.name for each in sheet.weapons], sheet.armor, len(sheet.powers)) == (["sword", "shotgun"], 3, 2)


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("Ward vs. Ghouls, Blood Walk", ["Ward vs. Ghouls", "Blood Walk"]),
        ("Razor Claws (1 Rage), Resist Pain (1 Willpower)", ["Razor Claws", "Resist Pain"]),
        (f"\nResist Pain (1 Willpower): {'It dulls all pain for a time. ' * 12}", ["Resist Pain"]),
    ],
)
def test_these_entries_are_bare_names(listed, names):
    assert read_sheet(f"Rage 3\nGifts: {listed}").sheet.powers == tuple(Power(name=each) for each in names)


@pytest.mark.parametrize("more", [", 1 Quintessence)", ", 1 turn)", f"): {'A bolt falls from a clear sky. ' * 12}"])
def test_a_spell_with_no_effect_still_does_damage(more):
    (spell,) = read_sheet(f"{MAGE}\nRotes:\nBolt (Forces 2, vulgar{more}").sheet.spells
    assert spell.damage.type == "lethal"


def test_a_spell_that_is_only_a_note_says_that_it_does_no_damage():
    assert "does no damage" in str(read_sheet(f'{MAGE}; Spells: Bolt (Forces 2, "from the sky")').doubts)


def test_a_list_of_none_names_the_powers_that_it_drops():
    base = read_sheet("Gifts: Resist Pain").sheet
    assert "dropped Resist Pain" in str(read_sheet("Fetishes: none", base).doubts)


def test_a_line_with_no_brackets_is_not_taken_for_a_name():
    with pytest.raises(Refusal, match="in brackets"):
        V20.with_power(read_sheet("").sheet, "Evil Eye 1 Willpower, on a foe, Dice -1")
