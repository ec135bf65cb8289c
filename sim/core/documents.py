"""Reading a user's TOML file, however it was saved, into tables of entries."""

import codecs
import os
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sim.core.errors import InputError
from sim.core.mistakes import (
    MAX_MISTAKES,
    Fault,
    Mistake,
    Place,
    close_words,
    dotted,
    file_error,
    unknown,
)
from sim.core.names import quoted, slug

FORMAT_VERSION = 1
MAX_FILE_BYTES = 5_000_000
MAX_NESTING = 16
MAX_ENTRIES = 5_000
MAX_LINES = 200_000
MAX_VALUES = 100_000
"""Loading takes its time by the value, and 5 MB can hold millions."""

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]

# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS = r"(?:\.[ \t]*+[\w-]++[ \t]*+){40}|(?:[\[{][\w =-]*+){40}"
# An unclosed quote matches too, so that no text is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_SLIPS = {
    "[\u2018\u2019\u201c\u201d]": 'Use straight quotes: ".',
    r"=\s*(True|TRUE|False|FALSE)\b": "Write true and false in lower case.",
    r"^\s*\[[^\]\"'=]*([^\x00-\x7f]|\w \w)[^\]\"'=]*\]": (
        'An id with spaces, or letters beyond a to z, goes in quotes: [card."my id"].'
    ),
    r"=\s*(?!true|false)[^\W\d]": "Put words in double quotes.",
    r"^\s*[\w-]+\s*:": "Write = between a field and its value.",
    r"\{[^}]*$(?<!\[)": "A { } table stays on one line; only a [ ] list inside it may break.",
}


@dataclass(frozen=True)
class SavedFile:
    """A content file as a saved run recorded it, whatever has become of the file since."""

    path: str
    text: str

    def __fspath__(self) -> str:
        return self.path

    def __str__(self) -> str:
        return self.path


class Draft(NamedTuple):
    """An entry as a file gives it, not yet checked."""

    file: str
    kind: str
    id: str
    table: dict[str, Any]

    def mistake(self, fault: Fault) -> Mistake:
        return Mistake(self.file, fault, self.kind, self.id)


def listed_files(files: Any) -> list[Path | SavedFile]:
    several = isinstance(files, Iterable) and not isinstance(files, str)
    listed = files if several else () if files is None else [files]
    try:
        return [file if isinstance(file, SavedFile) else Path(file) for file in listed]
    except TypeError:
        raise InputError(f"`content` cannot be {files!r:.60}. Give paths of TOML files.") from None


