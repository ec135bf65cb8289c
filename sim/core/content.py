"""Loading a game's TOML entries: the shipped ones, users' files, and `--set` changes."""

import codecs
import difflib
import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from sim.core.changes import Changes, set_field, spell_out
from sim.core.errors import InputError
from sim.core.names import NameIndex, quoted, slug

FORMAT_VERSION = 1
MAX_FILE_BYTES = 5_000_000
MAX_NESTING = 16

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]

_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"
Label = Annotated[str, msgspec.Meta(min_length=1, max_length=80, pattern=_PRINTABLE)]

_Tables = dict[str, dict[str, Any]]


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A checked table of a content file."""


class Entry(Model, frozen=True, kw_only=True):
    """A named piece of content. Its id is the key of its table."""

    manual: ClassVar[str] = "docs/content.md"
    """The page that a mistake in such an entry points to."""

    name: Label
    aliases: tuple[Label, ...] = ()


@dataclass(frozen=True)
class SavedFile:
    """A content file as a saved run recorded it, whatever has become of the file since."""

    path: str
    text: str

    def __fspath__(self) -> str:
        return self.path

    def __str__(self) -> str:
        return self.path


@dataclass(frozen=True)
class Library:
    """A game's checked entries, by kind and id, and what the user changed."""

    entries: Mapping[str, Mapping[str, Any]]
    origins: Mapping[tuple[str, str], str]
    custom_files: tuple[tuple[str, str], ...]
    changes: tuple[str, ...]
    custom_entries: tuple[tuple[str, str], ...]
    """The kinds and ids that the user added or changed."""

    def digest(self) -> str:
        """A hash of every entry, to tell whether two runs used the same content."""
        return hashlib.sha256(msgspec.json.encode(self.entries, order="sorted")).hexdigest()[:16]

    def complain(self, kind: str, id_: str, problem: str) -> InputError:
        """An error about one entry, which names the file that it came from."""
        return InputError(f"{self.origins[kind, id_]}: {kind}.{id_}: {problem}")


def name_index(noun: str, entries: Mapping[str, Entry]) -> NameIndex:
    """An index of entries by id, name and alias."""
    return NameIndex(noun, {id_: (entry.name, *entry.aliases) for id_, entry in entries.items()})


def load_library(
    game: str, models: Mapping[str, type[Entry]], files: Paths = (), changes: Changes = ()
) -> Library:
    """The game's shipped entries, overridden by each file in turn and then by the changes."""
    custom = [(path, _text_of(path)) for path in _paths(files)]
    documents = [*_shipped(game), *((str(path), _parse(text, str(path))) for path, text in custom)]
    entries: _Tables = {kind: {} for kind in models}
    origins = {}
    changed = []
    for number, (origin, document) in enumerate(documents):
        for kind, id_, table in _tables(document, origin, game, models):
            entries[kind][id_] = _check(table, models[kind], f"{origin}: {kind}.{id_}")
            origins[kind, id_] = origin
            changed += [(kind, id_)] if number >= len(_shipped(game)) else []
    spelled = spell_out(changes)
    for change in spelled:
        changed.append(_apply_change(change, entries))
        origins[changed[-1]] = f"--set {quoted(change)}"
    texts = tuple((str(path), text) for path, text in custom)
    return Library(entries, origins, texts, tuple(spelled), tuple(dict.fromkeys(changed)))


def _text_of(file: Path | SavedFile) -> str:
    return file.text if isinstance(file, SavedFile) else read_text(file)


def _paths(files: Any) -> list[Path | SavedFile]:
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


def read_text(path: Path) -> str:
    """A user's text file, whatever its byte-order mark and line endings."""
    try:
        with expanded(path).open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB; split it.")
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
        raise InputError(f"{path}, line {line}: not UTF-8 or UTF-16. Save it as UTF-8.") from None


def data_folder(game: str) -> Path:
    package = Path(__file__).parents[1]
    in_wheel, in_checkout = package / "data", package.parent / "data"
    return (in_wheel if in_wheel.is_dir() else in_checkout) / game


@cache
def _shipped(game: str) -> list[tuple[str, dict[str, Any]]]:
    paths = sorted(data_folder(game).glob("*.toml"))
    return [(path.name, _parse(path.read_text("utf-8"), path.name)) for path in paths]


