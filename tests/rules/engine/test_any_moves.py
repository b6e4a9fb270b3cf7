"""Whatever anyone does, in whatever order and under whatever settings, the fight stays sound."""

import os
import random
from collections import Counter
from copy import copy
from itertools import pairwise

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import rules
from rules import moves
from rules.engine import orders, undo
from rules.engine.play import is_legal
from rules.model.events import seats_in
from tests.rules.driver import GM, assert_storable, text_of
from tests.rules.random_moves import (
    USERS,
    random_arrival,
    random_move,
    random_protection,
    random_selection,
    random_settings,
)

# One seed stands for a whole move, which plays many times more moves than drawing each option would.
RNGS = st.integers(0, 2**32).map(random.Random)


def points_in(state):
    return {each.seat: each.named_points for each in rules.view(state, state.gms[0]).combatants}


def outside_groups(menu):
    actions = dict.fromkeys(each.group or (each.key, each.about) for each in menu.actions)
    return list(actions), [each for each in menu.pickers if not each.group], menu.intro, menu.selection


class AnyFight(RuleBasedStateMachine):
    systems = ()

    @initialize(rng=RNGS)
    def start(self, rng):
        self.state = rules.start(rng.choice(self.systems), gm=GM, settings=random_settings(rng))
        self.spent, self.stepped_in = Counter(), Counter()
        self.past = []
        self.open_prompts, self.used_ids = {}, set()
        for _ in range(rng.randint(2, 5)):
            self.attempt(moves.Add(player=rng.choice((None, *USERS)), **random_arrival(rng, self.state)), GM, rng)
        crowd = {"count": 3, "squad": True, "hidden": rng.random() < 0.5}
        if rng.random() < 0.4:
            self.attempt(moves.Add(**crowd, **random_arrival(rng, self.state)), GM, rng)
        if rng.random() < 0.95:
            self.attempt(moves.Begin(), GM, rng)

    def attempt(self, move, by, rng):
        """Whether the move was made."""
        before, stored, dice = self.state, repr(self.state), rng.getstate()
        legal = is_legal(before, move, by=by)
        try:
            outcome = rules.apply(before, move, rng, by=by)
        except rules.Refusal as refusal:
            outcome, reason = None, str(refusal)
        assert repr(before) == stored
        assert legal == (outcome is not None)
        if outcome is None:
            assert rng.getstate() == dice, f"dice were rolled before: {reason}"
            assert "\ue000" not in reason
            return False
        self.past.append((before, copy(self.spent)))
        self.state, self.events = outcome.state, outcome.events
        assert_storable(self.state, outcome.events)
        for event in rules.redact(outcome.events, rules.hidden_from(self.state, None)):
            assert self.state.hidden.keys().isdisjoint(seats_in(text_of([event])))
        self.count_move(move, before)
        for event in outcome.events:
            self.count_event(event)
        self.check_prompt_ids()
        return True

    def count_move(self, move, before):
        """Count what a move spends or gives back with no roll to show for it."""

    @rule(rng=RNGS)
    def anyone_does_anything(self, rng):
        for _ in range(4):
            self.attempt(*random_move(rng, self.state), rng)
            self.somebody_is_asked()
            self.no_action_is_used_twice()

    @precondition(lambda self: self.state.prompts and self.state.paused != "gm")
    @rule(rng=RNGS)
    def someone_presses_a_button(self, rng):
        prompt = rng.choice(self.state.prompts)
        menu = rules.menu(self.state, prompt, random_selection(rng, rules.menu(self.state, prompt)))
        actions = [each for each in menu.actions if each.key != "end"]
        sender = self.state.owners(prompt)[0]
        assert all(is_legal(self.state, each.move, by=sender) for each in actions)
        assert self.attempt(rng.choice([actions[0], *actions]).move, sender, rng)

    @precondition(lambda self: len(self.state.combatants) > 1)
    @rule(rng=RNGS)
    def someone_tries_to_act_again_and_again(self, rng):
        seat, target = rng.sample([*self.state.combatants], 2)
        attack, dodge = moves.Attack(character=seat, target=target), moves.Defend(character=seat, maneuver="dodge")
        for move in rng.choices((attack, attack, dodge, moves.Pass(character=seat)), k=3):
            if self.attempt(move, self.state.gms[0], rng) and move is attack:
                self.attempt(moves.Take(character=target), self.state.gms[0], rng)
            self.no_action_is_used_twice()

    @precondition(lambda self: self.state.prompts)
    @rule(rng=RNGS)
    def time_runs_out(self, rng):
        prompt = rng.choice(self.state.prompts)
        acts = orders.acts_on_timeout(self.state, prompt)
        assert self.attempt(moves.Timeout(prompt=prompt.id), None, rng) == acts
        assert not acts or self.state.prompt(prompt.id) is None

    @rule(rng=RNGS)
    def settings_change_or_a_move_is_undone(self, rng):
        if rng.random() < 0.3 and self.past:
            earlier, self.spent = self.past.pop()
            self.state = undo.rewind(self.state, earlier)
            assert points_in(self.state) == points_in(earlier)
            assert self.used_ids.isdisjoint(each.id for each in self.state.prompts)
            self.check_prompt_ids()
        elif rng.random() < 0.3:
            self.state = rules.configure(self.state, random_settings(rng))
            self.attempt(moves.Refresh(), None, rng)

    def check_prompt_ids(self):
        now = {each.id: (each.kind, each.seat, each.attack) for each in self.state.prompts}
        assert len(now) == len(self.state.prompts)
        for number, prompt in now.items():
            assert number not in self.used_ids or self.open_prompts.get(number) == prompt
        self.open_prompts = now
        self.used_ids.update(now)

    @invariant()
    def somebody_is_asked(self):
        state = self.state
        waits = any(not each.suspended and state.owners(each) for each in state.prompts)
        assert waits or state.paused or state.ended or not state.round

    @invariant()
    def menus_and_views_can_be_built(self):
        for prompt in self.state.prompts:
            menu = rules.menu(self.state, prompt)
            for choices in (menu.actions, *(each.picks for each in menu.pickers)):
                assert len({each.key for each in choices}) == len(choices) > 0
        for viewer, known in ((self.state.gms[0], self.state.everyone), (None, self.state.combatants)):
            assert sorted(each.seat for each in rules.view(self.state, viewer).combatants) == sorted(known)

    @invariant()
    def a_menu_with_its_groups_closed_lacks_only_what_is_in_them(self):
        for prompt in self.state.prompts:
            whole, closed = (rules.menu(self.state, prompt, opened=each) for each in (None, ""))
            assert outside_groups(closed) == outside_groups(whole)

    @invariant()
    def state_comes_back_from_storage(self):
        assert_storable(self.state)


