"""Loading a game's TOML entries: the shipped ones, users' files, and `--set` changes."""

import hashlib
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from sim.core.changes import Changes, spell_out
from sim.core.documents import (
    MAX_ENTRIES,
    Draft,
    PathLike,
    Paths,
    SavedFile,
    check_header,
    drafts_of,
    expanded,
    fold_keys,
    listed_files,
    parse,
    read_text,
)
from sim.core.errors import InputError
from sim.core.mistakes import MAX_MISTAKES, ContentError, Fault, Mistake, file_error
from sim.core.models import Entry, Label, Model
from sim.core.names import NameIndex

__all__ = [
    "Check",
    "Entry",
    "Label",
    "Library",
    "Model",
    "PathLike",
    "Paths",
    "SavedFile",
    "data_folder",
    "expanded",
    "load_library",
    "name_index",
    "read_text",
]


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
        return self._digest

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.entries, order="sorted")).hexdigest()[:16]

    def complain(self, kind: str, id_: str, problem: str) -> InputError:
        """An error about one entry, which names the file that it came from."""
        return ContentError([Mistake(self.origins[kind, id_], Fault(problem), kind, id_)])


Check = Callable[[Library], Iterable[tuple[str, str, Fault]]]
"""A game's own checks: each fault that they find, after the kind and id of its entry.

They also run on entries that have mistakes already, so that the user learns of all at once. Every
value is then of its type, but fields may conflict, and an id may name nothing.
"""


def name_index(noun: str, entries: Mapping[str, Entry]) -> NameIndex:
    """An index of entries by id, name and alias."""
    return NameIndex(noun, {id_: (entry.name, *entry.aliases) for id_, entry in entries.items()})


def data_folder(game: str) -> Path:
    package = Path(__file__).parents[1]
    in_wheel, in_checkout = package / "data", package.parent / "data"
    return (in_wheel if in_wheel.is_dir() else in_checkout) / game


def load_library(
    game: str,
    models: Mapping[str, type[Entry]],
    files: Paths = (),
    changes: Changes = (),
    check: Check | None = None,
) -> Library:
    """The game's shipped entries, overridden by each file in turn and then by the changes.

    Raises:
        ContentError: With every mistake in the files and changes.
    """
    shipped = _shipped(game, tuple(models.items()))
    paths, spelled = listed_files(files), spell_out(changes)
    if not paths and not spelled:
        return shipped
    from sim.core.editing import Editor

    editor = Editor(models, shipped.entries, shipped.origins)
    texts, drafts = _read(paths, game, models, editor.mistakes)
    editor.add(drafts)
    editor.change(spelled)
    library = Library(editor.entries, editor.origins, texts, tuple(spelled), tuple(editor.fittings))
    if check and not editor.has_enough:
        # Checks that trip over a guessed entry must not hide the mistakes that are known.
        with suppress(*[Exception] * bool(editor.mistakes)):
            editor.add_faults(islice(check(library), 3 * MAX_MISTAKES))
    if editor.mistakes:
        kinds = (mistake.kind for mistake in editor.mistakes if mistake.kind)
        manual = models.get(next(kinds, ""), Entry).manual
        raise ContentError(_in_file_order(editor.mistakes, drafts), manual)
    return library


def _read(
    paths: Sequence[Path | SavedFile], game: str, kinds: Mapping[str, Any], mistakes: list[Mistake]
) -> tuple[tuple[tuple[str, str], ...], list[Draft]]:
    """Each file's path and text, and the entries of all."""
    texts, drafts, unreadable = [], list[Draft](), list[Mistake]()
    for path in paths:
        try:
            text = path.text if isinstance(path, SavedFile) else read_text(path)
            document = parse(text, str(path), mistakes)
            check_header(document, str(path), game)
            texts.append((str(path), text))
            drafts += drafts_of(document, str(path), kinds, mistakes)
            if len(drafts) > MAX_ENTRIES:
                limit = f"the files hold over {MAX_ENTRIES:,} entries"
                raise file_error(path, f"{limit}; keep only those that you need.")
        except ContentError as error:
            unreadable += error.mistakes
    if unreadable:
        # Whatever the other files take from these would seem wrong too.
        raise ContentError(unreadable)
    return tuple(texts), drafts


def _in_file_order(mistakes: Iterable[Mistake], drafts: Sequence[Draft]) -> list[Mistake]:
    order: dict[tuple[str | None, ...], int] = {}
    for draft in drafts:
        order.setdefault((draft.file, None, None), len(order))
        order.setdefault((draft.file, draft.kind, draft.id), len(order))
    return sorted(
        dict.fromkeys(mistakes), key=lambda m: order.get((m.file, m.kind, m.id), len(order))
    )


@cache
def _shipped(game: str, models: tuple[tuple[str, type[Entry]], ...]) -> Library:
    """The game's own entries. Its tests run the game's checks on them, so loading need not."""
    entries: dict[str, dict[str, Entry]] = {kind: {} for kind, _ in models}
    origins, model_of = {}, dict(models)
    for draft in _shipped_drafts(game, model_of):
        try:
            entries[draft.kind][draft.id] = msgspec.convert(draft.table, model_of[draft.kind])
        except msgspec.ValidationError as error:
            raise ContentError([draft.mistake(Fault(f"{error}."))]) from None
        origins[draft.kind, draft.id] = draft.file
    return Library(entries, origins, (), (), ())


def _shipped_drafts(game: str, kinds: Mapping[str, Any]) -> Iterator[Draft]:
    mistakes: list[Mistake] = []
    for path in sorted(data_folder(game).glob("*.toml")):
        document = fold_keys(tomllib.loads(path.read_text("utf-8")), path.name, mistakes)
        yield from drafts_of(document, path.name, kinds, mistakes)
    if mistakes:
        raise ContentError(mistakes)
