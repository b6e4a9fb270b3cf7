"""Attacks and defenses with no encounter. Each is played in a throwaway one, which keeps no turns and no wounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules import limits
from rules.dice.notation import read_pool
from rules.dice.source import Dice
from rules.engine.options import check_bounds, check_needs_no_encounter, check_options
from rules.engine.play import Outcome, names_in_refusals, spell_out
from rules.engine.rehearsal import NO_DICE
from rules.engine.scene import EngineScene
from rules.engine.vitals import with_vitals
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for, settings_for
from rules.model.events import mention
from rules.model.standalone import ATTACKER, DEFENDER, NO_DEFENSE, Party, Question, StandaloneRules
from rules.model.state import Combatant, Encounter
from rules.text.names import clean_name

__all__ = ["ATTACKER", "DEFENDER", "NO_DEFENSE", "Party", "Question"]  # Besides what is defined here.

# With no GM to ask, anyone may take up a stock weapon, as a GM can.
_GM = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    maneuver: str
    about: str
    """What the maneuver rolls or gives, or why it is ruled out."""
    is_open: bool


def attack(system: str, chosen: Mapping[str, str], attacker: Party, move: moves.Attack, dice: Dice) -> Outcome:
    """Play an attack as far as its defender's choice. While that is awaited, the state holds the attack."""
    scene = _scene(system, chosen, dice, attacker, Party(clean_name(str(move.target), "target's name")))
    with names_in_refusals(scene.state):
        _check(scene, attacker, move)
        if word := scene.game.fallen(scene[ATTACKER]):
            raise Refusal(f"{scene[ATTACKER]} is {word}, and cannot attack. To roll all the same, give a pool.")
        if made := _rules(system).attack(scene, replace(move, character=None, target=DEFENDER)):
            scene.update(attacks=(made,))
            if not any(each.is_open for each in choices(scene.state)) and not questions(scene.state, NO_DEFENSE):
                scene.show("No defense can meet it.")
                _settle(scene, moves.Defend(maneuver=NO_DEFENSE))
    return Outcome(scene.state, tuple(scene.events))


def weapons(system: str, party: Party | None) -> Mapping[str, str]:
    """The names to offer someone who is typing an attack: their sheet's, and the stock ones."""
    scene = _scene(system, {}, NO_DICE, party or Party(""), Party(""))
    # Descriptions are worked out from the sheet, so with none they would be made up.
    described = scene.game.weapons(scene.state, ATTACKER, stock=True)
    return described if party else dict.fromkeys(described, "")


def defense_tools(system: str, party: Party | None) -> list[str]:
    scene = _scene(system, {}, NO_DICE, Party(""), party or Party(""))
    return list(scene.game.defense_tools(scene[DEFENDER]))


def choices(state: Encounter) -> Iterator[Choice]:
    """List each maneuver against the waiting attack as open or not, judged without knowing who will defend."""
    offer = _rules(state.system).offer
    for maneuver in game_for(state.system).maneuvers_against(state.attacks[0]):
        try:
            yield Choice(maneuver=maneuver, about=offer(state, state.attacks[0], maneuver), is_open=True)
        except Refusal as refusal:
            yield Choice(maneuver=maneuver, about=spell_out(state, str(refusal)), is_open=False)


def questions(state: Encounter, maneuver: str) -> tuple[Question, ...]:
    return _rules(state.system).questions(state, state.attacks[0], maneuver)


def answer(
    state: Encounter, defender: Party, move: moves.Defend, dice: Dice, own_settings: Mapping[str, str] | None = None
) -> Outcome:
    """Settle the waiting attack. `own_settings` are the defender's house rules; the attacker keeps the state's."""
    scene = _with_defender(state, defender, dice)
    scene.defender_settings = own_settings
    with names_in_refusals(scene.state):
        needs_pool = any(each.required for each in questions(state, move.maneuver))
        # Having no defense takes the same options as any maneuver.
        checked = replace(move, maneuver=scene.game.maneuvers[0]) if move.maneuver == NO_DEFENSE else move
        _check(scene, defender, checked, needs_pool=needs_pool)
        _settle(scene, move)
    return Outcome(scene.state, tuple(scene.events))


def defend(
    system: str, chosen: Mapping[str, str], defender: Party, move: moves.Defend, incoming: int | None, dice: Dice
) -> Outcome:
    """A defense by itself, or against an attack that was rolled elsewhere and scored `incoming`."""
    scene = _scene(system, chosen, dice, Party("the enemy"), defender)
    with names_in_refusals(scene.state):
        _check(scene, defender, move)
        if incoming is not None:
            check_bounds("incoming", incoming, limits.BOUNDS["incoming"])
        _rules(system).defend(scene, move, incoming)
    return Outcome(scene.state, tuple(replace(each, headline=_capitalized(each.headline)) for each in scene.events))


def _rules(system: str) -> StandaloneRules:
    if rules := game_for(system).loose:
        return rules
    raise Refusal("This game is played only in an encounter. Start one with /encounter start.")


def _capitalized(headline: str) -> str:
    """Write `The enemy`, with a capital, where a headline begins with the nameless attacker."""
    enemy = mention(ATTACKER)
    return f"The enemy{headline.removeprefix(enemy)}" if headline.startswith(enemy) else headline


def _settle(scene: EngineScene, move: moves.Defend) -> None:
    _rules(scene.state.system).settle(scene, scene.state.attacks[0], move)
    scene.update(attacks=())


def _scene(system: str, chosen: Mapping[str, str], dice: Dice, attacker: Party, defender: Party) -> EngineScene:
    state: Encounter = Encounter(system=system, name="", gms=(_GM,), settings=settings_for(system, chosen), round=1)
    scene = _with_defender(state, defender, dice)
    _seat(scene, ATTACKER, attacker)
    return scene


def _with_defender(state: Encounter, defender: Party, dice: Dice) -> EngineScene:
    scene = EngineScene(state, dice, _GM)
    scene.is_standalone = True
    _seat(scene, DEFENDER, defender)
    return scene


def _seat(scene: EngineScene, seat: int, party: Party) -> None:
    sheet = _rules(scene.state.system).blank_sheet if party.sheet is None else party.sheet
    newcomer = Combatant(seat=seat, name=party.name, player=None, sheet=sheet, status=None)
    scene.put(with_vitals(scene.game, newcomer, party.vitals))


def _check(scene: EngineScene, party: Party, move: moves.Rolling, *, needs_pool: bool = True) -> None:
    # A pool stands in for a sheet, even in a game whose defenses otherwise have no use for one.
    check_options(scene.game, replace(move, pool=None))
    check_needs_no_encounter(scene.game, move)
    if party.sheet is None and move.pool is not None:
        read_pool(move.pool, None)
    elif party.sheet is None and needs_pool:
        raise Refusal(
            "There is no encounter here, and I have no sheet of yours for this game. Add a pool, such as pool:4, "
            "or name a saved character. To have me run the whole fight, use /encounter start."
        )
