"""A character between fights. The game's rules see them as alone in an encounter that has not begun."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.dice.source import Dice
from rules.engine.options import check_needs_no_encounter
from rules.engine.play import Outcome, configure, make, names_in_refusals
from rules.engine.points import called, full_points, plain_name, with_warnings
from rules.engine.rehearsal import NO_DICE
from rules.engine.scene import EngineScene
from rules.engine.sheet_rolls import doubted_rolls
from rules.engine.vitals import VitalsChange, changed, vitals_of, with_vitals
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.characters import EXPERIENCE, ListedPower, Overview, Points, Readiness, Vitals, as_named_among
from rules.model.events import Health
from rules.model.powers import NEW_NIGHT as NEW_NIGHT
from rules.model.standalone import Party
from rules.model.state import Combatant, Encounter
from rules.text.names import clean_name, fold, quote

SEAT = 1
_PLAYER = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """What a sheet shows."""

    health: Health
    points_name: str
    points: int | None
    full_points: int | None
    named_points: tuple[Points, ...]
    defenses: tuple[Readiness, ...]
    overview: Overview
    powers: tuple[ListedPower, ...]
    stats: str

    @property
    def game_points(self) -> Points | None:
        """The points that all of the game's characters have, if any. More than a full pool shows no maximum."""
        if self.points is None:
            return None
        most = self.full_points if self.points <= (self.full_points or 0) else None
        return Points(name=self.points_name, left=self.points, most=most)

    @property
    def points_text(self) -> str:
        """The points as text, such as `Willpower 4/5`. Empty in a game that has no points."""
        return f"{self.points_name} {points.figures}" if (points := self.game_points) else ""


def _combatant(system: str, sheet: object, vitals: Vitals, name: str = "") -> Combatant:
    newcomer = Combatant(seat=SEAT, name=name, player=_PLAYER, sheet=sheet, status=None)
    return with_vitals(game_for(system), newcomer, vitals)


def alone(system: str, party: Party, chosen: Mapping[str, str]) -> Encounter:
    """Build an encounter that holds only this character, at `SEAT`, under the settings that a table has chosen."""
    combatants = {SEAT: _combatant(system, party.sheet, party.vitals, party.name)}
    state = Encounter(system=system, name="", gms=(_PLAYER,), combatants=combatants, is_between_fights=True)
    return configure(state, chosen)


def has_new_night(state: Encounter) -> bool:
    """Whether someone who is `alone` has a `NEW_NIGHT` to use, from their game's library or their own sheet."""
    return fold(NEW_NIGHT) in map(fold, game_for(state.system).powers(state, state[SEAT]))


def with_points(system: str, party: Party, typed: str) -> object:
    """Return the sheet on which a `Gain` of these points will work: the party's own, or that with the points added."""
    game = game_for(system)
    if called(game, _combatant(system, party.sheet, party.vitals), typed):
        return party.sheet
    name = as_named_among(clean_name(plain_name(typed), "name for points"), EXPERIENCE[:1])
    try:
        sheet = game.with_points(party.sheet, name)
        if not all(_reads_back(system, sheet, each) for each in (Vitals(), Vitals(named_points={name: 1}))):
            raise Refusal("A sheet cannot keep that name. Give one or two plain words, such as XP.")
    except Refusal as refusal:
        raise Refusal(f"{party.name} has no points called {quote(typed)}. {refusal}") from None
    return sheet


def _reads_back(system: str, sheet: object, vitals: Vitals) -> bool:
    """Whether the sheet's points survive being written out, as for an export or the edit box."""
    game = game_for(system)
    read = game.read_sheet(game.write_sheet(sheet, vitals))
    return in_full(system, read.sheet, read.vitals) == in_full(system, sheet, vitals)


def in_full(system: str, sheet: object, vitals: Vitals) -> Vitals:
    """Clip the vitals to what the sheet has room for, and give an explicit number for each kind of points on it."""
    return vitals_of(game_for(system), _combatant(system, sheet, vitals))


def fitted(system: str, sheet: object, vitals: Vitals) -> Vitals:
    """Like `in_full`, but omit points that are at their starting value, so that they follow a change to the sheet."""
    kept, fresh = in_full(system, sheet, vitals), in_full(system, sheet, Vitals())
    return replace(
        kept,
        points=None if kept.points == fresh.points else kept.points,
        named_points={name: left for name, left in kept.named_points.items() if left != fresh.named_points[name]},
    )


def unclipped(system: str, sheet: object, vitals: Vitals) -> Vitals:
    """Like `in_full`, but keep any wounds and kinds of points that the sheet has no room for."""
    shown = in_full(system, sheet, vitals)
    return replace(shown, health=vitals.health, named_points={**vitals.named_points, **shown.named_points})


def after_change(system: str, sheet: object, vitals: Vitals, change: VitalsChange) -> Vitals:
    """Apply a change made in a fight to a saved character's `unclipped` vitals, and return the vitals to save.

    What the saved sheet has no room for is kept, since the fight's sheet may have room, and may yet heal or spend it.
    """
    if change.heals_all:
        healed = in_full(system, sheet, play(alone(system, Party("", sheet, vitals), {}), moves.Heal(), NO_DICE)[1])
        whole = replace(healed, named_points=vitals.named_points)
    else:
        whole = changed(system, vitals, change)
    kept, on_the_sheet = fitted(system, sheet, whole), in_full(system, sheet, whole).named_points
    others = {name: left for name, left in whole.named_points.items() if name not in on_the_sheet}
    return replace(kept, health=whole.health, named_points={**kept.named_points, **others})


def caught_up(system: str, combatant: Combatant, change: VitalsChange) -> Combatant:
    """Return the combatant updated with a change that their saved character underwent outside the fight."""
    game = game_for(system)
    return with_vitals(game, combatant, changed(system, vitals_of(game, combatant), change))


def play(state: Encounter, move: moves.Move, dice: Dice) -> tuple[Outcome, Vitals]:
    """Make a move for someone who is `alone`. Returns what happened, and the vitals to save."""
    scene, move = EngineScene(state, dice, _PLAYER), replace(move, character=SEAT)
    with names_in_refusals(state):
        check_needs_no_encounter(scene.game, move)
        make(scene, move)
    vitals = fitted(state.system, scene[SEAT].sheet, vitals_of(scene.game, scene[SEAT]))
    return Outcome(scene.state, tuple(scene.events)), vitals


def profile(state: Encounter, seat: int = SEAT) -> Profile:
    """Gather what a sheet shows for one seat, in a real fight or in an encounter built by `alone`."""
    game, combatant = game_for(state.system), state[seat]
    overview = game.overview(state, combatant)
    return Profile(
        health=game.health(combatant),
        points_name=game.points_name,
        points=game.vitals(combatant).points,
        full_points=full_points(game, combatant),
        named_points=with_warnings(state, combatant),
        defenses=tuple(game.readiness(state, combatant)),
        overview=replace(overview, doubts=(*overview.doubts, *doubted_rolls(game, combatant.sheet))),
        powers=tuple(game.listed_powers(combatant.sheet)),
        stats=game.write_sheet(combatant.sheet, Vitals()),
    )
