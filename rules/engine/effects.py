"""A power taking effect on one target: what lasts, then points and healing, then wounds."""

from collections import Counter
from dataclasses import replace

from rules import limits
from rules.engine import conditions, lasting, points
from rules.model.catalog import game_for
from rules.model.characters import points_title
from rules.model.events import ConditionChange, EventKind
from rules.model.powers import Amount, Effect
from rules.model.scene import Scene
from rules.model.state import DEAD, Combatant, Condition, ConditionName
from rules.model.usage import Landing
from rules.sheets.powers.explaining import weapon_name
from rules.sheets.powers.writing import write_effect
from rules.sheets.vocabulary import capitalized
from rules.text.names import counted, listed

NOT_KEPT = "Between fights I keep only wounds and points, so what lasts is for the table."


def land(scene: Scene, landing: Landing) -> None:
    """Let the target resist, if the power allows that, and then have it take effect."""
    left: int | None = landing.successes
    if landing.power.resistance and left:
        left = game_for(scene.state.system).resist_power(scene, landing)
    if left is not None:
        take_effect(scene, replace(landing, successes=left))


def take_effect(scene: Scene, landing: Landing) -> None:
    """Apply the effects that follow from the successes that are left, and report them."""
    _Outcome(scene, landing).play()


def recur(scene: Scene) -> None:
    """Apply every effect that repeats each round. It runs as a round begins."""
    game = game_for(scene.state.system)
    for seat, bearer in scene.state.combatants.items():
        for each in bearer.conditions:
            power = each.each_round
            if power is None or scene[seat].has(DEAD) or (each.always and scene.state.round == 1):
                continue
            if game.health(scene[seat]).harm or any(effect.verb != "heals" for effect in power.effects):
                headline = f"{power.name} on {bearer}"
                take_effect(
                    scene, Landing(power=power, user=None, target=seat, headline=headline, is_open=each.is_open)
                )


def as_announced(effect: Effect, successes: int) -> str:
    """An effect with its amount worked out, for a target whose sheet is elsewhere."""
    resolved = replace(effect, amount=Amount(effect.amount.given(successes)), at=1)
    return write_effect(resolved, capitalized).replace(" -", " −")


def in_successes(successes: int) -> str:
    return counted(successes, "success", "successes") if successes else "no success"


def show_note(scene: Scene, note: str) -> None:
    if note:
        scene.show(f"“{note}”")


