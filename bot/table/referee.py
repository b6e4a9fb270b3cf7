"""The one place that locks, loads, applies, commits and posts."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import rules
from bot.errors import Conflict
from bot.render.message import File, Message
from bot.store import encounters, log, posts
from bot.store import settings as stored_settings
from bot.store.database import Connection, Database
from bot.store.encounters import Fight
from bot.store.posts import Post
from bot.store.settings import Scope
from bot.table import announcing, changes, overtaking, permissions
from bot.table.call import Call
from bot.table.changes import Change
from bot.table.fights import Fights, checked
from bot.table.postman import Postman
from bot.table.settings import Settings
from bot.table.trackers import Trackers
from bot.table.transcripts import transcript
from rules import Dice, Encounter, Refusal, limits, moves
from rules.core.history import undo
from rules.core.menus import is_secret
from rules.core.views import is_confidential
from rules.text.names import clean

MoveSource = moves.Move | Callable[[Encounter], moves.Move]
"""A move, or a function that picks one once the encounter is locked."""

_PATIENCE = 10  # Seconds for which a sender waits on the channel, before hearing that the result will come later.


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
            system = chosen.get("system") or next(iter(rules.systems()))
            state = rules.start(system, gm=call.user, name=name, settings=chosen)

            def create(connection: Connection) -> tuple[Fight, Post]:
                fight = encounters.create(connection, place, state, self.now())
                for setting in overrides.keys() - {"system"}:
                    stored_settings.put(
                        connection, place.guild, Scope("encounter", fight.id), setting, overrides[setting]
                    )
                posts.add(connection, [post := announcing.tracker_post(fight)])
                return fight, post

            self.fights.forget(place.channel)
            fight, post = await self.settings.change(place.guild, create)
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
            committed = await self._commit(change)
            private = None
            if call.is_slash_command and (not committed or is_confidential(state, move, outcome.events, call.user)):
                private = announcing.private_answer(state, outcome.state, outcome.events, call.user)
            tried = self.announce(call, committed, in_public=private is None)
        await self.see_through(call, tried, private)

    async def undo(self, call: Call) -> None:
        async with self.fights.locked(call.place.channel) as running:
            fight = checked(running, None)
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

    async def _commit(self, change: Change) -> list[Post]:
        """State, log and posts go in one transaction. Returns the posts."""
        before, after, entry = change.before, change.after, change.entry
        files: list[File] = []
        if after.state.ended:
            recap = await transcript(self.database, after, None, uncommitted=[entry])
            files = [recap] if isinstance(recap.content, str) else []
        committed = announcing.move_posts(before.state, after, entry.events, entry.note, files)
        try:
            closed = await self.database.write(partial(changes.store, change=change, to_post=committed))
        except BaseException as error:
            self.fights.forget(after.place.channel)  # The write may have landed all the same.
            if isinstance(error, Conflict):
                raise Refusal("That move had already been made. See /status for where things stand.") from None
            raise
        self.fights.remember(after)
        # A foe's prompt is one small button, which is not worth a call to Discord to remove.
        open_to_all = {each.id for each in before.state.prompts if not is_secret(before.state, each)}
        self.postman.strip_buttons(after.place, (closed[each] for each in closed.keys() & open_to_all))
        if not committed:
            self.trackers.changed(after.id)
        return committed

    def announce(self, call: Call, committed: list[Post], *, in_public: bool = True) -> asyncio.Event:
        """Hand committed posts over, the first as the interaction's own answer where it can be."""
        if not permissions.missing(call):
            self.postman.reopen(call.place.channel)
        return self.postman.send(committed, call.reply, answers=in_public and not call.reply.is_on_private_message)

    async def see_through(self, call: Call, tried: asyncio.Event, private: Message | None = None) -> None:
        """Give the sender whatever answer the public posts do not."""
        if private:
            await call.reply.private(private)
        elif call.reply.is_on_private_message:
            await call.reply.replace(Message(content="Done."))
        try:
            async with asyncio.timeout(_PATIENCE):
                await tried.wait()
        except TimeoutError:
            pass
        if missing := permissions.missing(call):
            await call.tell(permissions.advice(missing))
        elif call.reply.is_owed and self.postman.is_behind(call.place.channel):
            await call.tell("Your move is made. I cannot post in this channel just now, and will as soon as I can.")


def checked_note(typed: str | None) -> str | None:
    note = clean(typed or "")
    if len(note) > limits.NOTE_LENGTH:
        raise Refusal(f"A note can have at most {limits.NOTE_LENGTH} characters; that one has {len(note)}.")
    return note or None
