"""Storyteller, as the shared code sees it."""

from collections.abc import Mapping
from dataclasses import replace

from rules.dice.pools import SIDES
from rules.games.storyteller import (
    actions,
    casting,
    defenses,
    effects,
    exchange,
    free_rolls,
    harm,
    health,
    magick,
    plans,
    previews,
    stakes,
)
from rules.games.storyteller.arsenal import hand_weapons, takes_several_targets
from rules.games.storyteller.guide import guide
from rules.games.storyteller.house_rules import CONDITIONS, DAZED, HOUSE_RULES, STAKED, SYSTEMS
from rules.games.storyteller.modifiers import is_dazed_now
from rules.games.storyteller.options import OPTIONS
from rules.games.storyteller.powers import healing, offers, using
from rules.games.storyteller.readiness import overview, readiness
from rules.games.storyteller.sheet import stats
from rules.games.storyteller.sheet.character import Sheet
from rules.games.storyteller.sheet.foundry import read_actor
from rules.games.storyteller.sheet.points import BLOOD, named_points
from rules.games.storyteller.sheet.upgrade import correct_sheet, upgrade_sheet
from rules.games.storyteller.standalone import STANDALONE_RULES
from rules.games.storyteller.status import Blow, Fighter, GameScene, State, Status, points_of, willpower_left
from rules.games.storyteller.throws import nonzero, rating_of, specialty_tens
from rules.model import moves
from rules.model.characters import Points, StockCharacter, Vitals
from rules.model.events import Roll, Sum, Term, total
from rules.model.game import Game
from rules.model.state import Initiative
from rules.sheets.stock import load_stock

_QUICKNESS = ("dexterity", "wits")


