"""A fight as one viewer may know it. Whatever is shown to people is built from this, so it cannot leak a secret."""

from dataclasses import dataclass

from rules.engine.lasting import describe_effect, in_use
from rules.engine.play import spell_out
from rules.engine.points import with_warnings
from rules.engine.rounds import precedence
from rules.engine.who import squad_name, with_squad
from rules.model.catalog import game_for, systems
from rules.model.characters import Points
from rules.model.events import Health
from rules.model.game import Game
from rules.model.state import Combatant, Condition, Encounter, OpenAttack, Prompt, PromptKind, SystemChoice
from rules.views.secrets import hidden_from, word_only


@dataclass(frozen=True, slots=True, kw_only=True)
class CombatantView:
    seat: int
    name: str
    player: int | None
    initiative: int | None
    health: Health
    fallen: str | None
    points: int | None
    named_points: tuple[Points, ...] = ()
    powers: tuple[str, ...] = ()
    """The powers in use, followed by the effects of conditions."""
    powers_in_use: tuple[str, ...] = ()
    actions: str
    conditions: tuple[Condition, ...]
    away: bool
    posted: bool
    squad: int | None = None
    squad_name: str = ""
    name_in_squad: str = ""
    """What tells them from the rest of their squad: the 2 of `Guard 2`."""
    is_hidden: bool = False
    """Only a GM's view has such foes."""
    is_copy: bool = False
    """They are a copy of a player's saved character, which another fight held when they joined."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PromptView:
    id: int
    kind: PromptKind
    name: str
    """The combatant that it concerns."""
    owners: tuple[int, ...]
    summary: str


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    name: str
    system: str
    system_title: str
    system_choice: SystemChoice = "fixed"
    points_name: str
    gms: tuple[int, ...]
    round: int
    turn: int | None
    paused: bool
    ended: bool
    combatants: tuple[CombatantView, ...]
    """In initiative order."""
    attacks: tuple[str, ...]
    waiting_for: tuple[str, ...]
    """The defenders of open attacks."""
    prompts: tuple[PromptView, ...]


def view(state: Encounter, viewer: int | None) -> View:
    game, hidden = game_for(state.system), hidden_from(state, viewer)
    placed = set(state.order)
    newcomers = sorted((each for each in state.combatants.values() if each.seat not in placed), key=precedence)
    everyone = [
        *(state[seat] for seat in state.order),
        *newcomers,
        *(each for seat, each in state.hidden.items() if seat not in hidden),
    ]
    return View(
        name=state.name,
        system=state.system,
        system_title=systems()[state.system].title,
        system_choice=state.system_choice,
        points_name=game.points_name,
        gms=state.gms,
        round=state.round,
        turn=state.turn,
        paused=state.paused is not None,
        ended=state.ended,
        combatants=tuple(_combatant(game, state, each, secret=each.seat in hidden) for each in everyone),
        attacks=tuple(_attack(state, each) for each in state.attacks),
        waiting_for=tuple(
            state[each.defender].name for each in state.attacks if each.stage not in ("queued", "chosen")
        ),
        prompts=tuple(prompt_view(state, each) for each in state.prompts if not each.suspended),
    )


def _combatant(game: Game, state: Encounter, combatant: Combatant, *, secret: bool) -> CombatantView:
    health = game.health(combatant)
    acting = not state.ended and combatant.first_round <= state.round and not game.cannot_act(state, combatant)
    squad = squad_name(with_squad(state, combatant)) if combatant.squad else ""
    return CombatantView(
        seat=combatant.seat,
        name=combatant.name,
        player=combatant.player,
        initiative=combatant.initiative.total if combatant.initiative else None,
        health=word_only(health) if secret else health,
        fallen=game.fallen(combatant),
        points=None if secret else game.vitals(combatant).points,
        named_points=() if secret else with_warnings(state, combatant),
        powers=in_use(state, combatant, only_open=True) if secret else in_force(state, combatant),
        powers_in_use=in_use(state, combatant, only_open=secret),
        actions=spell_out(state, game.actions_left(combatant)) if acting and not secret else "",
        conditions=_conditions(combatant, secret=secret),
        away=combatant.away is not None,
        posted=combatant.posted is not None,
        squad=combatant.squad,
        squad_name=squad,
        name_in_squad=combatant.name.removeprefix(f"{squad} ") if squad else "",
        is_hidden=combatant.seat in state.hidden,
        is_copy=combatant.copy_of is not None and not combatant.is_foe,
    )


def _conditions(combatant: Combatant, *, secret: bool) -> tuple[Condition, ...]:
    """Each named condition once, whatever gave it. A foe's are without their effects, and those always on."""
    shown: dict[str, Condition] = {}
    for each in (each for each in combatant.conditions if not (secret and each.always)):
        for name in each.names:
            is_whole = name == each.name and each.user is None and not secret
            shown.setdefault(
                name, each if is_whole else Condition(name=name, since=each.since, until=each.until, by=each.by)
            )
    return tuple(shown.values())


def in_force(state: Encounter, combatant: Combatant) -> tuple[str, ...]:
    labelled = (each for each in combatant.conditions if each.effect and each.user is None)
    return (*in_use(state, combatant), *(f"{each.name} ({describe_effect(each.effect)})" for each in labelled))


def _attack(state: Encounter, attack: OpenAttack) -> str:
    stage = {
        "queued": " (next in line)",
        "permission": " (the GM is asked)",
        "soak": " (has hit)",
        "defense": "",
        "chosen": " (has answered)",
    }
    return f"{state[attack.attacker].name} → {state[attack.target].name}: {attack.title}{stage[attack.stage]}"


def acting_with(state: Encounter, combatant: Combatant) -> list[Combatant]:
    """The combatants who act on this combatant's turn: their squad's members who still can, or else just them."""
    game = game_for(state.system)
    squad = with_squad(state, combatant)
    able = [each for each in squad if not game.cannot_act(state, each) and game.has_action(state, each.seat)]
    return able or [combatant]


def prompt_view(state: Encounter, prompt: Prompt) -> PromptView:
    combatant = state[prompt.seat]
    name = combatant.name
    if prompt.kind == "turn":
        turn = "further turn" if state.lap else "turn"
        summary = f"{combatant}'s {turn}"
        if len(members := acting_with(state, combatant)) > 1:
            name = f"{squad_name(members)} ×{len(members)}"
            summary = f"The {turn} of {name}"
    else:
        attack = state.attack(prompt.attack)
        summary = {
            "defense": f"{state[attack.attacker]} attacks {combatant} with {attack.title}",
            "soak": f"{combatant} is hit, and rolls to withstand it",
            "permission": f"{combatant} needs the GM's permission",
        }[prompt.kind]
    return PromptView(
        id=prompt.id,
        kind=prompt.kind,
        name=name,
        owners=state.owners(prompt),
        summary=spell_out(state, summary),
    )


def is_decided(state: Encounter) -> bool:
    """Whether one side has nobody left standing."""
    game, everyone = game_for(state.system), state.combatants.values()
    foes, players = [each for each in everyone if each.is_foe], [each for each in everyone if not each.is_foe]
    if foes and players:
        return all(map(game.fallen, foes)) or all(map(game.fallen, players))
    return sum(not game.fallen(each) for each in everyone) < 2
