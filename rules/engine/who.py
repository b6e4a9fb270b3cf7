"""Which combatant a move means, and whether its sender may act for them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from rules import limits
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.game import Game
from rules.model.state import DEAD, Combatant, Encounter, PromptKind
from rules.text.names import find, fold, listed, matches, split_names

_NUMBER = re.compile(r" \d+$")
_USER = re.compile(r"<@!?([0-9]{1,19})>")
# The prompts that each move answers. Any other move is for whoever is being asked anything.
_ANSWERS: dict[type[moves.Move], tuple[PromptKind, ...]] = {
    moves.Attack: ("turn",),
    moves.Cast: ("turn",),
    moves.Pass: ("turn",),
    moves.Delay: ("turn",),
    moves.Escape: ("turn",),
    moves.Defend: ("defense", "turn"),
    moves.Take: ("defense",),
    moves.Soak: ("soak",),
}


def combatant_named(state: Encounter, who: moves.Who) -> Combatant:
    if isinstance(who, int):
        if who not in state.combatants:
            raise Refusal("That combatant has left the fight.")
        return state[who]
    if not state.combatants:
        raise Refusal("Nobody is in this fight yet. Use /encounter join or /encounter add.")
    if user := user_mentioned(who):
        return _played_alone_by(state, user)
    return find(who, {each.name: each for each in state.combatants.values()}, "combatant")


def user_mentioned(typed: str) -> int | None:
    """The id in `<@123>`, which is how `@someone` arrives."""
    found = _USER.fullmatch(typed.strip())
    return int(found[1]) if found else None


def _played_alone_by(state: Encounter, user: int) -> Combatant:
    theirs = played_by(state, user)
    if not theirs:
        raise Refusal("That person plays nobody in this fight. Name a combatant instead.")
    if len(theirs) > 1:
        raise Refusal(f"That person plays {listed(each.name for each in theirs)}. Name one of them instead.")
    return theirs[0]


def targets(
    state: Encounter, move: moves.Attack | moves.Cast | moves.Use, *, in_groups: bool = False
) -> list[Combatant]:
    """Whom a move is aimed at. With `in_groups`, a name may be a squad's, `foes` or `players`, less their dead."""
    named: list[moves.Who] = [move.target or ""]
    if isinstance(move.target, str):
        named = list(islice(_names_in(state, move.target), limits.TARGETS + 1))
    # Those who have left since it was posted are dropped.
    named += (seat for seat in move.options.get("others", ()) if seat in state.combatants)
    if in_groups:
        groups = [group(state, each) for each in named]
        named = [it.seat for each in groups for it in each if len(each) == 1 or not it.has(DEAD)]
    if len(named) > limits.TARGETS:
        raise Refusal(f"A move has at most {limits.TARGETS} targets, and that names more.")
    found = [combatant_named(state, each) for each in named or [""]]
    if twice := next((each for place, each in enumerate(found) if each in found[:place]), None):
        raise Refusal(f"That names {twice} twice. Name each target once.")
    return found


def likeliest_targets(game: Game, state: Encounter, attacker: Combatant) -> list[Combatant]:
    """Everyone who can be attacked, the likeliest first."""
    holders = {each.by for each in attacker.conditions}

    def unlikeliness(each: Combatant) -> tuple[bool, ...]:
        return (
            each.seat not in holders,
            each.is_foe == attacker.is_foe,
            game.fallen(each) is not None,
            each.seat != attacker.last_target,
            each.last_target != attacker.seat,
        )

    others = (each for each in state.combatants.values() if each is not attacker and not each.has(DEAD))
    return sorted((each for each in others if not attacker.squad or each.squad != attacker.squad), key=unlikeliness)


def _names_in(state: Encounter, typed: str) -> Iterator[str]:
    return split_names(typed, (each.name for each in state.combatants.values()))


def unnumbered(name: str) -> str:
    return _NUMBER.sub("", name)


def squad_name(members: Iterable[Combatant]) -> str:
    """A squad's name: the commonest of its members' names without the number, as `Guard` for `Guard 2`."""
    return Counter(unnumbered(each.name) for each in members).most_common(1)[0][0]


def squads(combatants: Iterable[Combatant]) -> dict[int, list[Combatant]]:
    found: dict[int, list[Combatant]] = {}
    for each in combatants:
        if each.squad is not None:
            found.setdefault(each.squad, []).append(each)
    return found


def with_squad(state: Encounter, combatant: Combatant) -> list[Combatant]:
    """The combatant's whole squad, or just the combatant. Hidden and visible members count as separate squads."""
    if combatant.squad is None:
        return [combatant]
    among = state.hidden if combatant.seat in state.hidden else state.combatants
    return [each for each in among.values() if each.squad == combatant.squad]


def squad_named(combatants: Collection[Combatant], who: moves.Who) -> list[Combatant]:
    """The members of the squad that this names, unless it names one combatant at least as well."""
    by_number = squads(combatants)
    if isinstance(who, int) or not by_number:
        return []
    alone = {each.name: [each] for each in combatants if each.squad is None}
    named = [(squad_name(members), members) for members in by_number.values()]
    found = matches(who, dict(named) | alone)
    if len(found) != 1 or found.keys() & alone.keys():
        return []
    namesakes = [members for name, members in named if name in found]
    if len(namesakes) > 1:
        raise Refusal(f"Several squads are called {next(iter(found))}. Use their prompt, or name one of them in full.")
    return namesakes[0]


