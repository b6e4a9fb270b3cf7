"""The host's config file, which `config.example.toml` describes key by key."""

import os
import re
import tomllib
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

import rules
from bot.errors import StartupError
from rules import Refusal
from rules.text.decoding import decode

TOKEN_VARIABLE = "DISCORD_TOKEN"

_ODD_SPACE = re.compile(r"""(?P<quoted>"(?:[^"\\\n]|\\.)*"|'[^'\n]*')|[^\S\t\n ]""")

_Days = Annotated[int, Field(ge=0, le=36_500, strict=True)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("this must be a table, with its name in [brackets] and its keys on the lines below")
        for key in given:
            if key not in cls.model_fields:
                raise ValueError(f'there is no key "{key}". {cls._suggest(key)}')
        return given

    @classmethod
    def _suggest(cls, key: str) -> str:
        if near := get_close_matches(key.lower(), cls.model_fields, n=1):
            return f'Did you mean "{near[0]}"?'
        for name, section in Config():
            if isinstance(section, _Section) and key in type(section).model_fields:
                return f"Did you mean to put it under [{name}]?"
        return f"The keys here are: {', '.join(cls.model_fields)}."


class DatabaseConfig(_Section):
    url: str = Field(default="sqlite:///riposte.db", repr=False)  # It may hold a password.


class DiscordConfig(_Section):
    token: SecretStr | None = None
    shard_count: Annotated[int, Field(ge=1, strict=True)] | None = None
    shard_ids: Annotated[list[Annotated[int, Field(ge=0, strict=True)]], Field(min_length=1)] | None = None

    @field_validator("token")
    @classmethod
    def _trim_token(cls, token: SecretStr | None) -> SecretStr | None:
        return read_token(token.get_secret_value()) if token else None

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("shard_ids needs shard_count, the number of shards in all of the processes together")
        if max(self.shard_ids) >= self.shard_count or len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError(f"shard_ids must be different numbers from 0 to {self.shard_count - 1}")
        return self


class RetentionConfig(_Section):
    removed_server_days: _Days = 30
    ended_encounter_days: _Days = 365


class LogConfig(_Section):
    level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("level", mode="before")
    @classmethod
    def _accept_any_case(cls, level: Any) -> Any:
        return level.upper() if isinstance(level, str) else level


class Config(_Section):
    database: DatabaseConfig = Field(default_factory=DatabaseConfig)
    discord: DiscordConfig = Field(default_factory=DiscordConfig)
    retention: RetentionConfig = Field(default_factory=RetentionConfig)
    log: LogConfig = Field(default_factory=LogConfig)
    settings: dict[str, str] = Field(default_factory=dict)

    @field_validator("settings", mode="before")
    @classmethod
    def _read_settings(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        try:
            return dict(rules.read_setting(name, _as_typed(value)) for name, value in given.items())
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    def with_discord(self, **changes: object) -> Self:
        """Return a copy with some keys of [discord] replaced, checked as the file's are."""
        try:
            return self.model_copy(update={"discord": DiscordConfig.model_validate(dict(self.discord) | changes)})
        except ValidationError as error:
            raise StartupError(_explain(error)) from None


def read_token(text: str) -> SecretStr | None:
    """Return a pasted token without the spaces, quotes or `Bot` that come with it, or None if it is blank."""
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    return SecretStr(token) if token else None


def load_config(path: Path | None) -> Config:
    """Read the file, or take the defaults if there is none. A token in the environment wins over the file's."""
    try:
        config = Config.model_validate(read_toml(path) if path else {})
    except ValidationError as error:
        raise StartupError(f"{path} needs mending:\n{_explain(error)}") from None
    token = read_token(os.environ.get(TOKEN_VARIABLE, ""))
    return config.with_discord(token=token) if token else config


def read_toml(path: Path) -> dict[str, Any]:
    text = read_config_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 if place else -1]
        raise StartupError(f"{path} is not valid TOML: {error}. {_likely_cause(line)}") from None


def read_config_text(path: Path) -> str:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}. `riposte setup` writes a config file.") from None
    if text is None:
        raise StartupError(f"{path} is not plain text. Save it again as UTF-8.")
    # Copying from a web page brings no-break spaces, which TOML rejects anywhere but in quotes.
    return _ODD_SPACE.sub(lambda found: found["quoted"] or " ", text)


def _likely_cause(line: str) -> str:
    """Guess what is wrong with a line of invalid TOML. The hint never quotes the line, which may hold the token."""
    if odd := next((each for each in line.partition("#")[0] if not each.isascii() and not each.isalpha()), None):
        return f"That line has a {unicodedata.name(odd, 'stray character').lower()}. Type it again in plain characters."
    return 'Each line is a [table] or a key = value, and text needs quotes, as in pace = "post".'


def _as_typed(value: object) -> str:
    """Return a TOML value as someone would type it into `/settings`."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _explain(error: ValidationError) -> str:
    lines = []
    for fault in error.errors():
        place = ".".join(str(part) for part in fault["loc"])
        reason = fault["msg"].removeprefix("Value error, ")
        lines.append(f"  {place}: {reason}" if place else f"  {reason}")
    return "\n".join(lines)
