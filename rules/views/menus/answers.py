"""The menus of an attack: its defense, its soak, and the GM's permission."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rules.dice.bars import percent
from rules.engine.auto import advise
from rules.engine.defenses import defenses, name_of
from rules.model import moves
from rules.model.choices import Action, Odds, Offer, RuledOut, Toggle, short_key
from rules.model.game import Game
from rules.model.settings import SHOW_ODDS
from rules.model.state import Encounter, OpenAttack
from rules.text.names import listed
from rules.views.menus.parts import Menu, Selection, amended, toggle_picker, toggled

_ALWAYS = Toggle(key="a", label="Always do this", about="Make my answer a standing order", options={"always": True})
_NOTABLE_FALL = 0.05
ESTIMATED = "Estimates, as the foe's damage is secret."


def defense_answers(game: Game, state: Encounter, attack: OpenAttack, selection: Selection) -> dict[str, moves.Move]:
    """Every answer that a defense prompt might offer, legal or not, by its action's key."""
    chosen = toggled([*game.toggles(state, attack), _ALWAYS], selection)
    answers: dict[str, moves.Move] = {_key(each): each for each in game.candidates(state, attack)}
    return {key: amended(move, chosen, game) for key, move in (answers | {"take": moves.Take()}).items()}


def defense_menu(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = [*game.toggles(state, attack), _ALWAYS]
    chosen = toggled(toggles, selection)
    judged = defenses(game, state, attack, lambda move: amended(move, chosen, game))
    if attack.requested:
        waiting = "The GM's answer is awaited."
        judged = [
            RuledOut(move=each.move, reason=waiting) if isinstance(each, Offer) and each.permission else each
            for each in judged
        ]
    offers = [each for each in judged if isinstance(each, Offer)]
    take = amended(moves.Take(), chosen, game)
    actions = [
        *(Action(key=_key(each.move), label=name_of(each.move), move=each.move) for each in offers),
        Action(key="take", label="Take it", move=take),
    ]
    notes, odds = list(terms_of(offers)), []
    if state.is_on(SHOW_ODDS) or attack.rolled:
        odds = [*(game.odds(state, attack, each.move) for each in offers), game.odds_of_taking(state, attack, take)]
    if state.is_on(SHOW_ODDS):
        actions = [replace(action, about=describe_odds(each)) for action, each in zip(actions, odds, strict=True)]
        advice = advise(game, state, attack, offers, odds[-1])
        starred = offers.index(advice.offer) if advice.offer else -1
        actions[starred] = replace(actions[starred], is_advised=True, reason=advice.reason)
        notes += [ESTIMATED] if odds[-1].is_estimate else []
    return Menu(
        # An attack that has been rolled has just been shown, under much the same words.
        title=f"{state[attack.target].name}'s defense" if attack.rolled else title,
        intro=(game.describe(state, attack), _cannot_turn(offers, odds)),
        actions=tuple(actions),
        notes=tuple(notes),
        ruled_out=tuple((name_of(each.move), each.reason) for each in judged if isinstance(each, RuledOut)),
        pickers=toggle_picker(toggles, selection),
        selection=replace(selection, toggles=tuple(each.key for each in chosen)),
    )


def describe_odds(odds: Odds) -> str:
    """An answer's figures, such as `hit 80%, 1.6 wounds, out 12%`."""
    figures = [f"hit {percent(odds.hit)}"]
    if odds.harm:
        figures.append(f"{odds.harm:.1f} wounds" if round(odds.harm, 1) else "<0.1 wounds")
    if odds.fall >= _NOTABLE_FALL:
        figures.append(f"out {percent(odds.fall)}")
    return ", ".join(figures)


def terms_of(offers: Sequence[Offer]) -> Iterator[str]:
    """A sentence for each cost among these defenses: `Block (5 dice) or Dodge (7 dice) takes your action.`"""
    for cost in dict.fromkeys(each.cost for each in offers):
        runs = groupby(
            (each for each in offers if each.cost == cost), lambda each: (each.move.maneuver, _strength(each))
        )
        named = (f"{_joint_name(list(alike))} ({strength})" for (_, strength), alike in runs)
        yield f"{listed(named, 'or')} {cost}."


def _strength(offer: Offer) -> str:
    return ", ".join(filter(None, (offer.strength, offer.remark)))


def _joint_name(alike: Sequence[Offer]) -> str:
    """One name for defenses that differ only in their power: `Block with Blast or Torment`."""
    return name_of(replace(alike[0].move, power=listed((each.move.power for each in alike if each.move.power), "or")))


def _cannot_turn(offers: Sequence[Offer], odds: Sequence[Odds]) -> str:
    """A warning of the defenses that leave a hit certain. It is given even at a table that shows no odds."""
    futile = [name_of(offer.move) for offer, each in zip(offers, odds, strict=False) if each.hit == 1]
    if not futile:
        return ""
    return "Nothing can turn this hit." if len(futile) == len(offers) else f"{listed(futile)} cannot turn this hit."


def _key(move: moves.Defend) -> str:
    return move.maneuver + (f"-{short_key(move.power)}" if move.power else "")


def soak_menu(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = list(game.toggles(state, attack))
    move = amended(moves.Soak(), toggled(toggles, selection), game)
    return Menu(
        title=title,
        intro=(game.describe(state, attack),),
        actions=(Action(key="soak", label="Roll", move=move),),
        pickers=toggle_picker(toggles, selection),
    )


def permission_menu(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    asked = (f"{name_of(attack.requested)}, against {attack.title}?",) if attack.requested else ()
    return Menu(
        title=title,
        intro=(*asked, "The answer stands for the rest of this fight."),
        actions=(
            Action(key="allow", label="Allow", move=moves.Rule(allow=True)),
            Action(key="refuse", label="Refuse", move=moves.Rule(allow=False)),
        ),
    )
