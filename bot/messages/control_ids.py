"""The ids of buttons, menus and forms: `r1:verb:argument:…`. Ids already sent must keep working."""

_FORMAT = "r1"


def control_id(verb: str, *args: str | int) -> str:
    return ":".join(map(str, (_FORMAT, verb, *args)))


def read_control_id(text: str) -> tuple[str, list[str]] | None:
    """The verb and its arguments, or None for an id of another format."""
    version, verb, *args = (*text.split(":"), "")
    return (verb, args[:-1]) if version == _FORMAT else None
