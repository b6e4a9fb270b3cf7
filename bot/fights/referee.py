"""Applying moves to a channel's encounter, and working out what each must write and send."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import rules
from bot.delivery.dice_emoji import DiceEmoji
from bot.delivery.outbox import Outbox
from bot.fights import announcements, audience, changes, late_defenses, next_notes, panels, undoing
from bot.fights.changes import Change
from bot.fights.panels import Pressed
from bot.fights.publisher import (
    CHANGED_MEANWHILE,
    InPrivate,
    InPublic,
    OnPanel,
    OnPrompt,
    OnTracker,
    Publisher,
    Sender,
    Stored,
    Write,
)
from bot.fights.running import Fights, checked
from bot.fights.settings import Settings
from bot.fights.transcripts import transcript
from bot.messages.markdown import Link
from bot.messages.message import File, Message
from bot.place import Shards
from bot.render.prompts import Panel
from bot.store import dispatches, encounters, log, settings
from bot.store.database import Connection, Database
from bot.store.dispatches import Dispatch
from bot.store.encounters import Fight
from bot.store.settings import Scope
from rules import Dice, Encounter, Outcome, Refusal, is_confidential, limits, moves
from rules.text.names import clean

MoveSource = moves.Move | tuple[moves.Move, ...] | Callable[[Encounter], moves.Move]
"""A move, several that stand or fall together, or a function that picks one once the encounter is locked."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Referee:
    database: Database
    fights: Fights
    settings: Settings
    outbox: Outbox
    publisher: Publisher
    shards: Shards
    dice: Dice
    dice_emoji: DiceEmoji
    now: Callable[[], float]

    async def start(
        self, sender: Sender, name: str | None, overrides: Mapping[str, str], usual: str, running: Fight | None
    ) -> Write:
        """Build the write that starts a fight. If `overrides` has no system, it plays `usual`; the GM may switch."""
        place = sender.place
        if running:
            raise Refusal("This channel already has an encounter. See /status, or finish it with /encounter end.")
        chosen = {**await self.settings.chosen(place), **overrides}
        state = rules.configure(rules.start(overrides.get("system", usual), gm=sender.user, name=name), chosen)
        if "system" not in overrides:
            state = replace(state, system_choice="open" if await self.settings.system(place) else "unmade")

        def create(connection: Connection) -> Stored:
            fight = encounters.create(connection, place, state, self.now())
            for setting in overrides.keys() - {"system"}:
                settings.put(connection, place.guild, Scope("encounter", fight.id), setting, overrides[setting])
            dispatches.add(connection, to_send := [announcements.tracker_dispatch(fight)])
            return Stored(to_send, fight)

        return Write(
            store=create,
            has_landed=lambda connection: encounters.running_in(connection, place.channel) is not None,
            changes_settings=True,
        )

    async def play(
        self,
        sender: Sender,
        source: MoveSource,
        fight_id: int | None,
        note: str | None,
        pressed: Pressed | None,
        running: Fight | None,
    ) -> Write:
        note, fight, user = checked_note(note), checked(running, fight_id), sender.user
        chosen = await self.settings.chosen(fight.place, fight.id)
        state = rules.configure(fight.state, chosen)
        picked = source(state) if callable(source) else source
        made = picked if isinstance(picked, tuple) else (picked,)
        move = made[-1]
        await self._refuse_if_late(fight, move, user)
        outcome = self._apply(state, made, user)
        if outcome.state.system != state.system:
            outcome = replace(outcome, state=rules.configure(outcome.state, chosen))
        set_aside = None if note else next_notes.for_move(fight, user, move)
        note = set_aside.words if set_aside else note
        change = changes.of_move(fight, move, outcome, self.now(), by=user, interaction=sender.interaction, note=note)
        joins = (each for each in made if isinstance(each, moves.Join))
        change = replace(change, holds={each.saved_as: each.vitals for each in joins if each.saved_as})
        if set_aside:
            change = replace(change, after=next_notes.without(change.after, user), note_link=set_aside.link)
        panel = panels.carried_over(pressed, state, outcome.state) if pressed and isinstance(move, moves.Use) else None
        if isinstance(panel, Panel):
            change.after.picks[panel.prompt] = panel.selection
        is_private, following = sender.reply.is_on_private_message, None
        if is_private and pressed:
            following = (panel and panels.drawn(panel, outcome.state)) or panels.next_for(fight.id, outcome.state, user)
        to_send = await self._dispatches_for(
            change, panel if isinstance(panel, Panel) else None, user if following else None
        )
        if isinstance(pressed, Panel) and not is_private:
            return _write_for_press(change, to_send, pressed.prompt)
        write = _write_of(change, to_send)
        if sender.is_on_tracker:
            return replace(write, answer=OnTracker(announcements.tracker_dispatch(change.after)))
        says_nothing = all(each.in_place for each in to_send)
        if is_private and pressed:
            if following and (panel or says_nothing):
                secrets = audience.for_gm_alone(state, outcome.state, outcome.events, user)
                following = replace(following, embeds=(*secrets, *following.embeds))
            return replace(write, answer=OnPanel(following))
        if sender.is_slash_command and (says_nothing or is_confidential(state, move, outcome.events, user)):
            return replace(write, answer=InPrivate(audience.private_answer(state, outcome.state, outcome.events, user)))
        return write

    async def undo(self, sender: Sender, seen: Fight, running: Fight | None) -> Write:
        """Build the write that undoes a move. `seen` is the fight as it stood when the command arrived."""
        fight, user = checked(running, seen.id), sender.user
        await self._refuse_if_moved_on(seen, fight, user)
        chosen = await self.settings.chosen(fight.place, fight.id)
        change = await self.database.read(
            undoing.plan, fight, chosen, user=user, now=self.now(), interaction=sender.interaction
        )
        secrets = audience.for_gm_alone(fight.state, change.after.state, change.entry.events, user)
        write = _write_of(change, await self._dispatches_for(change))
        return replace(write, answer=InPublic(aside=Message(embeds=secrets) if secrets else None))

    async def act(self, fight: Fight, move: moves.Move, by: int | None = None) -> None:
        """Make a move that was not sent from its channel, such as a timeout. The caller holds the channel's lock."""
        state = rules.configure(fight.state, await self.settings.chosen(fight.place, fight.id))
        outcome = rules.apply(state, move, self.dice, by=by)
        if outcome.state != fight.state:
            change = changes.of_move(fight, move, outcome, self.now(), by=by)
            stored = await self.publisher.commit(fight.place, _write_of(change, await self._dispatches_for(change)))
            self.outbox.send(stored.dispatches)

    async def act_in(self, channel: int, move: moves.Move) -> int | None:
        """Make a move that nobody sent, if there is a fight in which it makes sense. Returns that fight's id."""
        with suppress(Refusal):
            async with self.fights.locked(channel, limited=False) as fight:
                if fight:
                    await self.act(fight, move)
                    return fight.id
        return None

    def _apply(self, state: Encounter, made: Iterable[moves.Move], user: int) -> Outcome:
        whole = Outcome(state, ())
        for move in made:
            part = rules.apply(whole.state, move, self.dice, by=user)
            whole = Outcome(
                part.state,
                whole.events + part.events,
                whole.notices + part.notices,
                whole.vitals_changes + part.vitals_changes,
            )
        return whole

    async def _refuse_if_late(self, fight: Fight, move: moves.Move, user: int) -> None:
        if explanation := late_defenses.explanation(fight, move, user, self.now()):
            told = late_defenses.without(fight, user)
            await self.database.write(encounters.save_closed_prompts, told)
            self.fights.remember(told)
            raise Refusal(explanation)

    async def _refuse_if_moved_on(self, seen: Fight, fight: Fight, user: int) -> None:
        """Refuse an undo if someone else has moved since `seen`: it would take back a move its sender never saw."""
        if count := fight.last_move - seen.last_move:
            since = await self.database.read(log.latest, fight.id, count)
            if any(each.user != user for each in since):
                raise Refusal(
                    "Nothing was undone: another move was made just as you sent that. "
                    "To take that one back, send /undo again."
                )

    async def _dispatches_for(
        self, change: Change, panel: Panel | None = None, watching: int | None = None
    ) -> list[Dispatch]:
        after, entry = change.after, change.entry
        files: list[File] = []
        if after.state.ended:
            recap = await transcript(self.database, after, None, uncommitted=[entry])
            files = [recap] if isinstance(recap.content, str) else []
        return announcements.move_dispatches(
            change.before.state,
            after,
            entry.events,
            Link("Read the post", change.note_link) if change.note_link else entry.note,
            files,
            panel,
            notices=change.notices,
            pictures=self.dice_emoji.for_table(after.state.settings),
            watching=watching,
        )