def _parse(text: str, origin: str) -> dict[str, Any]:
    too_deep = InputError(f"{origin}: nested over {MAX_NESTING} levels deep; flatten it.")

    def fold_keys(value: Any, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise too_deep
        if isinstance(value, list):
            return [fold_keys(item, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        folded = {_field(key): fold_keys(item, depth + 1) for key, item in value.items()}
        if len(folded) < len(value):
            keys = ", ".join(map(quoted, value))
            raise InputError(f"{origin}: two of the keys {keys} mean the same; keep one.")
        return folded

    try:
        document: dict[str, Any] = fold_keys(tomllib.loads(text), 0)
    except ValueError as error:
        # Quoting the line shows up what an editor hides, such as a no-break space.
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1] if at else ""
        mend = f"Correct {quoted(line)}." if line else "Look for an unclosed bracket or quote."
        raise InputError(f"{origin} is not valid TOML: {error}. {mend}") from None
    except RecursionError:
        raise too_deep from None
    return document


def _field(key: str) -> str:
    return key if key.isascii() and key.isalpha() and key.islower() else slug(key).replace("-", "_")


def _tables(
    document: dict[str, Any], origin: str, game: str, kinds: Iterable[str]
) -> Iterable[tuple[str, str, Any]]:
    if str(document.get("format", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise InputError(
            f"{origin} has format {document['format']!r}, but this version reads format "
            f"{FORMAT_VERSION}. Correct the number or upgrade tabletop-sim."
        )
    if slug(str(document.get("game", game))) != game:
        raise InputError(f"{origin} is for the game {document['game']!r}, not {game}.")
    for kind, tables in document.items():
        if kind in ("format", "game"):
            continue
        if kind not in kinds or not isinstance(tables, dict):
            raise InputError(
                f"{origin}: {quoted(kind)} is not a table of entries. Start each entry with "
                f"[KIND.ID], where KIND is one of: {', '.join(kinds)}."
            )
        for key, table in tables.items():
            if not key:
                raise InputError(f"{origin}: a {kind} has an id without letters; rename it.")
            yield kind, slug(key), table


def _check(table: Any, model: type[Entry], place: str) -> Entry:
    try:
        return msgspec.convert(table, model)
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at `$")
        path = field.rstrip("`").replace("[", ".").replace("]", "")
        raise InputError(f"{place}{path}: {_explain(problem, model)}") from None


def vocabulary(models: Mapping[str, type[Entry]]) -> set[str]:
    """Every kind, field and fixed word that a game's files can use."""
    fields, values = _vocabulary(list(msgspec.json.schema_components(models.values())))
    return {*models, *fields, *values}


def declared_game(path: PathLike) -> str | None:
    """The game that a content file says it is for."""
    game = _parse(read_text(Path(path)), str(path)).get("game")
    return None if game is None else str(game)


def _explain(problem: str, model: type[Entry]) -> str:
    mend = f"See {model.manual} for the fields."
    if "matching regex" in problem:
        return "a name cannot hold control characters or line breaks. Take them out."
    if unknown := re.search(r"(unknown field|Invalid (?:enum )?value) [`'](.*)[`']", problem):
        fields, values = _vocabulary(msgspec.json.schema(model))
        noun, known = ("field", fields) if "field" in unknown[1] else ("value", values)
        near = difflib.get_close_matches(unknown[2].lower(), known - {unknown[2]}, n=1)
        problem = f"unknown {noun} {quoted(unknown[2])}"
        mend = f"Did you mean {near[0]}? {mend}" if near else mend
    return f"{problem}. {mend}"


def _vocabulary(schema: Any) -> tuple[set[str], set[str]]:
    """The names of all fields in a JSON schema, and all the words that its fields can hold."""
    fields: set[str] = set()
    values: set[str] = set()
    parts = [schema]
    for part in parts:
        if isinstance(part, dict):
            fields.update(part.get("properties", ()))
            values.update(part.get("enum", ()))
        parts += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return fields, values


def _apply_change(change: str, entries: _Tables) -> tuple[str, str]:
    """Apply one `kind.id.field=value`, and return the kind and id that it changed."""
    path, equals, text = change.partition("=")
    steps = path.strip().split(".")
    if not equals or len(steps) < 3:
        raise InputError(f"--set {quoted(change)} is not of the form KIND.ID.FIELD=VALUE.")
    kind = NameIndex.of_words("kind", entries).find(steps[0])
    id_ = name_index(kind, entries[kind]).find(steps[1])
    entry = entries[kind][id_]
    table = json.loads(msgspec.json.encode(entry))
    set_field(table, steps[2:], text, path)
    entries[kind][id_] = _check(table, type(entry), f"--set {kind}.{id_}")
    return kind, id_
