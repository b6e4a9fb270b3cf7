"""The menu of a turn: whom to attack and with what, or what to do instead."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from rules import limits
from rules.engine.play import rehearse
from rules.engine.who import likeliest_targets
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.choices import MORE, POWERS, Action, Pick, Toggle, short_key
from rules.model.game import Game
from rules.model.scene import Scene
from rules.model.state import Combatant, Encounter, Prompt
from rules.text.names import listed
from rules.views.menus.parts import Menu, Picker, Selection, amended, toggle_picker, toggled
from rules.views.view import acting_with, is_decided

T = TypeVar("T")

_PASS = Action(key="pass", label="Pass", move=moves.Pass())
_DELAY = Action(key="delay", label="Delay", move=moves.Delay(), about="act later this round", group=MORE)
_FLEE = Action(key="flee", label="Flee", move=moves.Pass(flee=True), about="leave this fight", group=MORE)
_END = Action(key="end", label="End the fight", move=moves.End(), about="only the GM can")


class Turn:
    """A turn with a target and a weapon picked."""

    def __init__(self, game: Game, state: Encounter, prompt: Prompt, selection: Selection) -> None:
        self._game = game
        self._state = state
        self._prompt = prompt
        self._combatant = state[prompt.seat]
        self._targets = {str(each.seat): each for each in likeliest_targets(game, state, self._combatant)}
        self._weapons = game.weapons(state, prompt.seat)
        self._is_decided = is_decided(state)
        self._weapon = _picked(_likeliest_first(self._weapons, self._combatant), selection.weapon)
        self._selection = selection
        self._squad = acting_with(state, self._combatant)
        self._most = self._most_targets()
        self._aimed_at = self._picked_targets()

    def _most_targets(self) -> int:
        spreads = self._weapon and self._game.takes_several_targets(
            self._combatant, moves.Attack(target="", weapon=self._weapon)
        )
        return min(limits.TARGETS, len(self._squad) if len(self._squad) > 1 or not spreads else limits.TARGETS)

    def _picked_targets(self) -> list[Combatant]:
        """The picked targets or, with no pick, the likeliest. A pick that has since gone is dropped, never replaced."""
        if keys := self._selection.target:
            return [self._targets[key] for key in keys.split(".") if key in self._targets][: self._most]
        if self._is_decided:  # Once one side is down, nobody is a likely target.
            return []
        likeliest = list(self._targets.values())
        enemies = [each for each in likeliest if each.is_foe != self._combatant.is_foe and not self._game.fallen(each)]
        if not enemies and len(likeliest) > 1:  # Outside a duel, one press must not strike a friend.
            return [each for each in likeliest if _are_at_odds(self._combatant, each)][:1]
        if len(self._squad) == 1 or not enemies:
            return likeliest[:1]
        engaged = [each for each in enemies if any(member.last_target == each.seat for member in self._squad)]
        return (engaged or enemies)[: self._most]

    @cached_property
    def _plain_attack(self) -> moves.Attack | None:
        if not (self._aimed_at and self._weapon):
            return None
        first, *others = (each.seat for each in self._aimed_at)
        return moves.Attack(target=first, others=tuple(others) or None, weapon=self._weapon)

    @cached_property
    def _toggles(self) -> list[Toggle]:
        return list(self._game.attack_toggles(self._combatant, self._plain_attack)) if self._plain_attack else []

    def actions(self, closed: Container[str] = ()) -> Iterator[Action]:
        """Yield every action that the turn might offer, legal or not.

        The caller may add groups to `closed` while iterating. Once `POWERS` is in it, no more powers are worked out.
        """
        game, combatant = self._game, self._combatant
        attack = self._plain_attack and amended(self._plain_attack, self._toggled(), game)
        if attack:
            yield Action(key="attack", label=f"Attack {listed(each.name for each in self._aimed_at)}", move=attack)
        own = {each.key: each for each in game.turn_actions(combatant, attack)}
        rarer = [each for each in own.values() if each.group == MORE]
        yield from (each for each in own.values() if each.group != MORE)
        for power in game.power_actions(self._state, combatant, defending=False):
            yield replace(power, group=POWERS)
            if POWERS in closed:
                break
        yield from rarer
        if "pass" not in own:
            yield _PASS
        yield from (_DELAY, _FLEE, _END)

    def _toggled(self) -> list[Toggle]:
        return toggled(self._toggles, self._selection) if self._selection.toggles else []

    def menu(self, title: str, opened: str | None) -> Menu:
        sender = next(iter(self._state.owners(self._prompt)), None)
        intro = [f"Picked: {listed(each.label for each in self._toggled())}."] if self._toggled() else []
        legal: list[Action] = []
        closed: set[str] = set()
        for each in self.actions(closed):
            if each is _END or each.group in closed:
                continue
            trial = rehearse(self._state, replace(each.move, prompt=self._prompt.id), by=sender)
            if isinstance(trial, Refusal):
                intro += [str(trial)] if each.key == "attack" else []
            elif each.group and not _is_open(each.group, opened):
                legal.append(each)
                closed.add(each.group)
            else:
                with suppress(Refusal):
                    about = each.about or self._game.preview(trial, self._previewed(trial, each), each.move)
                    legal.append(replace(each, about=about))
        if self._is_decided:
            intro.append("One side has nobody left standing.")
            legal.insert(0, _END)
        elif self._targets and not self._aimed_at:
            intro.append("To attack, pick a target.")
        selection = Selection(
            target=".".join(str(each.seat) for each in self._aimed_at),
            toggles=tuple(each.key for each in self._toggled()),
            weapon=short_key(self._weapon) if self._weapon else "",
        )
        toggles = toggle_picker(self._toggles, self._selection, MORE) if _is_open(MORE, opened) else ()
        pickers = (*self._pickers(), *toggles) if self._targets else ()
        return Menu(title=title, intro=tuple(intro), actions=tuple(legal), pickers=pickers, selection=selection)

    def _previewed(self, trial: Scene, action: Action) -> int:
        """The seat to preview an action for. For a squad's attack, that is the last member to make it."""
        return trial.state.attacks[-1].attacker if isinstance(action.move, moves.Attack) else self._combatant.seat

    def _pickers(self) -> Iterator[Picker]:
        targets = (
            Pick(
                key=key,
                label=each.name,
                about=self._game.health(each).word,
                chosen=any(each is it for it in self._aimed_at),
            )
            for key, each in self._targets.items()
        )
        weapons = (
            Pick(key=short_key(name), label=name, about=about, chosen=name == self._weapon)
            for name, about in self._weapons.items()
        )
        most = min(self._most, len(self._targets))
        pickers = (
            Picker(field="target", picks=tuple(targets), most=most),
            Picker(field="weapon", picks=tuple(weapons)),
        )
        return (each for each in pickers if len(each.picks) > 1 or not all(pick.chosen for pick in each.picks))


