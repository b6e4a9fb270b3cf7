"""Who is in the fight: arrivals, changes and departures."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rules import limits
from rules.engine import attacks, turns, who
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.characters import Reading
from rules.model.events import Remark
from rules.model.game import Game
from rules.model.state import Combatant, Encounter, Initiative
from rules.text.names import clean_name, find, fold, listed, spelling

# A heading such as `Physical:` is no part of the first rating under it.
_BETWEEN_ENTRIES = re.compile(r"^\w+: (?=[^\d(]+ \d)|, (?![^()]*\))")


def add(scene: EngineScene, move: moves.Add) -> None:
    who.require_gm(scene, "add combatants (players use /encounter join)")
    if move.player is not None and (given := [name for name in ("minor", "squad", "hidden") if getattr(move, name)]):
        raise Refusal(f"Only a foe can be {listed(given, 'or')}. Leave that out, or leave out player.")
    if move.squad and (move.count or 1) < 2:
        raise Refusal("A squad takes a count of 2 or more.")
    seats = _arrive(scene, move, player=move.player, count=move.count or 1)
    for each in map(scene.__getitem__, seats if move.player is None else ()):
        minor = each.minor if move.minor is None else move.minor
        scene.put(replace(each, minor=minor, squad=seats[0] if move.squad else None, added_by=scene.by))
    announce(scene, seats, hidden=bool(move.hidden))


def join(scene: EngineScene, move: moves.Join) -> None:
    if move.saved_as is not None and any(each.saved_as == move.saved_as for each in scene.state.combatants.values()):
        raise Refusal("That character is already in this fight.")
    (seat,) = _arrive(scene, move, player=scene.by, count=1)
    scene.change(seat, saved_as=move.saved_as)
    _free_from_hidden(scene, scene[seat].name)
    announce(scene, [seat], hidden=False)


def _free_from_hidden(scene: EngineScene, name: str) -> None:
    """A hidden foe gives up its name to a player, who cannot be told that it is taken."""
    for seat, foe in scene.state.hidden.items():
        if spelling(foe.name) == spelling(name):
            renamed = replace(foe, name=unused_name(scene.state.everyone.values(), name))
            scene.update(hidden={**scene.state.hidden, seat: renamed})


def check_room(state: Encounter, count: int) -> None:
    if len(state.everyone) + count > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants. Remove some first.")


def announce(scene: EngineScene, seats: Sequence[int], *, hidden: bool) -> None:
    names, several = listed(str(scene[seat]) for seat in seats), len(seats) > 1
    if hidden:
        scene.show("They get no turn until you /encounter reveal them, or attack with them.")
        scene.report(f"{names} {'are' if several else 'is'} hidden", "sheet", secret=seats[0])
        for each in map(scene.__getitem__, seats):  # They get the conditions that are on everyone when they appear.
            scene.change(each.seat, conditions=tuple(it for it in each.conditions if it not in scene.state.terrain))
        move_between(scene, seats, hide=True)
        return
    if scene.state.round:
        scene.show("They act from the next round.")
    scene.report(f"{names} {'join' if several else 'joins'} the fight", "sheet")


def move_between(scene: EngineScene, seats: Collection[int], *, hide: bool) -> None:
    """Put these among the hidden foes, or among the combatants."""
    state = scene.state
    hidden = state.hidden.keys() | set(seats) if hide else state.hidden.keys() - set(seats)
    scene.update(
        combatants={seat: each for seat, each in state.everyone.items() if seat not in hidden},
        hidden={seat: each for seat, each in state.everyone.items() if seat in hidden},
    )


def _arrive(scene: EngineScene, move: moves.Arrival, *, player: int | None, count: int) -> list[int]:
    game, state = scene.game, scene.state
    check_room(state, count)
    stock = None
    if move.template is not None:
        templates = {each.name: each for each in game.stock_characters(state.system)}
        stock = find(move.template, templates, "stock character")
    given = game.read_sheet(stock.stats) if stock else Reading(sheet=move.sheet, vitals=move.vitals)
    base = given.sheet
    reading = given if base and not move.stats else game.read_sheet(move.stats or "", base)
    reading = replace(reading, vitals=given.vitals.amended(reading.vitals))
    stem = clean_name(move.name or (stock.name if stock else reading.name) or "")
    known = _known(scene)
    numbered = count > 1 or (isinstance(move, moves.Join) and _is_taken(known, stem))
    names = list(itertools.islice(_numbered(known, stem), count)) if numbered else [_free_name(known, stem)]
    seats = list(range(state.last_seat + 1, state.last_seat + 1 + count))
    for seat, name in zip(seats, names, strict=True):
        newcomer = Combatant(
            seat=seat,
            name=name,
            player=player,
            sheet=reading.sheet,
            status=game.enter(reading.sheet, reading.vitals),
            first_round=state.round + 1,
            initiative=_given_initiative(game, reading.sheet, move.initiative),
            conditions=state.terrain,
            minor=bool(stock and stock.minor),
        )
        scene.put(newcomer)
    scene.update(last_seat=seats[-1])
    if move.stats or not base:
        _show_reading(scene, reading, seats[0], f"Read as: {'; '.join(_written(game, scene[seats[0]]))}")
    if not base and not move.stats and fold(stem) in (fold(each.name) for each in game.stock_characters(state.system)):
        scene.show(Remark(f"For the stock character of that name, /undo and add them with template:{stem}", seats[0]))
    return seats


def _given_initiative(game: Game, sheet: object, total: int | None) -> Initiative | None:
    return None if total is None else Initiative(total=total, rating=game.initiative_rating(sheet), by_hand=True)


def _written(game: Game, combatant: Combatant) -> list[str]:
    return game.write_sheet(combatant.sheet, game.vitals(combatant)).splitlines()


def _difference(before: Sequence[str], after: Sequence[str]) -> str:
    """What an edit did, given the sheet's lines."""
    was, now = ([entry for line in lines for entry in _BETWEEN_ENTRIES.split(line)] for lines in (before, after))
    added, dropped = [each for each in now if each not in was], [each for each in was if each not in now]
    parts = (f"Now: {', '.join(added)}." if added else "", f"Before: {', '.join(dropped)}." if dropped else "")
    return " ".join(parts).strip() or "That is how the sheet already stood."