def _write_of(change: Change, to_send: list[Dispatch]) -> Write:
    """Build the write that stores a move's state, log entry and dispatches in one transaction."""
    interaction = change.entry.interaction

    def store(connection: Connection) -> Stored:
        closed = changes.store(connection, change, to_send)
        return Stored(to_send, change.after, closed)

    def explain_conflict(connection: Connection) -> str:
        if interaction and log.has_applied(connection, interaction):
            return "That move had already been made. See /status for where things stand."
        return CHANGED_MEANWHILE

    has_landed = partial(encounters.has_reached, fight=change.after)
    return Write(store=store, has_landed=has_landed, explain_conflict=explain_conflict)


def _write_for_press(change: Change, to_send: list[Dispatch], pressed: int) -> Write:
    """Build the write for a press on a public prompt, whose answer redraws or retires that prompt if it needs to be."""
    anew = next((each for each in to_send if each.prompt == pressed), None)
    if anew and anew.in_place:
        return _write_of(change, [anew, *(each for each in to_send if each is not anew)])
    write, is_closed = _write_of(change, to_send), change.after.state.prompt(pressed) is None
    return replace(write, answer=OnPrompt(is_closed)) if is_closed or anew else write


def checked_note(typed: str | None, *, keep_lines: bool = False) -> str | None:
    note = "\n".join(filter(None, map(clean, (typed or "").splitlines()))) if keep_lines else clean(typed or "")
    if len(note) > limits.NOTE_LENGTH:
        raise Refusal(f"A note can have at most {limits.NOTE_LENGTH:,} characters; that one has {len(note):,}.")
    return note or None
