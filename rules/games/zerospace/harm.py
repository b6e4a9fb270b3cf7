"""Resisting a hit, and the levels of injury."""

from dataclasses import replace

from rules.engine.lasting import changes
from rules.games.zerospace import checks
from rules.games.zerospace.house_rules import HEAVY_WOUNDS
from rules.games.zerospace.sheet.character import HEALTH_LEVELS
from rules.games.zerospace.sheet.power_words import SOAK
from rules.games.zerospace.status import Blow, Fighter, GameScene, State, Strike
from rules.model import moves
from rules.model.choices import short_key
from rules.model.events import Health, Remark, Term, total
from rules.model.state import DEAD, NUMB
from rules.text.names import counted

WIDE_MARGIN, WIDE_MARGIN_BONUS = 3, 2

_EXHAUSTED = HEALTH_LEVELS.index("exhausted")
_WORST = len(HEALTH_LEVELS) - 1


def disabled(fighter: Fighter) -> str | None:
    return HEALTH_LEVELS[fighter.status.level] if fighter.status.level >= _EXHAUSTED else None


def levels_to_fall(fighter: Fighter) -> int:
    return _EXHAUSTED - fighter.status.level


def health(fighter: Fighter) -> Health:
    level = fighter.status.level
    name = HEALTH_LEVELS[level]
    return Health(seat=fighter.seat, word=name, marks=name, track="[X]" * level + "[ ]" * (_WORST - level), harm=level)


def changed_health(health: str, before: str, after: str) -> str:
    level, was, now = (HEALTH_LEVELS.index(each or HEALTH_LEVELS[0]) for each in (health, before, after))
    return HEALTH_LEVELS[min(level + now - was, _WORST)] if level + now > was else ""


def injury_term(state: State, fighter: Fighter) -> Term:
    name = HEALTH_LEVELS[min(fighter.status.level, _EXHAUSTED)]
    return Term(0 if fighter.has(NUMB) else -int(state.settings.get(f"{name}_penalty", "0")), name)


def resistance(state: State, victim: Fighter, blow: Blow) -> tuple[Term, ...]:
    armor = () if blow.weapon.ignores_armor else checks.armor_terms(victim)
    attribute = checks.attribute_terms(victim, blow.weapon.resisted_with)
    return *attribute, *armor, *changes(victim, SOAK), injury_term(state, victim)


def margin_term(blow: Blow) -> Term:
    wide = blow.total - blow.target_number >= WIDE_MARGIN
    return Term(WIDE_MARGIN_BONUS * wide, f"for hitting by {WIDE_MARGIN} or more")


def resistance_name(blow: Blow) -> str:
    """A key for the kind of resistance roll that the blow calls for: its attribute, and whether armor counts."""
    return f"{blow.weapon.resisted_with}_{'alone' if blow.weapon.ignores_armor else 'with_armor'}"


def rating_name(blow: Blow) -> str:
    """A key for the weapon's damage rating. It leaves out the name, which someone may have typed and want erased."""
    return f"{short_key(blow.weapon.name)}_rating"


def _severity(blow: Blow) -> tuple[Term, ...]:
    return Term(checks.BASE_TARGET), Term(blow.rating or 0, "damage rating"), margin_term(blow)


def _heavy_margin(state: State) -> int | None:
    return int(state.settings["heavy_wound_margin"]) if state.is_on(HEAVY_WOUNDS) else None


def chances_of_levels(state: State, blow: Blow, bonus: int) -> tuple[float, float]:
    """The chances that a hit which is resisted with this bonus costs a level, and that it costs a second."""
    needed, heavy = total(_severity(blow)) - bonus, _heavy_margin(state)
    return checks.chance_of_at_most(needed - 1), checks.chance_of_at_most(needed - heavy) if heavy else 0.0


def describe_resistance(state: State, strike: Strike) -> str:
    bonus = total(resistance(state, state[strike.target], strike.blow))
    return f"Resist with 2d6 {bonus:+} against {total(_severity(strike.blow))}."


