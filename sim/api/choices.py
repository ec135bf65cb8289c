"""A game's set-up choices, from Python arguments or from typed flags, and back into flags."""

import argparse
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from sim.api.arguments import name_list, one_name, truth, whole_number
from sim.core.errors import InputError
from sim.core.labs import Choice
from sim.core.names import NameIndex, quoted


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def read_choices(game: str, known: Sequence[Choice], given: Mapping[str, Any]) -> dict[str, Any]:
    """The choices that are not left out, as plain values."""
    takes = {choice.name: choice.takes for choice in known}
    choices: dict[str, Any] = {}
    for name, value in given.items():
        if value is None:
            continue
        if name not in takes:
            advice = NameIndex.of_words("flag", map(flag_of, takes)).advice(name)
            raise InputError(f"{game} has no set-up flag {quoted(flag_of(name))}. {advice}")
        if takes[name] == "names":
            choices[name] = name_list(name, value)
        elif takes[name] == "name":
            choices[name] = one_name(name, value)
        elif takes[name] == "number":
            is_typed = isinstance(value, str) and value.strip().isdecimal() and len(value) < 10
            choices[name] = whole_number(name, int(value) if is_typed else value)
        else:
            choices[name] = truth(name, value)
    return {name: value for name, value in choices.items() if value is not False and value != []}


def as_flags(choices: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in choices.items():
        text = ",".join(value) if isinstance(value, list) else str(value)
        words += [flag_of(name)] if value is True else [flag_of(name), text]
    return words


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def parse_flags(known: Sequence[Choice], text: str) -> dict[str, Any]:
    """Set-up flags, `--content` and `--set`, typed as one string, as Python's arguments."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--content", action="append")
    parser.add_argument("--set", action="append", dest="changes")
    for choice in known:
        action = {"names": "append", "nothing": "store_true"}.get(choice.takes, "store")
        parser.add_argument(flag_of(choice.name), action=action, default=None)
    # No escapes, so that a Windows path keeps its backslashes.
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return vars(parser.parse_args(list(words)))
    except ValueError as error:
        flags = ", ".join(flag_of(choice.name) for choice in known)
        raise InputError(
            f"Cannot read --versus {quoted(text)}: {error}. It takes {flags}, --content and --set."
        ) from None