def expanded(path: PathLike) -> Path:
    """A path with `~` replaced. One like `~nobody` stays as it is."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        return Path(path)


def is_file(name: str) -> bool:
    """Unlike `Path.is_file`, it takes any text."""
    return os.path.isfile(expanded(name))  # noqa: PTH113


def names_or_files(given: str | Iterable[str]) -> list[str]:
    """The items of a typed list. A comma in the name of a file separates nothing."""
    texts = [given] if isinstance(given, str) else given
    parts = (part for text in texts for part in ([text] if is_file(text) else text.split(",")))
    return [part.strip() for part in parts if part.strip()]


def read_text(path: Path) -> str:
    """A user's text file, whatever its byte-order mark and line endings."""
    try:
        with expanded(path).open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise file_error(path, f"{error.strerror}. Check the path.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise file_error(path, f"it is over the limit of {MAX_FILE_BYTES // 10**6} MB; split it.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        return raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise file_error(path, f"line {line}: not UTF-8 or UTF-16. Save it as UTF-8.") from None


def field_name(key: str) -> str:
    """A key in the form of the models' fields."""
    return key if key.isascii() and key.isalpha() and key.islower() else slug(key).replace("-", "_")


@lru_cache(4)
def load_toml(text: str) -> dict[str, Any]:
    """Shared between callers, since a study loads the same files again for each change.

    Raises:
        RecursionError: It is nested far too deep.
        InputError: It is too long to read in a few seconds.
    """
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it has over {MAX_LINES:,} lines; shorten it.")
    most_texts = MAX_LINES + 2 * MAX_VALUES
    bare, texts = _TEXT_OR_COMMENT.subn("_", text, most_texts)
    has_too_many = texts == most_texts or sum(map(bare.count, "=,.[")) > MAX_VALUES
    if re.search(_ENDLESS, bare[:MAX_VALUES] if has_too_many else bare):
        raise RecursionError
    if has_too_many:
        raise InputError(f"it has over {MAX_VALUES:,} values; keep only the entries that you need.")
    return tomllib.loads(text)


def parse(text: str, file: str, mistakes: list[Mistake]) -> dict[str, Any]:
    """A file's tables, with their keys folded.

    Raises:
        ContentError: It is not TOML, so that nothing more can be said of it.
    """
    try:
        document: dict[str, Any] = fold_keys(load_toml(text), file, mistakes)
    except InputError as error:
        raise file_error(file, str(error)) from None
    except ValueError as error:
        raise file_error(file, f"not valid TOML: {error}. {_mend(text, str(error))}") from None
    except RecursionError:
        raise file_error(file, f"nested over {MAX_NESTING} levels deep; flatten it.") from None
    return document


def _mend(text: str, error: str) -> str:
    at = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(at[1]) - 1] if at else ""
    if not line:
        return "Look for an unclosed bracket or quote."
    if re.search("twice|overwrite", error):
        return f"{quoted(line)} repeats what stands above it; keep one."
    hints = (hint for slip, hint in _SLIPS.items() if re.search(slip, line[:500].rstrip()))
    # Quoting the line shows up what an editor hides, such as a no-break space.
    return f"Correct {quoted(line)}. {next(hints, '')}".rstrip()


def fold_keys(value: Any, file: str, mistakes: list[Mistake], place: Place = ()) -> Any:
    """A value with every key as a field's name. Raises RecursionError if it is nested too deep."""
    if len(place) > MAX_NESTING:
        raise RecursionError
    if isinstance(value, list):
        return [fold_keys(item, file, mistakes, (*place, n)) for n, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    folded, spelled = {}, dict[str, str]()
    for key, item in value.items():
        name = field_name(key)
        if spelled.setdefault(name, key) != key and len(mistakes) < MAX_MISTAKES:
            keys = f"{quoted(spelled[name])} and {quoted(key)}"
            where = f" in {dotted(place)}" if place else ""
            mistakes.append(Mistake(file, Fault(f"{keys}{where} mean the same; keep one.")))
        folded[name] = fold_keys(item, file, mistakes, (*place, key))
    return folded


def check_header(document: dict[str, Any], file: str, game: str) -> None:
    """Refuse a file of another format or game, whose entries would all seem wrong."""
    version = document.get("format", FORMAT_VERSION)
    if version not in (FORMAT_VERSION, str(FORMAT_VERSION)) or version is True:
        raise file_error(
            file,
            f"its format is {shown(version)}, but this version reads format {FORMAT_VERSION}. "
            "Correct the number or upgrade tabletop-sim.",
        )
    declared = document.get("game", game)
    if not isinstance(declared, str) or slug(declared) != game:
        raise file_error(file, f"it is for the game {shown(declared)}, not {game}.")


def drafts_of(
    document: dict[str, Any], file: str, kinds: Collection[str], mistakes: list[Mistake]
) -> Iterator[Draft]:
    """A file's entries. Those under a misspelt kind are taken as of the likeliest kind."""
    words = [kind.replace("_", "-") for kind in kinds]
    form = f"Start each entry with [KIND.ID], where KIND is one of: {', '.join(words)}."
    loose = []
    for kind, tables in document.items():
        if kind in ("format", "game"):
            continue
        if not isinstance(tables, dict):
            loose.append(kind)
            continue
        if kind not in kinds:
            if len(mistakes) >= MAX_MISTAKES:
                continue
            fault = unknown("kind", kind.replace("_", "-"), words)
            mistakes.append(Mistake(file, fault))
            if not close_words(kind, words):
                continue
            kind = field_name(fault.nearest or "")
        for key, table in tables.items():
            if not isinstance(table, dict):
                loose.append(f"{kind}.{key}")
            elif not key:
                mistakes.append(Mistake(file, Fault(f"a {kind}'s id has no letters; rename it.")))
            else:
                yield Draft(file, kind, key.replace("_", "-"), table)
    if loose:
        mistakes.append(Mistake(file, Fault(f"{quoted(loose[0])} is not an entry. {form}")))


def shown(value: object) -> str:
    """A value of a user's file, for a message."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a number of over 30 digits"
    return str(value).lower()