class Storyteller(Game[Sheet, Status, Blow]):
    systems = SYSTEMS
    stored_types = (Sheet, Status, Blow)
    maneuvers = defenses.ALL_MANEUVERS
    house_rules = HOUSE_RULES
    conditions = CONDITIONS
    health_words = health.HEALTH_WORDS
    points_name = "Willpower"
    options = OPTIONS

    read_sheet = staticmethod(stats.read_sheet)
    write_sheet = staticmethod(stats.write_sheet)
    read_actor = staticmethod(read_actor)
    upgrade_sheet = staticmethod(upgrade_sheet)
    correct_sheet = staticmethod(correct_sheet)
    points_warning = staticmethod(magick.backlash_warning)
    trait = staticmethod(rating_of)
    specialty_tens = staticmethod(specialty_tens)

    current_sheet = staticmethod(effects.current_sheet)
    wound_penalty = staticmethod(free_rolls.wound_penalty)
    roll_modifiers = staticmethod(free_rolls.modifiers)
    changed_health = staticmethod(health.changed_marks)
    effect_trait = staticmethod(effects.effect_trait)
    disabled = staticmethod(health.disabled)
    health = staticmethod(health.health)

    begin_round = staticmethod(plans.begin_round)
    open_round = staticmethod(healing.regenerate)
    has_action = staticmethod(plans.has_action)
    has_further_turn = staticmethod(plans.has_further_turn)
    actions_left = staticmethod(plans.actions_left)
    turn_actions = staticmethod(previews.turn_actions)
    attack_toggles = staticmethod(previews.attack_toggles)
    preview = staticmethod(previews.preview)

    powers = staticmethod(offers.suggestions)
    power_actions = staticmethod(offers.actions)
    powers_in_use = staticmethod(offers.in_use)
    spells = staticmethod(magick.suggestions)

    weapons = staticmethod(previews.weapons)
    declare = staticmethod(actions.declare_attack)
    takes_several_targets = staticmethod(takes_several_targets)
    plan_ahead = staticmethod(plans.plan_ahead)
    take_back = staticmethod(actions.take_back)
    refund = staticmethod(actions.refund)
    open = staticmethod(exchange.open_attack)
    settle = staticmethod(exchange.settle)
    settle_together = staticmethod(exchange.settle_together)
    soak = staticmethod(exchange.soak)
    describe = staticmethod(previews.describe)

    maneuvers_against = staticmethod(defenses.maneuvers_against)
    offer = staticmethod(defenses.offer)
    odds = staticmethod(previews.odds)
    action_worth = staticmethod(stakes.action_worth)
    vigor = staticmethod(stakes.vigor)
    stakes = staticmethod(stakes.stakes)
    toggles = staticmethod(defenses.toggles)

    loose = STANDALONE_RULES
    guide = staticmethod(guide)
    readiness = staticmethod(readiness)
    overview = staticmethod(overview)

    def specialties(self, sheet: Sheet, /) -> dict[str, str]:
        return {each.strip(): trait for trait, named in sheet.specialties.items() for each in named.split(",")}

    def named_rolls(self, sheet: Sheet, /) -> Mapping[str, str]:
        return sheet.rolls

    def stock_characters(self, system: str, /) -> tuple[StockCharacter, ...]:
        return load_stock(__package__, "stock.toml")

    def enter(self, sheet: Sheet, vitals: Vitals, status: Status | None = None, /) -> Status:
        spent = 0 if vitals.points is None else max(0, sheet.rating("willpower") - vitals.points)
        marks = vitals.health[: len(sheet.track) + 1]
        points = {each.name: each.left for each in named_points(sheet, vitals.named_points)}
        return replace(status or Status(), marks=marks, willpower_spent=spent, points=points)

    def vitals(self, combatant: Fighter, /) -> Vitals:
        named = {each.name: each.left for each in points_of(combatant)}
        return Vitals(health=combatant.status.marks, points=willpower_left(combatant), named_points=named)

    def named_points(self, combatant: Fighter, /) -> tuple[Points, ...]:
        points = points_of(combatant)
        if combatant.has(STAKED):
            return tuple(replace(each, barred_by=STAKED) if each.name == BLOOD else each for each in points)
        return points

    def fallen(self, combatant: Fighter, /) -> str | None:
        return super().fallen(combatant) or (STAKED if combatant.has(STAKED) else None)

    def defense_tools(self, combatant: Fighter, /) -> list[str]:
        return [each.name for each in hand_weapons(combatant)]

    def cannot_act(self, state: State, combatant: Fighter, /) -> str | None:
        return super().cannot_act(state, combatant) or (DAZED if is_dazed_now(state, combatant) else None)

    def initiative_rating(self, sheet: Sheet, /) -> int:
        return sum(map(sheet.rating, _QUICKNESS)) + sheet.initiative

    def rerolls_initiative(self, state: State, /) -> bool:
        return state.settings["initiative"] == "each_round"

    def roll_initiative(self, scene: GameScene, seat: int, /) -> Initiative:
        state, fighter, face = scene.state, scene[seat], scene.dice.randint(1, SIDES)
        added = effects.added(state, fighter, effects.INITIATIVE)
        rating = sum(effects.rating(fighter, each) for each in _QUICKNESS) + fighter.sheet.initiative + total(added)
        wounds = nonzero(health.wound_term(fighter))
        # The parts are kept as public text, which can name no secret, and no label of a user's that may be erased.
        named = [] if state.hides(seat) else [each for each in (*added, *wounds) if not each.condition]
        base = Term(rating + total(wounds) - total(named), "rating", trait=True)
        terms = (base, *named, Term(face, "die", trait=True))
        dice, result, parts = (face,), total(terms), Sum("Initiative", terms).written
        scene.show(Roll(kind="initiative", by=seat, heading="Initiative", dice=dice, result=result, arithmetic=parts))
        return Initiative(total=result, rating=rating, parts=parts)

    def perform(self, scene: GameScene, seat: int, move: moves.Move, /) -> None:
        match move:
            case moves.Defend():
                actions.declare_defense(scene, seat, move)
            case moves.Pass():
                actions.pass_turn(scene, seat, move)
            case moves.Escape():
                actions.escape(scene, seat)
            case moves.Use():
                using.use(scene, seat, move)
            case moves.Cast():
                casting.cast(scene, seat, move)
            case moves.Plan():
                plans.set_plan(scene, seat, move)
            case moves.Damage():
                harm.inflict(scene, seat, move)
            case moves.Heal():
                health.heal(scene, seat, move)


GAME = Storyteller()
