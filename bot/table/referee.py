"""The one place that locks, loads, applies, commits and posts."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import rules
from bot.errors import Conflict
from bot.interactions import permissions
from bot.interactions.call import Call
from bot.posting import announcing
from bot.posting.postman import Postman, Receipt
from bot.posting.trackers import Trackers
from bot.render.message import File, Message
from bot.store import encounters, log, posts
from bot.store import settings as stored_settings
from bot.store.database import Connection, Database
from bot.store.encounters import Fight
from bot.store.posts import Post
from bot.store.settings import Scope
from bot.table import changes, commits, overtaking
from bot.table.changes import Change
from bot.table.fights import Fights, checked
from bot.table.settings import Settings
from bot.table.transcripts import transcript
from rules import Dice, Encounter, Refusal, limits, moves
from rules.core.catalog import chosen_system
from rules.core.history import undo
from rules.core.menus import is_secret
from rules.core.views import is_confidential
from rules.text.names import clean

MoveSource = moves.Move | Callable[[Encounter], moves.Move]
"""A move, or a function that picks one once the encounter is locked."""

# Seconds for which a sender waits on the channel, before hearing that the result will come later. A shutdown waits 8.
_PATIENCE = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class Referee:
    database: Database
    fights: Fights
    settings: Settings
    postman: Postman
    trackers: Trackers
    dice: Dice
    now: Callable[[], float]

    async def start(self, call: Call, *, name: str | None, overrides: Mapping[str, str]) -> None:
        place = call.place
        async with self.fights.locked(place.channel) as running:
            chosen = {**await self.settings.chosen(place), **overrides}
            permissions.require_may_start(call, chosen)
            if running:
                raise Refusal("This channel already has an encounter. See /status, or finish it with /encounter end.")
            state = rules.start(chosen_system(chosen), gm=call.user, name=name, settings=chosen)

            def create(connection: Connection) -> tuple[Fight, Post]:
                fight = encounters.create(connection, place, state, self.now())
                for setting in overrides.keys() - {"system"}:
                    stored_settings.put(
                        connection, place.guild, Scope("encounter", fight.id), setting, overrides[setting]
                    )
                posts.add(connection, [post := announcing.tracker_post(fight)])
                return fight, post

            self.fights.forget(place.channel)
            try:
                fight, post = await commits.commit(
                    self.database,
                    create,
                    has_landed=lambda connection: encounters.running_in(connection, place.channel) is not None,
                    if_in_doubt=lambda created: self.postman.send_if_stored([created[1]]),
                )
            finally:
                self.settings.forget(place.guild)
            self.fights.remember(fight)
            tried = self.announce(call, [post])
        await self.see_through(call, tried)

    async def play(self, call: Call, source: MoveSource, *, fight_id: int | None, note: str | None) -> None:
        note = checked_note(note)
        async with self.fights.locked(call.place.channel) as running:
            fight = checked(running, fight_id)
            state = await self._configured(fight)
            move = source if isinstance(source, moves.Move) else source(state)
            await self._refuse_if_crossed(fight, move, call.user)
            outcome = rules.apply(state, move, self.dice, by=call.user)
            change = changes.of_move(
                fight, move, outcome, self.now(), by=call.user, interaction=call.interaction.id, note=note
            )
            confidential = call.is_slash_command and is_confidential(state, move, outcome.events, call.user)
            committed = await self._commit(change)
            tried = self.announce(call, committed, in_public=not confidential)
        private = None
        if confidential or (call.is_slash_command and not committed):
            private = announcing.private_answer(state, outcome.state, outcome.events, call.user)
        await self.see_through(call, tried, private)

    async def undo(self, call: Call) -> None:
        seen = await self.fights.require(call.place.channel)
        async with self.fights.locked(call.place.channel) as running:
            fight = checked(running, seen.id)
            await self._refuse_if_moved_on(seen, fight, call.user)
            if not fight.undo_depth:
                raise Refusal(
                    f"There is nothing to undo. Undo goes back at most {limits.UNDO_DEPTH} moves, "
                    "and not past a saved character's leaving the fight."
                )
            number, earlier = await self.database.read(partial(encounters.snapshot, fight=fight))
            latest = await self.database.read(partial(log.entry, fight_id=fight.id, number=number))
            outcome = undo(fight.state, earlier, latest.events, by=call.user, made_by=latest.user)
            chosen = await self.settings.chosen(fight.place, fight.id)
            outcome = replace(outcome, state=rules.configure(outcome.state, chosen))
            change = changes.of_undo(fight, number, outcome, self.now(), by=call.user, interaction=call.interaction.id)
            tried = self.announce(call, await self._commit(change))
        await self.see_through(call, tried)
        if any(each.secret in rules.hidden_from(earlier, None) for each in latest.events):
            await call.reply.private(announcing.private_answer(earlier, outcome.state, outcome.events, call.user))

    async def act(self, fight: Fight, move: moves.Move) -> None:
        """Make a move that nobody sent, such as a timeout. The caller holds the channel's lock."""
        outcome = rules.apply(await self._configured(fight), move, self.dice, by=None)
        if outcome.state != fight.state:
            self.postman.send(await self._commit(changes.of_move(fight, move, outcome, self.now(), by=None)))

    async def _configured(self, fight: Fight) -> Encounter:
        return rules.configure(fight.state, await self.settings.chosen(fight.place, fight.id))

    async def _refuse_if_crossed(self, fight: Fight, move: moves.Move, user: int) -> None:
        if explanation := overtaking.crossed(fight, move, user, self.now()):
            told = replace(fight, overtaken={key: each for key, each in fight.overtaken.items() if key != user})
            await self.database.write(partial(encounters.save_overtaken, fight=told))
            self.fights.remember(told)
            raise Refusal(explanation)

    async def _refuse_if_moved_on(self, seen: Fight, fight: Fight, user: int) -> None:
        """An undo that crosses with someone else's move would take back one that its sender never saw."""
        if count := fight.last_move - seen.last_move:
            since = await self.database.read(partial(log.latest, fight_id=fight.id, count=count))
            if any(each.user != user for each in since):
                raise Refusal(
                    "Nothing was undone: another move was made just as you sent that. "
                    "To take that one back, send /undo again."
                )

    async def _commit(self, change: Change) -> list[Post]:
        """State, log and posts go in one transaction. Returns the posts."""
        before, after, entry = change.before, change.after, change.entry
        files: list[File] = []
        if after.state.ended:
            recap = await transcript(self.database, after, None, uncommitted=[entry])
            files = [recap] if isinstance(recap.content, str) else []
        committed = announcing.move_posts(before.state, after, entry.events, entry.note, files)
        try:
            closed = await commits.commit(
                self.database,
                partial(changes.store, change=change, to_post=committed),
                has_landed=partial(encounters.has_reached, fight=after),
                if_in_doubt=lambda _: self.postman.send_if_stored(committed),
            )
        except BaseException as error:
            self.fights.forget(after.place.channel)  # The write may have landed all the same.
            if isinstance(error, Conflict):
                raise Refusal(await self._explain_conflict(entry.interaction)) from None
            raise
        self.fights.remember(after)
        # A foe's prompt is one small button, which is not worth a call to Discord to remove.
        open_to_all = {each.id for each in before.state.prompts if not is_secret(before.state, each)}
        self.postman.strip_buttons(after.place, (closed[each] for each in closed.keys() & open_to_all))
        if not committed:
            self.trackers.changed(after.id)
        return committed

    async def _explain_conflict(self, interaction: int | None) -> str:
        if interaction and await self.database.read(partial(log.has_applied, interaction=interaction)):
            return "That move had already been made. See /status for where things stand."
        return "That was not done: something changed just as you sent it. See /status, and try again."

    def announce(self, call: Call, committed: list[Post], *, in_public: bool = True) -> Receipt:
        """Hand committed posts over, the first as the interaction's own answer where it can be."""
        call.has_posts = True
        return self.postman.send(committed, call.reply, answers=in_public and not call.reply.is_on_private_message)

    async def see_through(self, call: Call, tried: Receipt, private: Message | None = None) -> None:
        """Give the sender whatever answer the public posts do not."""
        if private:
            await call.reply.private(private)
        elif call.reply.is_on_private_message:
            await call.reply.replace(Message(content="Done."))
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await tried.wait()
        if not tried.delivered:
            await call.tell("Your move is made. I cannot post in this channel just now, and will as soon as I can.")


def checked_note(typed: str | None) -> str | None:
    note = clean(typed or "")
    if len(note) > limits.NOTE_LENGTH:
        raise Refusal(f"A note can have at most {limits.NOTE_LENGTH} characters; that one has {len(note)}.")
    return note or None
