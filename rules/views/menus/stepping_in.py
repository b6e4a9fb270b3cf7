"""The menu by which someone else steps in front of the attack on a defense prompt.

It is only for those on the friend's side, so whether it is offered tells nobody a secret.
"""

from dataclasses import replace

from rules.engine import protection, who
from rules.engine.defenses import name_of
from rules.engine.play import PASSED, spell_out
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.choices import Action, Offer, Pick, RuledOut, Toggle
from rules.model.settings import SHOW_ODDS
from rules.model.state import Combatant, Encounter, OpenAttack, Prompt
from rules.views.menus.answers import ESTIMATED, describe_odds, terms_of
from rules.views.menus.parts import Menu, Picker, Selection, amended, toggle_picker, toggled
from rules.views.menus.stamps import standing_of


def can_step_in(state: Encounter, prompt: Prompt) -> bool:
    """Whether anyone on the defender's side could step in front of this prompt's attack."""
    if prompt.kind != "defense":
        return False
    attack = state.attack(prompt.attack)
    return any(_is_able(state, attack, each) for each in _allies(state, attack))


def step_in_menu(state: Encounter, prompt_id: int, user: int, selection: Selection) -> Menu:
    """The ways in which one of this user's combatants can step in. The selection's `target` says which of them."""
    game, attack = game_for(state.system), _attack_on(state, prompt_id)
    able = _able_for(state, attack, user)
    protector = next((each for each in able if str(each.seat) == selection.target), able[0])
    friend, turned = state[attack.target], _turned(state, attack, protector.seat)
    toggles = _toggles(state, attack, protector.seat)
    chosen = toggled(toggles, selection)
    judged = [protection.judge(game, state, attack, each) for each in _ways(state, attack, protector.seat, chosen)]
    offers = [each for each in judged if isinstance(each, Offer)]
    actions = [Action(key=each.move.maneuver, label=name_of(each.move), move=each.move) for each in offers]
    intro, notes = [game.describe(*turned)], list(terms_of(offers))
    if state.is_on(SHOW_ODDS):
        alone = game.odds(state, attack, None)
        intro.append(f"{friend}, undefended: {describe_odds(alone)}")
        odds = (describe_odds(game.odds(*turned, each.move)) for each in offers)
        actions = [replace(action, about=each) for action, each in zip(actions, odds, strict=True)]
        notes += [f"The odds are for when {protector} gets there."] if any(each.aborts for each in offers) else []
        notes += [ESTIMATED] if alone.is_estimate else []
    picks = tuple(Pick(key=str(each.seat), label=each.name, chosen=each is protector) for each in able)
    whom = [Picker(field="protector", picks=picks)] if len(able) > 1 else []
    return Menu(
        title=f"{protector.name} steps in for {friend.name} against {state[attack.attacker].name}?",
        intro=tuple(spell_out(state, line) for line in intro),
        actions=tuple(actions),
        notes=tuple(spell_out(state, line) for line in notes),
        ruled_out=tuple((name_of(it.move), spell_out(state, it.reason)) for it in judged if isinstance(it, RuledOut)),
        pickers=(*whom, *toggle_picker(toggles, selection)),
        footer=standing_of(state, protector.seat),
        selection=Selection(target=str(protector.seat), toggles=tuple(each.key for each in chosen)),
    )


def choose_step_in(state: Encounter, prompt_id: int, selection: Selection, key: str) -> moves.Defend:
    """The move behind an action of `step_in_menu`. `apply` judges it, and whether its sender may make it."""
    attack, seat = _attack_on(state, prompt_id), who.combatant_named(state, int(selection.target)).seat
    chosen = toggled(list(game_for(state.system).toggles(*_turned(state, attack, seat))), selection)
    return next(each for each in _ways(state, attack, seat, chosen) if each.maneuver == key)


def _attack_on(state: Encounter, prompt_id: int) -> OpenAttack:
    if (prompt := state.prompt(prompt_id)) is None:
        raise Refusal(PASSED, reason="passed")
    return state.attack(prompt.attack)


def _turned(state: Encounter, attack: OpenAttack, seat: int) -> tuple[Encounter, OpenAttack]:
    return game_for(state.system).redirected(state, attack, seat)


def _allies(state: Encounter, attack: OpenAttack) -> list[Combatant]:
    is_foe = state[attack.target].is_foe
    return [each for each in state.combatants.values() if each.is_foe == is_foe and each.seat not in attack.parties]


def _is_able(state: Encounter, attack: OpenAttack, ally: Combatant) -> bool:
    return any(protection.open_ways(game_for(state.system), state, attack, ally.seat))


def _able_for(state: Encounter, attack: OpenAttack, user: int) -> list[Combatant]:
    """Those whom this user could send in, their own first. If there are none, it refuses and says why."""
    allies = (each for each in _allies(state, attack) if who.may_act_for(state, user, each))
    theirs = sorted(allies, key=lambda each: each.player != user)
    if able := [each for each in theirs if _is_able(state, attack, each)]:
        return able
    friend = state[attack.target]
    if not theirs:
        own = f"Step in is for {friend.name}'s friends. Answer with one of the other buttons."
        other = f"You have nobody on {friend.name}'s side who could step in."
        raise Refusal(own if friend.player == user else other, reason="nobody to step in")
    last_resort = _ways(state, attack, theirs[0].seat, [])[-1]
    judged = protection.judge(game_for(state.system), state, attack, last_resort)
    assert isinstance(judged, RuledOut)
    raise Refusal(spell_out(state, judged.reason), reason="cannot step in")


def _ways(state: Encounter, attack: OpenAttack, seat: int, toggles: list[Toggle]) -> list[moves.Defend]:
    """Each way to step in, with those of the toggles that it takes."""
    game = game_for(state.system)
    paying = [each for each in toggles if each.options.keys() <= set(protection.PAYING)]
    return [
        amended(each, paying if each.maneuver == moves.TAKE else toggles, game)
        for each in protection.ways(game, attack, seat)
    ]


def _toggles(state: Encounter, attack: OpenAttack, seat: int) -> list[Toggle]:
    """Those of the protector's options that change some way of stepping in, and leave it legal."""
    game, plain = game_for(state.system), _ways(state, attack, seat, [])

    def helps(toggle: Toggle) -> bool:
        changed = (each for each in _ways(state, attack, seat, [toggle]) if each not in plain)
        return any(protection.is_open(game, state, attack, each) for each in changed)

    return list(filter(helps, game.toggles(*_turned(state, attack, seat))))