class StorytellerFight(AnyFight):
    systems = ("mage-revised", "vampire-revised", "v20", "m20", "w20")

    def count_event(self, event):
        if event.kind == "round":
            self.spent.clear()
        rolls = [(roll.kind, roll.by) for roll in rules.rolls_in([event])]
        for last, (kind, seat) in pairwise([None, *rolls]):
            is_counter = kind == "attack" and last == ("defense", seat)
            self.spent[seat] += kind in ("attack", "defense") and not is_counter

    @precondition(lambda self: self.state.combatants)
    @rule(rng=RNGS)
    def someone_presses_a_power(self, rng):
        seat = rng.choice([*self.state.combatants])
        if actions := rules.powers_menu(self.state, seat).actions:
            move = rules.choose_power(self.state, seat, rng.choice(actions).key)
            assert self.attempt(move, self.state[seat].player or self.state.gms[0], rng)

    @precondition(lambda self: len(self.state.combatants) > 2)
    @rule(rng=RNGS)
    def someone_steps_in_before_or_after_an_attack(self, rng):
        attacker, friend, protector = rng.sample([*self.state.combatants], 3)
        steps = [moves.Attack(character=attacker, target=friend), random_protection(rng, protector, friend)]
        for move in rng.sample(steps, 2):
            before = self.state
            if self.attempt(move, before.gms[0], rng):
                self.check_friend_is_spared(before, friend)
            self.no_action_is_used_twice()

    @precondition(lambda self: not self.state.paused)
    @rule(rng=RNGS)
    def what_the_step_in_button_offers_is_accepted(self, rng):
        before, gm = self.state, self.state.gms[0]
        if prompt := next((each for each in before.prompts if rules.can_step_in(before, each)), None):
            picked = rules.NOTHING_PICKED
            for _ in range(2):  # Who steps in decides which options there are.
                menu = rules.step_in_menu(before, prompt.id, gm, picked)
                picks = {each.field: rng.choice(each.picks).key for each in menu.pickers}
                target = picked.target or picks.get("protector", "")
                picked = rules.Selection(target=target, toggles=(picks.get("toggles", ""),))
            menu = rules.step_in_menu(before, prompt.id, gm, picked)
            action = rng.choice(menu.actions)
            assert rules.choose_step_in(before, prompt.id, menu.selection, action.key) == action.move
            assert self.attempt(action.move, gm, rng)
            self.stepped_in["by button"] += 1
            self.check_friend_is_spared(before, prompt.seat)

    def check_friend_is_spared(self, before, friend):
        """Whoever is stepped in for neither rolls nor is hurt in that exchange, and is no longer asked about it."""
        for event in self.events:
            if f"steps in for {before[friend]}." in text_of([event]):
                self.stepped_in["ahead" if event.attack > before.last_id else "at once"] += 1
                assert all(roll.by != friend for roll in rules.rolls_in([event]) if roll.kind != "abort")
                assert all(step.seat != friend for step in event.steps if isinstance(step, rules.Health))
                assert all(each.seat != friend for each in self.state.prompts if each.attack == event.attack)

    @invariant()
    def points_stay_in_range(self):
        for seat, points in points_in(self.state).items():
            assert all(0 <= self.state.everyone[seat].status.points[each.name] <= each.most for each in points)

    @invariant()
    def no_action_is_used_twice(self):
        for seat, each in self.state.combatants.items():
            actions = each.status.actions
            left = actions.left
            assert min(left.actions, left.defenses, left.extra) >= 0
            assert self.spent[seat] <= actions.used
            if actions.desperate:
                assert actions.used == actions.desperate_defenses
            else:
                accounted = actions.used + len(actions.declared) + left.size + left.extra
                assert accounted == actions.plan.size + actions.plan.extra


