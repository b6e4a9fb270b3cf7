"""The answer to `/party`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.features.characters import saved
from bot.features.characters.reach import Reach
from bot.features.characters.sharing import share_button
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape
from bot.messages.message import (
    ROWS_PER_MESSAGE,
    Button,
    Colour,
    Embed,
    Field,
    Message,
    Row,
    button_grid,
    field,
    in_messages,
)
from bot.render.events import health_text
from bot.store.characters import SavedCharacter
from rules import limits
from rules.engine import between_fights

_PER_EMBED = 10


def party_messages(played: Sequence[SavedCharacter], reach: Reach, *, has_fight: bool) -> list[Message]:
    fields = tuple(_field(each, reach) for each in played)
    *earlier, last = in_messages(
        Embed(title="" if start else "The party", fields=fields[start : start + _PER_EMBED], colour=Colour.ROUND)
        for start in range(0, len(fields), _PER_EMBED)
    )
    party = [each for each in played if reach.is_gm and reach.here.shares(each)]
    sheets = [Button(id=control_id("sheet", each.id), label=reach.name_of(each)) for each in party[: limits.PARTY]]
    actions = (*_gm_buttons(party, has_fight=has_fight), *_own_buttons(reach))
    rows: list[Row] = [*button_grid(sheets, ROWS_PER_MESSAGE - 1), *([actions] if actions else [])]
    return [*earlier, replace(last, rows=tuple(rows))]


def _field(character: SavedCharacter, reach: Reach) -> Field:
    profile = saved.profile_of(character)
    notes = (
        escape(reach.name_of(character)),
        "in a fight" if character.fighting_in else "",
        "not shared" if reach.is_gm and not reach.here.shares(character) else "",
    )
    points = " · ".join(filter(None, (profile.points_text, *map(str, profile.named_points))))
    return field(" · ".join(filter(None, notes)), filter(None, (health_text(profile.health), escape(points))))


def _gm_buttons(party: Sequence[SavedCharacter], *, has_fight: bool) -> Iterator[Button]:
    """The buttons that change the party, if any of it is between fights."""
    if all(each.fighting_in for each in party):
        return
    if all(between_fights.has_new_night(between_fights.alone(it.system, saved.party_of(it), {})) for it in party):
        yield Button(id=control_id("night"), label=between_fights.NEW_NIGHT, style="primary")
    yield Button(id=control_id("award"), label="Award", style="primary")
    label = "Bring them into the fight" if has_fight else "Start a fight with them"
    yield Button(id=control_id("party-fight"), label=label, style="primary")


def _own_buttons(reach: Reach) -> Iterator[Button]:
    if own := reach.own.chosen:
        if not reach.here.shares(own):
            yield share_button(own)
        yield Button(id=control_id("unuse"), label="Stop showing mine")