def group(state: Encounter, who: moves.Who) -> list[Combatant]:
    """One combatant or a squad by name, or all the `foes` or `players`."""
    everyone = state.combatants.values()
    if is_side(state, who):
        word = fold(str(who))
        if found := [each for each in everyone if each.is_foe == (word == "foes")]:
            return found
        raise Refusal(f"There are no {word} in this fight yet.")
    return squad_named(everyone, who) or [combatant_named(state, who)]


def is_side(state: Encounter, who: moves.Who) -> bool:
    """Whether a name is `foes` or `players`, and no combatant's."""
    word = fold(who) if isinstance(who, str) else ""
    return word in ("foes", "players") and all(fold(each.name) != word for each in state.combatants.values())


def everyone_named(state: Encounter, typed: str) -> list[Combatant]:
    """The combatants in a list of names, squads and sides, each once."""
    names = islice(_names_in(state, typed), limits.COMBATANTS)
    return list({each.seat: each for name in names for each in group(state, name)}.values())


def played_by(state: Encounter, user: int | None) -> list[Combatant]:
    """The combatants that a user plays: their characters and, for a GM, the foes."""
    is_gm = user in state.gms
    return [each for each in state.combatants.values() if (is_gm if each.is_foe else each.player == user)]


def may_act_for(state: Encounter, user: int | None, combatant: Combatant) -> bool:
    return user in state.gms or (user is not None and combatant.player == user)


def require_control(scene: EngineScene, combatant: Combatant) -> Combatant:
    if not may_act_for(scene.state, scene.by, combatant):
        whose = "the GM's" if combatant.is_foe else "another player's"
        raise Refusal(f"{combatant} is {whose} combatant, and you can act only for your own.", reason="not yours")
    return combatant


def require_gm(scene: EngineScene, doing: str) -> None:
    if not scene.by_gm:
        raise Refusal(
            f"Only this encounter's GM can {doing}. Ask them, or have them add you with /encounter gm.",
            reason="not the GM",
        )


def subject(scene: EngineScene, move: moves.Move) -> Combatant:
    """The combatant that a move is for."""
    state = scene.state
    if move.prompt is not None and (prompt := state.prompt(move.prompt)):
        return require_control(scene, state[prompt.seat])
    if move.character is not None:
        return require_control(scene, combatant_named(state, move.character))
    friend = move.options.get("protect")
    guesses = _guesses(scene, move) if friend is None else _protectors(scene, combatant_named(state, friend))
    for candidates in guesses:
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise Refusal(f"That could be for {listed(map(str, candidates), 'or')}. Say which with character.")
    if scene.by_gm:
        raise Refusal("I cannot tell who that is for. Say who with character.")
    raise Refusal("You have no combatant in this fight. Bring one in with /encounter join.")


def _guesses(scene: EngineScene, move: moves.Move) -> Iterable[list[Combatant]]:
    """Who might be meant, the likeliest first."""
    state = scene.state
    mine = played_by(state, scene.by)
    asked = [_asked(state, move, kind) for kind in _ANSWERS.get(type(move), ("turn", "defense"))]
    my_seats = {each.seat for each in mine}
    for combatants in asked:
        yield [each for each in combatants if each.seat in my_seats]
    if scene.by_gm and isinstance(move, moves.Attack):
        # On a player's turn, a GM who attacks another player means a foe to do it.
        target = targets(state, move)[0]
        mine = [each for each in mine if each is not target]
        if target.is_foe or not mine:
            yield [each for each in asked[0] if each is not target]
    elif scene.by_gm and type(move) in _ANSWERS:
        yield asked[0]
    yield mine


def _protectors(scene: EngineScene, friend: Combatant) -> Iterable[list[Combatant]]:
    """Who might be meant to step in for this friend, the likeliest first. A GM means someone on the friend's side."""
    state = scene.state
    mine = [each for each in played_by(state, scene.by) if each.is_foe == friend.is_foe or not scene.by_gm]
    if state.turn not in (None, friend.seat) and not state.is_under_attack(friend.seat):
        acting = state[state.turn]
        if acting in mine or (scene.by_gm and acting.is_foe == friend.is_foe):
            yield [acting]
    parties = {friend.seat, *(each.attacker for each in state.attacks if each.target == friend.seat)}
    yield [each for each in mine if each.seat not in parties and not scene.game.cannot_act(state, each)]
    yield mine[:1]  # None of them can, and the refusal will say why.


def _asked(state: Encounter, move: moves.Move, kind: PromptKind) -> list[Combatant]:
    prompts = [each for each in state.prompts if each.kind == kind]
    if isinstance(move, moves.Defend) and move.against is not None and kind == "defense":
        attacker = combatant_named(state, move.against).seat
        prompts = [each for each in prompts if state.attack(each.attack).attacker == attacker]
    return [state[each.seat] for each in prompts]