def land(scene: GameScene, strike: Strike, *, plot_point: bool | None) -> Strike | None:
    hits = strike.headline("hits")
    if strike.blow.rating is None:
        scene.show("It inflicts no endurance damage: the GM says what it does.")
        scene.report(f"{hits}: it takes effect", "hit", attack=strike.id)
        return None
    scene.report(hits, "hit", attack=strike.id)
    return replace(strike, stage="soak", blow=replace(strike.blow, plot_point=bool(plot_point)))


def resist(scene: GameScene, strike: Strike, move: moves.Soak) -> None:
    state, victim = scene.state, scene[strike.target]
    checks.check_plot_point(victim, move.plot_point)
    checks.check_rolled(state, move.rolled)
    point = checks.spend_plot_point(scene, victim.seat, move.plot_point or strike.blow.plot_point)
    bonus, target = (*resistance(state, victim, strike.blow), point), _severity(strike.blow)
    result = checks.make_check(scene, "resist", victim.seat, f"{victim} resists", bonus, target, move.rolled)
    if not strike.move.damage:  # Damage that is given for one attack says nothing of the next.
        scene.note_shown(strike.attacker, **{rating_name(strike.blow): strike.blow.rating or 0})
    scene.note_shown(victim.seat, **{resistance_name(strike.blow): total(bonus) - injury_term(state, victim).value})
    short, heavy = total(target) - result, _heavy_margin(state)
    levels = 0 if short <= 0 else 2 if heavy and short >= heavy else 1
    scene.show(
        Remark(f"Fails by {short}: {counted(levels, 'level')} lost." if levels else "Resisted.", is_working=True)
    )
    _lose_levels(scene, victim.seat, levels)
    outcome = HEALTH_LEVELS[scene[victim.seat].status.level] if levels else "resisted"
    scene.report(f"{strike.headline('hits')}: {outcome}", "hit", attack=strike.id, levels=levels)


def _lose_levels(scene: GameScene, seat: int, levels: int) -> None:
    scene.set_status(seat, replace(scene[seat].status, level=max(0, min(scene[seat].status.level + levels, _WORST))))
    scene.show(health(scene[seat]))


def heal_levels(scene: GameScene, seat: int, levels: int, worst: str) -> str:
    status = scene[seat].status
    healed = min(levels, status.level)
    scene.set_status(seat, replace(status, level=status.level - healed))
    return counted(healed, "level") if healed else ""


def inflict(scene: GameScene, seat: int, move: moves.Damage) -> None:
    lost = min(move.amount, _WORST - scene[seat].status.level)
    _lose_levels(scene, seat, lost)
    outcome = f"loses {counted(lost, 'level')}" if lost else "has no level left to lose"
    scene.report(f"{scene[seat]} {outcome}", "hit", levels=lost)


def heal(scene: GameScene, seat: int, move: moves.Heal) -> None:
    fighter = scene[seat]
    everything = move.amount is None and move.plot_points is None
    points = fighter.status.plot_points
    points = max(points, fighter.sheet.plot_points) if everything else points + (move.plot_points or 0)
    recovers = (everything or move.amount) and (fighter.status.level or (everything and fighter.has(DEAD)))
    if points == fighter.status.plot_points and not recovers:
        scene.report(f"Nothing is healed: {fighter} is unhurt", secret=seat)
        return
    if points != fighter.status.plot_points:
        scene.set_status(seat, replace(scene[seat].status, plot_points=points))
        has = f"{fighter} has {counted(points, 'plot point')}."
        scene.show(Remark(has, secret=seat, is_working=scene.is_between_fights))
    if everything:
        scene.remove_conditions(seat, DEAD)
    _lose_levels(scene, seat, -(_WORST if everything else move.amount or 0))
    scene.report(f"{fighter} {'is fully healed' if everything else 'recovers'}")
