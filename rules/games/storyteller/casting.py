"""A spell that is no attack in a fight: it has no target, or there is no encounter."""

from rules.engine.options import show_overrides
from rules.errors import Refusal
from rules.games.storyteller import magick, plans, throws
from rules.games.storyteller.actions import defenses_remark, let_go
from rules.games.storyteller.modifiers import hindrances, is_helpless, spell_throw
from rules.games.storyteller.status import GameScene
from rules.model.moves import Cast
from rules.text.names import clean_name, counted, listed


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
        levels = f"{magick.spell_damage(scene.state, spell).explain(tally.result)} {damage_type}"
        scene.show(f"Next: {target} may defend, and soaks what they can. With no defense, {levels}.")
    if in_a_fight:
        scene.show(defenses_remark(scene.state, seat))
    outcome = "a botch" if tally.botch else counted(tally.result, "success", "successes")
    scene.report(f"{caster} casts {name}: {outcome}", secret=seat)
    if scene.state.hides(seat):
        scene.report(f"{caster} works magick")