class _Outcome:
    def __init__(self, scene: Scene, landing: Landing) -> None:
        self.scene = scene
        self.game = game_for(scene.state.system)
        self.landing = landing
        self.power = landing.power
        self.seat = landing.target
        self.before = scene[landing.target]
        self.said: list[str] = []
        self.levels: int | None = None
        self.is_discreet = landing.is_open and scene.state.hides(landing.target)
        """The outcome is public and the target's sheet is not, so it must not show what the sheet holds."""

    def play(self) -> None:
        successes = self.landing.successes
        effects = [each for each in self.power.effects if each.follows_from(successes)]
        for each in (each for each in effects if each.verb == "ends"):
            self._end(each.what)
        self._keep(effects)
        wounds: Counter[str] = Counter()
        for each in effects:
            amount = min(each.amount.given(successes), limits.POOL)
            if not amount or (each.each_round and self.power.waits):
                continue
            if each.verb == "deals":
                wounds[each.what] += amount
            elif each.verb == "heals":
                self._heal(each.what, amount)
            elif each.verb in ("gains", "loses", "steals"):
                self._change_points(each, amount)
        if self.landing.shows_note and (successes or effects):
            show_note(self.scene, self.power.note)
        for kind, levels in wounds.items():
            words, lost = self.game.deal_levels(self.scene, self.landing, levels, kind)
            self.said.append(words)
            self.levels = (self.levels or 0) + lost
        if successes and effects and not any(each.amount.given(successes) for each in effects):
            self.scene.show("That is too few successes for any effect.")
        self._report()

    def _end(self, name: str) -> None:
        for each in conditions.called(self.scene[self.seat], name):
            self.scene.put_condition(self.seat, None, instead_of=each)
            if each.user is not None and (each.is_open or not self.is_discreet):
                self.said.append(f"ends {each.name}")
            elif each.user is None:
                self.said.append(f"no longer {conditions.wording(self.game, each.name)}")
        if self.scene[self.seat].has(ConditionName(name)):
            self.scene.remove_conditions(self.seat, ConditionName(name))
            self.said.append(f"no longer {conditions.wording(self.game, name)}")

    def _keep(self, effects: list[Effect]) -> None:
        scene, power, rounds = self.scene, self.power, self._rounds()
        kept = lasting.condition_of(self.game, power, self.landing.successes)
        lasts = rounds != 0 and (not kept.is_empty or (lasting.only_marks_time(power) and self.landing.successes > 0))
        alone = [
            ConditionName(it.what) for it in effects if it.verb == "leaves" and lasting.stands_alone(self.game, it.what)
        ]
        if lasts:
            self.said += filter(
                None, (lasting.describe_effect(kept.effect), *(f"gains {weapon_name(it)}" for it in kept.weapons))
            )
        self.said += (conditions.wording(self.game, each) for each in (*(kept.gives if lasts else ()), *alone))
        if scene.is_between_fights:
            if lasts or alone:
                scene.show(NOT_KEPT)
            return
        if lasts:
            self._put(kept, self._last_round(rounds))
        for name in alone:
            has_rounds = self.game.conditions[name].lasts is not None
            conditions.give(scene, scene[self.seat], name, rounds if has_rounds else None)

    def _rounds(self) -> int | None:
        duration, successes = self.power.duration, self.landing.successes
        return duration.given(successes or duration.per_successes) if isinstance(duration, Amount) else None

    def _last_round(self, rounds: int | None) -> int | None:
        """The round with which the effects end. This one counts only if the bearer can still act in it."""
        state, bearer = self.scene.state, self.before
        if rounds is None:
            return max(1, state.round) if self.power.duration == "this round" else None
        can_act = not self.game.cannot_act(state, bearer) and self.game.has_ordinary_action(state, self.seat)
        return max(state.round + (self.power.waits or not can_act), bearer.first_round) + rounds - 1

    def _put(self, kept: Condition, until: int | None) -> None:
        scene, bearer, waits = self.scene, self.scene[self.seat], self.power.waits
        now = scene.state.round
        kept = replace(
            kept, since=now + waits, until=until, waits=waits, user=self.landing.user, is_open=self.landing.is_open
        )
        earlier = lasting.in_force_as(bearer, self.power.name, waits=waits)
        lasting.keep(scene, self.seat, kept, instead_of=earlier)
        span = "for the fight" if until is None else "this round" if until == now else f"to the end of round {until}"
        repeats = (
            f", and {listed(as_announced(it, 1) for it in kept.each_round.effects)} as each round begins"
            if kept.each_round
            else ""
        )
        scene.show(f"It {'begins next round, and ' * waits}lasts {span}{repeats}.")

    def _heal(self, worst: str, levels: int) -> None:
        healed = self.game.heal_levels(self.scene, self.seat, levels, worst)
        # Anyone can see a foe's wounds close, though not how many.
        self.said.append(
            "no wound that it can heal" if not healed else "heals" if self.is_discreet else f"heals {healed}"
        )

    def _change_points(self, effect: Effect, amount: int) -> None:
        scene, name, user = self.scene, effect.what, self.landing.user
        if effect.verb != "steals":
            by = amount if effect.verb == "gains" else -amount
            change = points.adjust(scene, self.seat, name, by, is_named=user not in (None, self.seat))
            amount = amount if self.is_discreet else abs(change)
        elif name in points.all_points(self.game, self.before):
            amount = -points.adjust(scene, self.seat, name, -amount, is_named=True)
        else:
            amount, lost = self.game.drain(scene, self.seat, name, amount)
            self.levels = (self.levels or 0) + lost
        if effect.verb == "steals" and amount and user is not None:
            points.adjust(scene, user, name, amount, is_named=True)
        self.said.append(f"{effect.verb} {amount or 'no'} {points_title(name)}")

    def _report(self) -> None:
        scene, landing, after = self.scene, self.landing, self.scene[self.seat]
        scene.note(ConditionChange(self.seat, self.power.name, is_mention=True))
        health_changed = self.game.health(after).harm != self.game.health(self.before).harm
        if health_changed or self.levels is not None:
            scene.show(self.game.health(after))
        outcome = ", ".join(self.said) or (in_successes(landing.successes) if landing.was_rolled else "")
        kind: EventKind = "hit" if self.levels else "note"
        if self.power.is_hostile:
            kind = "hit" if landing.successes else "miss"
        scene.report(
            landing.headline + (f": {outcome}" if outcome and landing.tells_outcome else ""),
            kind,
            attack=landing.attack,
            secret=None if landing.is_open else self.seat,
            net_successes=landing.successes if landing.attack else None,
            levels=self.levels,
        )
        if not landing.is_open and scene.state.hides(self.seat):
            self._tell_the_table(after, health_changed=health_changed)

    def _tell_the_table(self, after: Combatant, *, health_changed: bool) -> None:
        """Report what anyone can see of a foe's secret power: wounds and conditions that come or go."""
        was, now = self.game.health(self.before), self.game.health(after)
        news = [f"is {conditions.wording(self.game, it)}" for it in after.named_conditions if not self.before.has(it)]
        news += (
            f"is no longer {conditions.wording(self.game, it)}"
            for it in self.before.named_conditions
            if not after.has(it)
        )
        if health_changed:
            self.scene.show(now)
            news.insert(0, "recovers" if now.harm < was.harm else "is hurt")
        if news:
            self.scene.report(f"{after} {listed(news)}")
