"""The health track."""

from collections import Counter
from dataclasses import replace
from itertools import dropwhile

from rules.errors import Refusal
from rules.games.storyteller.house_rules import DAZED, FRENZY, STAKED, TORPOR
from rules.games.storyteller.sheet.character import MARKS, STANDARD_TRACK, DamageType
from rules.games.storyteller.status import Fighter, GameScene, State, willpower_left
from rules.model.events import Health, Remark, Term, modifier
from rules.model.moves import Heal
from rules.model.state import DEAD, HELPLESS, NUMB
from rules.text.names import listed

_WORST_FIRST = "".join(MARKS.values())
_LEVEL_BY_MARKS = ("unhurt", "bruised", "hurt", "injured", "wounded", "mauled", "crippled")
_LEVEL_BY_PENALTY = {0: "bruised", -1: "hurt", -2: "wounded", -3: "mauled", -4: "mauled"}
_INCAPACITATED, _IN_TORPOR = "incapacitated", "in torpor"
HEALTH_WORDS = (*_LEVEL_BY_MARKS, _INCAPACITATED, _IN_TORPOR, DEAD)


def boxes(fighter: Fighter) -> int:
    return len(fighter.sheet.track) + 1


def disabled(fighter: Fighter) -> str | None:
    if fighter.has(TORPOR):
        return _IN_TORPOR
    return _INCAPACITATED if len(fighter.status.marks) >= boxes(fighter) else None


def is_helpless(fighter: Fighter) -> bool:
    return fighter.has(HELPLESS, STAKED, DEAD) or disabled(fighter) is not None


def is_dazed_now(state: State, fighter: Fighter) -> bool:
    """Whether a daze takes this round's actions. It shows at once, but costs only those of the round after."""
    dazed = fighter.condition(DAZED)
    return dazed is not None and dazed.since < state.round


def _last_marked(fighter: Fighter) -> int:
    marked = fighter.sheet.track[: len(fighter.status.marks)]
    return marked[-1] if marked else 0


def penalty(fighter: Fighter) -> int:
    """The dice that wounds take, as a number of 0 or less."""
    return 0 if fighter.has(FRENZY, NUMB) else _last_marked(fighter)


def wound_term(fighter: Fighter) -> Term:
    return modifier(penalty(fighter), "for wounds", secret=fighter.seat)


def health(fighter: Fighter) -> Health:
    marks = fighter.status.marks
    down = DEAD if fighter.has(DEAD) else disabled(fighter)
    if down:
        word = down
    elif not marks or fighter.sheet.track == STANDARD_TRACK:
        word = _LEVEL_BY_MARKS[len(marks)]
    else:
        word = _LEVEL_BY_PENALTY.get(_last_marked(fighter), "crippled")
    return Health(
        seat=fighter.seat,
        word=word,
        marks=marks,
        track="".join(f"[{mark}]" for mark in marks.ljust(boxes(fighter))),
        penalty=0 if down else penalty(fighter),
        harm=sum(_WORST_FIRST[::-1].index(mark) + 1 for mark in marks),
    )


def apparent_marks(fighter: Fighter) -> int:
    """The marks that the word for their health would mean on the standard track."""
    word = health(fighter).word
    return _LEVEL_BY_MARKS.index(word) if word in _LEVEL_BY_MARKS else len(_LEVEL_BY_MARKS)


def wound(scene: GameScene, seat: int, levels: int, kind: DamageType) -> None:
    """Mark levels one at a time, for each beyond a full track has its own effect."""
    fighter = scene[seat]
    marks, beyond = fighter.status.marks, None
    for _ in range(levels):
        if len(marks) < boxes(fighter):
            marks = "".join(sorted(marks + MARKS[kind], key=_WORST_FIRST.index))
        elif fighter.sheet.creature == "vampire":
            beyond = DEAD if kind == "aggravated" else TORPOR
        elif kind == "bashing" and MARKS["bashing"] in marks:
            marks = marks.replace(MARKS["bashing"], MARKS["lethal"], 1)
        else:
            beyond = DEAD
    scene.set_status(seat, replace(scene[seat].status, marks=marks))
    if beyond and not fighter.has(DEAD):
        scene.remove_conditions(seat, TORPOR, DAZED)
        scene.add_condition(seat, beyond)


def wounds_up_to(fighter: Fighter, worst: str) -> list[DamageType]:
    """The fighter's wounds, the worst first, leaving out any that are worse than `worst` if that is given."""
    kinds = list(dropwhile(lambda kind: worst not in ("", kind), MARKS))
    return [kind for kind in kinds for _ in range(fighter.status.marks.count(MARKS[kind]))]


def heal_levels(scene: GameScene, seat: int, levels: int, worst: str) -> str:
    wounds, marks = wounds_up_to(scene[seat], worst)[:levels], scene[seat].status.marks
    for kind in wounds:
        marks = marks.replace(MARKS[kind], "", 1)
    scene.set_status(seat, replace(scene[seat].status, marks=marks))
    return listed(f"{count} {kind}" for kind, count in Counter(wounds).items())


def changed_marks(marks: str, before: str, after: str) -> str:
    healed, taken = Counter(before) - Counter(after), Counter(after) - Counter(before)
    return "".join(sorted((Counter(marks) - healed + taken).elements(), key=_WORST_FIRST.index))


def heal(scene: GameScene, seat: int, move: Heal) -> None:
    """Heal wounds, the lightest first, and restore Willpower. A move with no options restores everything."""
    fighter = scene[seat]
    everything = (move.amount, move.type, move.willpower_points) == (None, None, None)
    if move.type not in (None, *MARKS):
        raise Refusal(f"Wounds are {listed(MARKS, 'or')}.")
    marks = fighter.status.marks
    if everything or move.amount or move.type:
        healable = [mark for kind, mark in MARKS.items() if move.type in (None, kind)]
        for mark in [each for each in reversed(marks) if each in healable][: move.amount]:
            marks = marks.replace(mark, "", 1)
    spent = 0 if everything else max(0, fighter.status.willpower_spent - (move.willpower_points or 0))
    scene.set_status(seat, replace(scene[seat].status, marks=marks, willpower_spent=spent))
    if (marks, spent) == (fighter.status.marks, fighter.status.willpower_spent) and not (
        everything and fighter.has(DEAD, TORPOR)
    ):
        scene.report(f"Nothing is healed: {fighter} {_has_none(move)}", secret=seat)
        return
    if everything:
        scene.remove_conditions(seat, DEAD, TORPOR)
    if spent != fighter.status.willpower_spent:
        total = f"Willpower is now {willpower_left(scene[seat])}."
        scene.show(Remark(total, secret=seat, is_working=scene.is_between_fights))
    scene.show(health(scene[seat]))
    scene.report(f"{fighter} {'is healed of all wounds' if everything else 'recovers'}")


def _has_none(move: Heal) -> str:
    wounds, willpower = f"has no {move.type + ' ' if move.type else ''}wounds", "has spent no Willpower"
    if move.amount or move.type:
        return f"{wounds}, and {willpower}" if move.willpower_points else wounds
    return willpower if move.willpower_points else f"{wounds}, and {willpower}"
