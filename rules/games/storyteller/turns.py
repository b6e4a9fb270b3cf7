"""A turn that is spent on no attack: passing, standing up, or a spell with no target to defend against it."""

from rules.engine.options import show_overrides
from rules.errors import Refusal
from rules.games.storyteller.defending.declaring import defenses_remark
from rules.games.storyteller.house_rules import DISARMED, HELD, PRONE
from rules.games.storyteller.powers import magick
from rules.games.storyteller.powers.magick import spell_throw
from rules.games.storyteller.rolling import throws
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.rounds.holds import let_go
from rules.games.storyteller.rounds.situation import hindrances
from rules.games.storyteller.status import GameScene
from rules.games.storyteller.wounds.damage import spell_damage
from rules.games.storyteller.wounds.health import is_helpless
from rules.model import moves
from rules.model.moves import Cast
from rules.text.names import clean_name, counted, listed


def pass_turn(scene: GameScene, seat: int, move: moves.Pass) -> None:
    fighter = scene[seat]
    if move.hold and move.stand:
        raise Refusal("Give either hold or stand, not both.")
    if move.hold:
        plans.hold(scene, seat)
        return
    if move.stand and not fighter.has(PRONE, DISARMED):
        raise Refusal(f"{fighter} is not prone or disarmed, so there is no need to stand.")
    if move.flee and fighter.has(HELD):
        raise Refusal(f"{fighter} is held, and must /escape before they can flee.")
    plans.pass_actions(scene, seat, only_one=bool(move.stand))
    if move.stand:
        scene.remove_conditions(seat, PRONE if fighter.has(PRONE) else DISARMED)
        let_go(scene, seat)
    scene.show(defenses_remark(scene.state, seat))
    does = "passes" if not move.stand else "stands up" if fighter.has(PRONE) else "picks up their weapon"
    scene.report(f"{fighter} {does}")


def cast(scene: GameScene, seat: int, move: Cast) -> None:
    caster, in_a_fight = scene[seat], not scene.is_between_fights
    if is_helpless(caster):
        raise Refusal(f"{caster} is in no state to cast. See /heal.")
    if move.target is None and (idle := sorted(move.game_options.keys() & {"kind", "type"})):
        raise Refusal(f"A spell with no target has no use for {listed(idle, 'or')}. Name a target, or leave that out.")
    target = None if move.target is None else clean_name(str(move.target), "target's name")
    name, spell, _, damage_type = magick.typed_spell(caster, move)
    throw = spell_throw(scene.state, caster, spell, move, in_a_fight=in_a_fight)
    magick.begin_casting(scene, seat, spell, move, *hindrances(scene.state, caster))
    if in_a_fight:
        plans.reserve(scene, seat, move.options.get("reserve"))
        throw = plans.spend_on(scene, seat, throw, move.split)
        let_go(scene, seat)
    throws.check(scene.state, caster, scene[seat].status.actions, move, throw)
    show_overrides(scene, seat, move)
    tally = throws.roll(scene, "check", seat, f"{caster}'s {name}", throw, move.rolled)
    magick.add_paradox(scene, seat, spell, tally)
    if target and tally.result:
        levels = f"{spell_damage(scene.state, spell).explain(tally.result)} {damage_type}"
        scene.show(f"Next: {target} may defend, and soaks what they can. With no defense, {levels}.")
    if in_a_fight:
        scene.show(defenses_remark(scene.state, seat))
    outcome = "a botch" if tally.botch else counted(tally.result, "success", "successes")
    scene.report(f"{caster} casts {name}: {outcome}", secret=seat)
    if scene.state.hides(seat):
        scene.report(f"{caster} works magick")
