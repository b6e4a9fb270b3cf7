"""The menus of an attack: its defense, its soak, and the GM's permission."""

from rules.dice.bars import percent
from rules.engine.auto import auto
from rules.engine.defenses import defenses, name_of
from rules.model import moves
from rules.model.choices import Action, Offer, RuledOut, Toggle, short_key
from rules.model.game import Game
from rules.model.settings import SHOW_ODDS
from rules.model.state import Encounter, OpenAttack
from rules.views.menus.parts import Menu, Selection, amended, toggle_picker

_ALWAYS = Toggle(key="a", label="Always do this", about="Make my answer a standing order", options={"always": True})


def defense_answers(game: Game, state: Encounter, attack: OpenAttack, selection: Selection) -> dict[str, moves.Move]:
    """Every answer that a defense prompt might offer, legal or not, by its action's key."""
    chosen = [each for each in (*game.toggles(state, attack), _ALWAYS) if each.key in selection.toggles]
    answers: dict[str, moves.Move] = {_key(each): each for each in game.candidates(state, attack)}
    return {key: amended(move, chosen, game) for key, move in (answers | {"take": moves.Take()}).items()}


def defense_menu(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = [*game.toggles(state, attack), _ALWAYS]
    chosen = [each for each in toggles if each.key in selection.toggles]
    judged = defenses(game, state, attack, lambda move: amended(move, chosen, game))
    if attack.requested:
        waiting = "The GM's answer is awaited."
        judged = [
            RuledOut(move=each.move, reason=waiting) if isinstance(each, Offer) and each.permission else each
            for each in judged
        ]
    offers = [each for each in judged if isinstance(each, Offer)]
    costs = dict.fromkeys(each.cost for each in offers)
    # Expected harm would give away how hard a hidden foe hits before it has.
    with_harm = state[attack.target].is_foe or not state.hides(attack.attacker)

    take = amended(moves.Take(), chosen, game)
    answers: list[moves.Defend | None] = [*(each.move for each in offers), None]
    risks = [game.odds(state, attack, each) for each in answers] if state.is_on(SHOW_ODDS) or attack.rolled else []
    is_certain = bool(offers and risks) and all(each.hit == 1 for each in risks)

    def odds(place: int) -> str:
        if not state.is_on(SHOW_ODDS):
            return ""
        hit, harm = f"hit {percent(risks[place].hit)}", f"harm {risks[place].harm:.1f}"
        return _joined("" if is_certain else hit, harm if with_harm and risks[place].harm else "")

    def remark(place: int) -> str:
        cannot_turn = attack.rolled and not is_certain and risks[place].hit == 1
        return _joined("cannot turn this hit" if cannot_turn else "", offers[place].remark)

    advises = state.is_on(SHOW_ODDS)
    advised = auto(game, state, attack, [each for each in offers if not each.permission]) if advises else None
    actions = [
        Action(
            key=_key(each.move),
            label=name_of(each.move),
            move=each.move,
            about=_joined(each.strength, odds(place), remark(place), each.cost if len(costs) > 1 else ""),
            is_advised=each is advised,
        )
        for place, each in enumerate(offers)
    ]
    about = _joined("no defense", odds(-1))
    actions.append(Action(key="take", label="Take it", move=take, about=about, is_advised=advises and advised is None))
    return Menu(
        # An attack that has been rolled has just been shown, under much the same words.
        title=f"{state[attack.target].name}'s defense" if attack.rolled else title,
        intro=(
            game.describe(state, attack),
            "Nothing can turn this hit." if is_certain else "",
            *(f"A defense {cost}." for cost in costs if len(costs) == 1),
        ),
        actions=tuple(actions),
        ruled_out=tuple((name_of(each.move), each.reason) for each in judged if isinstance(each, RuledOut)),
        pickers=toggle_picker(toggles, selection),
    )


def _key(move: moves.Defend) -> str:
    return move.maneuver + (f"-{short_key(move.power)}" if move.power else "")


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def soak_menu(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = list(game.toggles(state, attack))
    move = amended(moves.Soak(), [each for each in toggles if each.key in selection.toggles], game)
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
