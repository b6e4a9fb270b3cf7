"""What one viewer may know. Whatever is shown to people is built from these, so it cannot leak a foe's secrets."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from rules.core import moves
from rules.core.catalog import game_for, systems
from rules.core.events import Event, Health, Remark, Roll, Step, Sum, Term, total
from rules.core.game import Game
from rules.core.play import spell_out
from rules.core.rounds import precedence
from rules.core.state import Combatant, Condition, Encounter, OpenAttack, Prompt, PromptKind


@dataclass(frozen=True, slots=True, kw_only=True)
class CombatantView:
    seat: int
    name: str
    player: int | None
    initiative: int | None
    health: Health
    fallen: str | None
    points: int | None
    actions: str
    conditions: tuple[Condition, ...]
    away: bool
    posted: bool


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


def sees_secrets(state: Encounter, viewer: int | None) -> bool:
    """A `viewer` of None is the whole channel."""
    return viewer in state.gms or not state.is_on("hide_foes")


def hidden_from(state: Encounter, viewer: int | None) -> frozenset[int]:
    """The seats whose secrets this viewer may not see. Anyone who has left may have been a foe."""
    if sees_secrets(state, viewer):
        return frozenset()
    players = (seat for seat, each in state.combatants.items() if not each.is_foe)
    return frozenset(range(1, state.last_seat + 1)).difference(players)


def view(state: Encounter, viewer: int | None) -> View:
    game, hidden = game_for(state.system), hidden_from(state, viewer)
    placed = set(state.order)
    newcomers = sorted((each for each in state.combatants.values() if each.seat not in placed), key=precedence)
    everyone = [*(state[seat] for seat in state.order), *newcomers]
    return View(
        name=state.name,
        system=state.system,
        system_title=systems()[state.system].title,
        points_name=game.points_name,
        gms=state.gms,
        round=state.round,
        turn=state.turn,
        paused=state.paused is not None,
        ended=state.ended,
        combatants=tuple(_combatant(game, state, each, secret=each.seat in hidden) for each in everyone),
        attacks=tuple(_attack(state, each) for each in state.attacks),
        waiting_for=tuple(state[each.defender].name for each in state.attacks if each.stage != "queued"),
        prompts=tuple(prompt_view(state, each) for each in state.prompts if not each.suspended),
    )


def _combatant(game: Game, state: Encounter, combatant: Combatant, *, secret: bool) -> CombatantView:
    health = game.health(combatant)
    acting = not state.ended and combatant.first_round <= state.round and not game.cannot_act(state, combatant)
    return CombatantView(
        seat=combatant.seat,
        name=combatant.name,
        player=combatant.player,
        initiative=combatant.initiative.total if combatant.initiative else None,
        health=_word_only(health) if secret else health,
        fallen=game.fallen(combatant),
        points=None if secret else game.vitals(combatant).points,
        actions=game.actions_left(combatant) if acting and not secret else "",
        conditions=combatant.conditions,
        away=combatant.away is not None,
        posted=combatant.posted is not None,
    )


def _attack(state: Encounter, attack: OpenAttack) -> str:
    stage = {"queued": " (next in line)", "permission": " (the GM is asked)", "soak": " (has hit)", "defense": ""}
    return f"{state[attack.attacker].name} → {state[attack.target].name}: {attack.title}{stage[attack.stage]}"


def prompt_view(state: Encounter, prompt: Prompt) -> PromptView:
    combatant = state[prompt.seat]
    if prompt.kind == "turn":
        summary = f"{combatant}'s {'further ' if state.lap else ''}turn"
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
        name=combatant.name,
        owners=state.owners(prompt),
        summary=spell_out(state, summary),
    )


def redact(events: Iterable[Event], hidden: Container[int]) -> list[Event]:
    """The events without what they tell of the hidden seats."""
    return [
        replace(event, steps=tuple(filter(None, (_redact_step(step, hidden) for step in event.steps))))
        for event in events
        if event.secret not in hidden
    ]


def secrets_in(events: Iterable[Event], hidden: Container[int]) -> list[str]:
    """The headlines and remarks that `redact` takes out."""
    lines = []
    for event in events:
        whole = event.secret in hidden
        lines += [event.headline] if whole else []
        lines += [step.text for step in event.steps if isinstance(step, Remark) and (whole or step.secret in hidden)]
    return lines


def is_confidential(state: Encounter, move: moves.Move, events: Iterable[Event], sender: int) -> bool:
    """Whether the command itself must stay private, for Discord shows its options beside a public answer."""
    if isinstance(move, moves.Attack) and move.rolled:
        return True
    if sender not in state.gms or not state.is_on("hide_foes"):
        return False
    if isinstance(move, moves.Attack):
        return any((move.reserve, move.pool, move.willpower, move.specialty, move.split, move.plot_point))
    if isinstance(move, moves.Add) and move.player is None:
        return True
    telling = (moves.Edit, moves.Plan, moves.SetOrders, moves.Heal, moves.Defend, moves.Pass)
    return isinstance(move, telling) and bool(secrets_in(events, hidden_from(state, None)))


def _redact_step(step: Step, hidden: Container[int]) -> Step | None:
    if isinstance(step, Health):
        return _word_only(step) if step.seat in hidden else step
    if step.secret in hidden:
        return Remark(step.instead) if isinstance(step, Remark) and step.instead else None
    if isinstance(step, Roll):
        return replace(step, sums=tuple(_redact_sum(each, hidden) for each in step.sums))
    return step


def _redact_sum(parts: Sum, hidden: Container[int]) -> Sum:
    """Secret terms become one bare number, where the first of them stood."""
    secret = [term for term in parts.terms if term.secret in hidden]
    if not secret:
        return parts
    shown = [term for term in parts.terms if term.secret not in hidden]
    shown.insert(parts.terms.index(secret[0]), Term(total(secret)))
    return Sum(parts.label, tuple(shown))


def _word_only(health: Health) -> Health:
    return Health(seat=health.seat, word=health.word, marks=health.word)
