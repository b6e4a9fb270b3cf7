"""Which system an encounter plays, while that is still open."""

from rules.engine import who
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for, read_setting, settings_for, systems
from rules.model.state import Encounter
from rules.text.names import listed


def usual_title(system: str) -> str:
    return f"{systems()[system].title} fight"


def own_title(state: Encounter) -> str | None:
    """The title that someone gave the encounter, or None if it has the default title."""
    return None if state.name == usual_title(state.system) else state.name


def unusual_settings(state: Encounter) -> dict[str, str]:
    """The encounter's settings that differ from the defaults for its system and pace."""
    settings = {**state.settings, **state.next_settings}
    usual = settings_for(state.system, {"pace": settings["pace"]})
    return {name: value for name, value in settings.items() if value != usual.get(name)}


def pick(scene: EngineScene, move: moves.PickSystem) -> None:
    who.require_gm(scene, "pick the game")
    state, (_, system) = scene.state, read_setting("system", move.system)
    if state.round:
        raise Refusal("A fight that has begun keeps its game. End it, then use /encounter start and choose another.")
    if state.everyone and game_for(system) is not scene.game:
        names = listed(each.name for each in state.everyone.values())
        raise Refusal(f"{systems()[system].title} has other sheets. First /encounter remove {names}.")
    _switch(scene, system)
    scene.report(f"This fight plays {systems()[system].title}")


def would_follow(state: Encounter, system: str) -> bool:
    """Whether the encounter would take this system from a character or a prepared fight that brought it."""
    return state.system_choice == "unmade" and (game_for(system) is game_for(state.system) or not state.everyone)


def follow(scene: EngineScene, system: str) -> None:
    """Where nobody has chosen a system, take that of the first character or prepared fight to bring one."""
    state = scene.state
    if would_follow(state, system):
        _switch(scene, system)
        if system != state.system:
            scene.show("Nobody had picked a game. The GM can pick another on the tracker.")
            scene.report(f"This fight plays {systems()[system].title}")


def _switch(scene: EngineScene, system: str) -> None:
    state = scene.state
    scene.update(
        system=system,
        system_choice="open",
        name=own_title(state) or usual_title(system),
        settings=settings_for(system, {"pace": state.settings["pace"], **unusual_settings(state)}),
        terrain=state.terrain if game_for(system) is scene.game else (),
    )