def _show_reading(scene: EngineScene, reading: Reading, seat: int, summary: str) -> None:
    """Say how stat text was read, to those who may see the sheet."""
    remarks = (
        reading.warning,
        summary,
        *map(str, reading.doubts),
        f"Assumed: {', '.join(reading.assumed)}" if reading.assumed else "",
        f"Left out: {listed(reading.left_out)}" if reading.left_out else "",
    )
    for remark in filter(None, remarks):
        scene.show(Remark(remark, secret=seat))


def _known(scene: EngineScene) -> Collection[Combatant]:
    """A player who is refused a hidden foe's name would learn of it."""
    return (scene.state.everyone if scene.by_gm else scene.state.combatants).values()


def _is_taken(known: Collection[Combatant], name: str) -> bool:
    return any(spelling(each.name) == spelling(name) for each in known)


def unused_name(known: Collection[Combatant], name: str) -> str:
    """The name or, if it is taken, the same with the next free number."""
    return next(_numbered(known, who.unnumbered(name))) if _is_taken(known, name) else name


def _free_name(known: Collection[Combatant], name: str) -> str:
    if _is_taken(known, name):
        raise Refusal(f"There is already a {name} in this fight. Choose another name.")
    return name


def _numbered(known: Collection[Combatant], stem: str) -> Iterator[str]:
    taken = {spelling(each.name) for each in known}
    for number in itertools.count(2 if spelling(stem) in taken else 1):
        name = f"{stem[: limits.NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"
        if spelling(name) not in taken:
            yield name


def edit(scene: EngineScene, move: moves.Edit) -> None:
    combatant = who.subject(scene, move)
    game, seat = scene.game, combatant.seat
    if (move.stats, move.name, move.player, move.initiative) == (None, None, None, None):
        raise Refusal("Say what to change: stats, name, player or initiative.")
    if move.player is not None or move.initiative is not None:
        who.require_gm(scene, "change a combatant's player or initiative")
    if move.name is not None:
        name = clean_name(move.name)
        is_the_same = spelling(name) == spelling(combatant.name)
        scene.change(seat, name=name if is_the_same else _free_name(_known(scene), name))
        _free_from_hidden(scene, name)
        scene.show("They go by a new name.")
    if move.stats is not None:
        reading = game.read_sheet(move.stats, combatant.sheet)
        vitals = game.vitals(combatant).amended(reading.vitals)
        scene.change(seat, sheet=reading.sheet, status=game.enter(reading.sheet, vitals, combatant.status))
        _show_reading(scene, reading, seat, _difference(_written(game, combatant), _written(game, scene[seat])))
    if move.player is not None:
        # What befalls them in someone else's hands is not written back to their owner's saved character.
        saved_as = combatant.saved_as if move.player == combatant.player else None
        scene.change(seat, player=move.player, saved_as=saved_as, away=None, timeouts=0, posted=None)
        scene.put(replace(scene[seat], squad=None, added_by=None))
        scene.show("They have a new player.")
    if move.initiative is not None:
        initiative = _given_initiative(game, scene[seat].sheet, move.initiative)
        for each in who.with_squad(scene.state, scene[seat]):
            scene.change(each.seat, initiative=initiative)
        scene.show(f"Their initiative is {move.initiative}{' from the next round' if scene.state.round else ''}.")
    scene.report(f"{combatant} is changed for this fight", "sheet")


def remove(scene: EngineScene, move: moves.Remove) -> None:
    _leave(scene, who.subject(scene, move), "leaves the fight")


def pass_or_flee(scene: EngineScene, move: moves.Pass) -> None:
    combatant, earlier = who.subject(scene, move), len(scene.events)
    if move.flee and (move.hold or move.stand):
        raise Refusal("Fleeing takes the whole turn. Leave out hold and stand.")
    turns.use_action(scene, move)
    if move.flee:
        del scene.events[earlier:]
        turns.note_stand_in(scene, combatant)
        _leave(scene, combatant, "flees the fight")


def _leave(scene: EngineScene, combatant: Combatant, how: str) -> None:
    state, seat = scene.state, combatant.seat
    if state.is_under_attack(seat):
        who.require_gm(scene, "remove someone who is under attack")
    void = attacks.drop_all_by(scene, seat)  # Now, so that they take its points with them.
    scene.update(
        combatants={key: each for key, each in state.combatants.items() if key != seat},
        order=tuple(each for each in state.order if each != seat),
        queue=tuple(each for each in state.queue if each != seat),
        turn=None if state.turn == seat else state.turn,
    )
    scene.report(f"{combatant} {how}")
    for each in void:
        attacks.report_void(scene, each, "its attacker has left")
