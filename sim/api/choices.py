"""A game's set-up choices, from Python arguments or from typed flags, and back into flags."""

import argparse
import hashlib
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from sim.api.arguments import name_list, number_list, one_name, truth, whole_number
from sim.api.synonyms import synonyms_of
from sim.core.content import read_text
from sim.core.documents import is_file, names_or_files
from sim.core.errors import InputError
from sim.core.labs import Choice, flag_of
from sim.core.names import NameIndex, quoted


def read_choices(game: str, known: Sequence[Choice], given: Mapping[str, Any]) -> dict[str, Any]:
    """The choices that are not left out, as plain values."""
    takes = {choice.name: choice.takes for choice in known}
    choices: dict[str, Any] = {}
    files = {choice.name for choice in known if choice.may_be_file}
    for name, typed in given.items():
        value = _paths_as_text(typed) if name in files else typed
        if value is None:
            continue
        if f"no_{name}" in takes:
            name, value = f"no_{name}", not truth(name, value)
        if name not in takes:
            advice = NameIndex.of_words("flag", map(flag_of, takes)).advice(name)
            raise InputError(f"{game} has no set-up flag {quoted(flag_of(name))}. {advice}")
        if any(choice.are_numbers and choice.name == name for choice in known):
            choices[name] = number_list(name, value)
        elif takes[name] == "names":
            choices[name] = name_list(name, value)
        elif takes[name] == "name":
            # The command line gives a list where another game's flag of this name takes several.
            is_wrapped = isinstance(value, list) and len(value) == 1
            choices[name] = one_name(name, value[0] if is_wrapped else value)
        elif takes[name] == "number":
            is_typed = isinstance(value, str) and value.strip().isdecimal() and len(value) < 10
            choices[name] = whole_number(name, int(value) if is_typed else value)
        else:
            choices[name] = truth(name, value)
    return {name: value for name, value in choices.items() if value is not False and value != []}


def _paths_as_text(value: object) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_paths_as_text, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def hash_of_files(known: Sequence[Choice], choices: Iterable[Mapping[str, Any]]) -> str | None:
    """Of the text of the files that some set-ups name, if they name any."""
    values = [own.get(each.name, ()) for own in choices for each in known if each.may_be_file]
    names = [name for value in values for name in names_or_files(value)]
    texts = [read_text(Path(name)) for name in names if is_file(name)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16] if texts else None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def parse_flags(known: Sequence[Choice], text: str) -> dict[str, Any]:
    """Set-up flags, `--content` and `--set`, typed as one string, as Python's arguments."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--content", action="append")
    parser.add_argument("--set", action="append", dest="changes")
    flags = [flag_of(choice.name) for choice in known]
    for choice, flag in zip(known, flags, strict=True):
        action = {"names": "append", "nothing": "store_true"}.get(choice.takes, "store")
        parser.add_argument(flag, *synonyms_of(flag, flags), action=action, default=None)
    # No escapes, so that a Windows path keeps its backslashes.
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return vars(parser.parse_args(list(words)))
    except ValueError as error:
        raise InputError(
            f"Cannot read --versus {quoted(text)}: {error}. "
            f"It takes {', '.join(flags)}, --content and --set."
        ) from None
