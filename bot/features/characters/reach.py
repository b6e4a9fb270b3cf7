"""Which saved characters someone may act for: their own and, for a GM of the channel, those that are shared in it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from bot.features.characters import saved
from bot.features.characters.screens import title_of
from bot.interactions.call import Caller
from bot.interactions.suggestions import SHARED, Changeable, Suggestions
from bot.place import Place
from bot.store import characters, choices
from bot.store.characters import Listing, OwnCharacters, SavedCharacter
from bot.store.choices import Choices
from bot.store.database import Connection
from rules import Refusal, limits, user_mentioned
from rules.text.names import find, fold, listed, matches, spelling, split_names

PARTY = "party"
"""The name that stands for every character who is played and shared here."""

_HOW_TO_SHARE = "A player shares theirs with /character use share:true."


@dataclass(frozen=True, kw_only=True)
class Reach:
    """One user's view from one channel. To anyone but a GM, a shared character is the same as none."""

    place: Place
    user: int
    is_gm: bool
    own: OwnCharacters
    here: Choices

    @classmethod
    async def of(cls, caller: Caller) -> Self:
        place, user, is_gm = caller.place, caller.user, await caller.is_channel_gm()
        own = await saved.characters_of(caller)
        here = await caller.services.database.read(choices.in_channel, place)
        return cls(place=place, user=user, is_gm=is_gm, own=own, here=here)

    @cached_property
    def _others(self) -> list[Listing]:
        return [each for each in self.here.shared if self.is_gm and each.owner != self.user]

    @cached_property
    def by_name(self) -> Mapping[str, Listing]:
        """Everyone in reach. Namesakes each get a number, so that a name never picks one of them in silence."""
        everyone = (*self.own.by_name.values(), *self._others)
        count = Counter(spelling(each.name) for each in everyone)
        # A player's choice of name must not take the word for the party from their GM.
        count.update(spelling(each.name) for each in self._others if fold(each.name) == PARTY)
        return {each.name + f" #{each.id}" * (count[spelling(each.name)] > 1): each for each in everyone}

    @property
    def suggestions(self) -> Suggestions:
        party = {PARTY: Changeable(listed(each.name for each in self.here.party))} if self._has_party else {}
        names = self.by_name.items()
        shared = {name: SHARED for name, each in names if each.owner != self.user}
        return {**party, **shared, **{name: title_of(each.system) for name, each in names if name not in shared}}

    @property
    def _has_party(self) -> bool:
        return self.is_gm and bool(self.here.party)

    def name_of(self, character: Listing) -> str:
        return next((name for name, each in self.by_name.items() if each.id == character.id), character.name)

    def may_award(self, character: Listing) -> bool:
        """Whether a gain may give the character a kind of points that its sheet lacks."""
        return self.is_gm and self.here.shares(character)

    def require_gm(self, doing: str) -> None:
        if not self.is_gm:
            raise Refusal(
                f"Only this channel's GMs can {doing}: those with the GM role, Manage Channels or Manage Server.",
                reason="not the GM",
            )

    def is_party(self, typed: str) -> bool:
        """Whether this is the word for the whole party. One's own character of that very name comes first."""
        return fold(typed) == PARTY and PARTY not in map(fold, self.by_name)

    def are_several(self, typed: str, *, rather_than: Collection[str]) -> bool:
        """Whether `typed` is the party or a list of saved characters, and not for combatants who have these names."""
        is_several = self.is_party(typed) or len(list(split_names(typed, self.by_name))) > 1
        return is_several and not self._is_for_combatants(typed, rather_than)

    def means(self, typed: str, *, rather_than: Collection[str]) -> bool:
        """Whether `typed` is for saved characters, and not for combatants who have these names."""
        names = list(split_names(typed, self.by_name))
        are_known = self.is_party(typed) or (bool(names) and all(matches(each, self.by_name) for each in names))
        return are_known and not self._is_for_combatants(typed, rather_than)

    def _is_for_combatants(self, typed: str, names: Collection[str]) -> bool:
        """Whether any name fits a combatant. A partial fit yields to the party, or a shared character's full name."""
        combatants, in_full = dict.fromkeys(names), set(map(fold, names))
        shared = {fold(each.name) for each in self._others} - in_full
        if matches(typed, combatants):
            yields = fold(typed) in shared or (self._has_party and self.is_party(typed))
            return fold(typed) in in_full or not yields
        # A saved character who is fighting is a combatant too, and may be in a list with those who are not.
        fighting = {name: each for name, each in self.by_name.items() if each.fighting_in}
        in_doubt = (each for each in split_names(typed, self.by_name) if fold(each) not in shared)
        return any(matches(each, combatants) and not matches(each, fighting) for each in in_doubt)

    def party(self) -> list[Listing]:
        self.require_gm("act for the party")
        if not self.here.party:
            raise Refusal(f"Nobody here has shared a character yet. {_HOW_TO_SHARE}", reason="no party")
        return _within_limit(self.here.party)

    def named(self, typed: str) -> list[Listing]:
        """The characters in a list of names, each once, or the party."""
        if self.is_party(typed):
            return self.party()
        names = list(split_names(typed, self.by_name)) or [typed]
        advice = f"For everyone, give only {PARTY}. " * self._has_party + _HOW_TO_SHARE
        return _within_limit(list(dict.fromkeys(self._find(each, advice) for each in names)))

    def one_named(self, typed: str) -> Listing:
        """The character for a command that takes only one."""
        if self._has_party and self.are_several(typed, rather_than=()):
            raise Refusal("That is for one character at a time. Give one name.", reason="several names")
        return self._find(typed, _HOW_TO_SHARE)

    def _find(self, typed: str, advice: str) -> Listing:
        """The one character of this name. A GM who names nobody in reach is given the `advice`."""
        if not self.is_gm:
            return saved.named(self.own, typed)
        if player := user_mentioned(typed):
            if theirs := next((each for each in self.here.party if each.owner == player), None):
                return theirs
            raise Refusal(f"That person has shared no character here. {_HOW_TO_SHARE}", reason="unknown name")
        try:
            return find(typed, self.by_name, "saved or shared character")
        except Refusal as refusal:
            if matches(typed, self.by_name):
                raise
            raise Refusal(f"{refusal} {advice}", reason=refusal.reason) from None

    def left_out_by(self, typed: str) -> list[str]:
        """What to tell a GM whose `party` passes over someone who is played here."""
        unshared = [each.name for each in self.here.played if not self.here.shares(each)]
        return [f"Left out, as not shared: {listed(unshared)}."] if unshared and self.is_party(typed) else []

    def load(self, connection: Connection, character: int) -> SavedCharacter:
        """Load a character, or refuse if it is out of reach. Its sharing is read afresh, for it may just have ended."""
        return _load(connection, self.place, self.user, self.is_gm, character)


async def load(caller: Caller, character: int) -> SavedCharacter:
    """Like `Reach.load`, for a caller that needs no names."""
    is_gm = await caller.is_channel_gm()
    return await caller.services.database.read(_load, caller.place, caller.user, is_gm, character)


def _load(connection: Connection, place: Place, user: int, is_gm: bool, character: int) -> SavedCharacter:
    shared = choices.in_channel(connection, place).shared if is_gm else ()
    owner = next((each.owner for each in shared if each.id == character), user)
    if found := characters.get(connection, place.guild, owner, character):
        return found
    raise Refusal(
        "That concerns a character who is neither yours nor shared with you as a GM here, or who has been deleted.",
        reason="not yours",
    )


def _within_limit(named: list[Listing]) -> list[Listing]:
    if len(named) > limits.PARTY:
        raise Refusal(f"One command is for at most {limits.PARTY} characters, and that is {len(named)}. Name fewer.")
    return named