def still_picked(selection: Selection, seat: int, before: Encounter, after: Encounter) -> Selection:
    """Carry a selection over to the `after` state, dropping targets who have fallen or left and a weapon that is lost.

    A weapon that was the default is dropped too, so that it follows the default, which a new form may change.
    """
    game = game_for(after.system)

    def is_kept(target: int) -> bool:
        was, now = before.combatants.get(target), after.combatants.get(target)
        return bool(was and now and game.fallen(now) in (None, game.fallen(was)))

    targets = ".".join(each for each in selection.target.split(".") if each and is_kept(int(each)))
    had, has = (list(_likeliest_first(game.weapons(each, seat), each[seat])) for each in (before, after))
    keeps_weapon = selection.weapon in had[1:] and selection.weapon in has
    return replace(selection, target=targets, weapon=selection.weapon if keeps_weapon else "")


def _likeliest_first(weapons: Iterable[str], combatant: Combatant) -> dict[str, str]:
    """Map each weapon's `short_key` to its name, with the combatant's `chosen_weapon` first."""
    return {short_key(name): name for name in sorted(weapons, key=lambda name: name != combatant.chosen_weapon)}


def _are_at_odds(one: Combatant, other: Combatant) -> bool:
    return one.last_target == other.seat or other.last_target == one.seat


def _is_open(group: str, opened: str | None) -> bool:
    return opened in (None, short_key(group))


def _picked(options: Mapping[str, T], key: str) -> T | None:
    """The option under `key`, or the first if there is no key. A pick that has since gone is None, never another."""
    return options.get(key) if key else next(iter(options.values()), None)