class ZeroSpaceFight(AnyFight):
    systems = ("zerospace", "rough-magic")

    def count_move(self, move, before):
        asked = before.prompt(move.prompt)
        seat = asked.seat if asked else move.character
        is_declared = isinstance(move, moves.Defend) and not before.is_under_attack(seat)
        if is_declared or isinstance(move, moves.Pass):
            self.spent[seat] += 1
        elif isinstance(move, moves.Cancel):
            still_open = {each.id for each in self.state.attacks}
            self.spent.subtract(each.attacker for each in before.attacks if each.rolled and each.id not in still_open)

    def count_event(self, event):
        if event.kind == "round":
            # Each round pays for one action, and one that went unused is lost.
            self.spent = Counter({seat: count - 1 for seat, count in self.spent.items() if count > 1})
        rolls = [*rules.rolls_in([event])]
        attackers = [roll.by for roll in rolls if roll.kind == "attack"]
        # A defense that comes with the attack's own roll was declared, and paid for, earlier.
        self.spent.update(attackers or [roll.by for roll in rolls if roll.kind == "defense"])

    @invariant()
    def no_action_is_used_twice(self):
        for seat, each in self.state.combatants.items():
            assert self.spent[seat] <= 1 + each.status.owes_turn


def test_random_fights_reach_every_kind_of_stepping_in():
    reached = Counter()
    for rng in map(random.Random, range(30)):
        fight = StorytellerFight()
        fight.start(rng)
        for _ in range(4 * (len(fight.state.combatants) > 2)):
            fight.someone_steps_in_before_or_after_an_attack(rng)
            fight.what_the_step_in_button_offers_is_accepted(rng)
        reached += fight.stepped_in
    assert reached.keys() == {"ahead", "at once", "by button"}


# For a long run: FIGHTS=2000 pytest tests/rules/engine/test_any_moves.py
SETTINGS = settings(
    max_examples=int(os.environ.get("FIGHTS", "25")),
    stateful_step_count=60,
    suppress_health_check=list(HealthCheck),
)

TestStoryteller, TestZeroSpace = StorytellerFight.TestCase, ZeroSpaceFight.TestCase
TestStoryteller.settings = TestZeroSpace.settings = SETTINGS
