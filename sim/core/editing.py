"""Putting a user's entries and changes on top of a game's own, and gathering their mistakes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from sim.core.changes import set_field, split_change
from sim.core.conforming import Fitting
from sim.core.documents import MAX_FILE_BYTES, MAX_NESTING, MAX_VALUES, Draft, fold_keys, shown
from sim.core.errors import InputError
from sim.core.extending import cycle_problem, extended, originals_first, table_of
from sim.core.mistakes import (
    MAX_MISTAKES,
    Fault,
    Mistake,
    close_words,
    file_error,
    part_at,
    unknown,
)
from sim.core.models import Entry
from sim.core.names import NameIndex, quoted, slug

Key = tuple[str, str]
"""An entry's kind and id."""


class _Original(NamedTuple):
    """What an entry can extend."""

    id: str
    entry: Entry
    faults: Sequence[Fault] = ()
    whole: bool = True


_UNKNOWN = _Original("", Entry(name="?"), whole=False)


class Editor:
    """Holds every entry. One that has mistakes is held as the best guess at what was meant."""

    def __init__(
        self,
        models: Mapping[str, type[Entry]],
        shipped: Mapping[str, Mapping[str, Entry]],
        origins: Mapping[Key, str],
    ) -> None:
        self.entries: dict[str, dict[str, Any]] = {k: dict(own) for k, own in shipped.items()}
        self.origins = dict(origins)
        self.fittings: dict[Key, list[Fitting]] = {}
        """How each of the user's entries came about: from its file, then by each change."""
        self.mistakes: list[Mistake] = []
        self._models, self._shipped = models, shipped
        self._latest: dict[Key, int] = {}
        self._drafts: Sequence[Draft] = ()
        self._names: dict[str, dict[str, set[str]]] = {}
        self._told: set[tuple[str, str, Fault]] = set()
        self._unknown: dict[Key, Fault] = {}
        self._inherited_bytes = self._inherited_values = 0

    @property
    def has_enough(self) -> bool:
        return len(self.mistakes) >= MAX_MISTAKES

    def add(self, drafts: Sequence[Draft]) -> None:
        """Add the entries of all files. Of two with one id, the later wins."""
        self._drafts = drafts
        self._latest = {(draft.kind, draft.id): number for number, draft in enumerate(drafts)}
        earlier: dict[Key, int] = {}
        sources: list[int | _Original | None] = []
        for number, draft in enumerate(drafts):
            sources.append(None if self.has_enough else self._source(draft, earlier))
            earlier[draft.kind, draft.id] = number
        made: dict[int, _Original] = {}
        for step in originals_first([each if isinstance(each, int) else None for each in sources]):
            if isinstance(step, list):
                problem = cycle_problem([drafts[number].id for number in step])
                self._tell(drafts[step[0]], [Fault(problem, ("extends",))])
            for number in step if isinstance(step, list) else [step]:
                if self.has_enough:
                    return
                draft, source = drafts[number], sources[number]
                original = made.get(source, _UNKNOWN) if isinstance(source, int) else source
                fitting = self._fit(draft, original)
                faults = fitting.faults + fitting.conflicts
                made[number] = _Original(draft.id, fitting.value, faults, fitting.whole)
                if self._latest[draft.kind, draft.id] == number:
                    self.fittings[draft.kind, draft.id] = [fitting]
        self.fittings = {key: self.fittings[key] for key in self._latest}
        for (kind, id_), number in self._latest.items():
            self.entries[kind][id_] = made[number].entry
            self.origins[kind, id_] = drafts[number].file

    def _source(self, draft: Draft, earlier: Mapping[Key, int]) -> int | _Original | None:
        """What a draft extends: another draft, by its number, or an entry that is there already."""
        fields = self._models[draft.kind].__struct_encode_fields__
        strange = (key for key in draft.table if key not in fields and key.startswith("e"))
        for key in [] if "extends" in draft.table else close_words("extends", strange, 0.75)[:1]:
            self._tell(draft, [unknown("field", key, ["extends"]).at(key)])
            draft.table["extends"] = draft.table.pop(key)
        if "extends" not in draft.table:
            return None
        name = draft.table.pop("extends")
        id_: str | Fault = Fault(f"must be an id in quotes, not {shown(name)}.")
        if isinstance(name, str):
            id_ = self.resolve(draft.kind, name)
        if isinstance(id_, str):
            numbers = earlier if id_ == draft.id else self._latest
            if (draft.kind, id_) in numbers:
                return numbers[draft.kind, id_]
            if id_ in self._shipped[draft.kind]:
                return _Original(id_, self._shipped[draft.kind][id_])
            id_ = Fault(
                "it extends itself, and no earlier entry has this id. Name another entry, or give "
                "the file with the original first."
            )
        self._tell(draft, [id_.at("extends")])
        return _UNKNOWN

    def _fit(self, draft: Draft, original: _Original | None) -> Fitting:
        table, whole = draft.table, original is None or original.whole
        if original is not None and whole:
            inherited_text = msgspec.json.encode(original.entry)
            self._inherited_bytes += len(inherited_text)
            self._inherited_values += inherited_text.count(b",")
            if self._inherited_bytes > MAX_FILE_BYTES or self._inherited_values > MAX_VALUES:
                limit = f"{MAX_FILE_BYTES // 10**6} MB or {MAX_VALUES:,} values"
                raise file_error(draft.file, f"entries inherit over {limit}; extend fewer.")
            table = extended(original.entry, table, None if original.id == draft.id else draft.id)
        fitting = Fitting(table, self._models[draft.kind], self.resolve, whole)
        inherited = original.faults if original else ()
        self._tell(draft, (f for f in fitting.faults + fitting.conflicts if f not in inherited))
        return fitting

    def change(self, changes: Iterable[str]) -> None:
        """Apply each `kind.id.field=value`. Fields need fit together only after the last."""
        last: dict[Key, Draft] = {}
        for change in changes:
            if self.has_enough:
                break
            origin = f"--set {quoted(change)}"
            try:
                draft = self._changed(change, origin)
            except InputError as error:
                self.mistakes.append(Mistake(origin, Fault(str(error))))
                continue
            key = draft.kind, draft.id
            fitting = Fitting(draft.table, self._models[draft.kind], self.resolve)
            self._tell(draft, fitting.faults)
            self.fittings.setdefault(key, []).append(fitting)
            self.entries[draft.kind][draft.id], self.origins[key] = fitting.value, origin
            last[key] = draft
        for key, draft in last.items():
            if all(fitting.whole for fitting in self.fittings[key]):
                self._tell(draft, self.fittings[key][-1].conflicts)

    def _changed(self, change: str, origin: str) -> Draft:
        kind, name, steps, text = split_change(change)
        kind = NameIndex.of_words("kind", self.entries).find(kind)
        if (id_ := slug(name)) not in self.entries[kind]:
            names = {each: (e.name, *e.aliases) for each, e in self.entries[kind].items()}
            id_ = NameIndex(kind.replace("_", " "), names).find(name)
        table = table_of(self.entries[kind][id_])
        set_field(table, steps, text)
        try:
            return Draft(origin, kind, id_, fold_keys(table, origin, self.mistakes, (kind, id_)))
        except RecursionError:
            raise InputError(f"nested over {MAX_NESTING} levels deep; flatten it.") from None

    def add_faults(self, found: Iterable[tuple[str, str, Fault]]) -> None:
        """Add what the game's own checks found, unless a guess may be its cause."""
        shaky = {id_ for (_, id_), own in self.fittings.items() if any(f.is_shaky for f in own)}
        partial = {id_ for (_, id_), own in self.fittings.items() if not own[0].whole}
        for kind, id_, each in found:
            value = part_at(self.entries[kind][id_], each.field)
            names_shaky = isinstance(value, str) and value in shaky
            if names_shaky or partial.intersection(re.findall(r"[\w-]+", each.problem)):
                continue
            fault: Fault | None = each
            for fitting in reversed(self.fittings.get((kind, id_), ())):
                fault = fault and fitting.as_written(fault)
            if fault:
                self.mistakes.append(Mistake(self.origins[kind, id_], fault, kind, id_))

    def _tell(self, draft: Draft, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if (draft.kind, draft.id, fault) not in self._told:
                self._told.add((draft.kind, draft.id, fault))
                self.mistakes.append(draft.mistake(fault))

    def resolve(self, kind: str, name: str) -> str | Fault:
        """The id that a file means by an id, a name or an alias. Prefixes are only for typing."""
        shipped = self._shipped[kind]
        id_ = name if name in shipped else slug(name)
        if id_ in shipped or (kind, id_) in self._latest:
            return id_
        ids = self._ids_by_name(kind).get(id_, set())
        if len(ids) > 1:
            return Fault(f"{quoted(name)} could be {' or '.join(sorted(ids)[:5])}. Write the id.")
        if ids:
            return min(ids)
        # Every copy of an entry asks again, and the nearest words are slow to find.
        if (kind, name) not in self._unknown:
            own = [each for its_kind, each in self._latest if its_kind == kind]
            known = dict.fromkeys([*shipped, *own])
            self._unknown[kind, name] = unknown(kind.replace("_", " "), name, known)
        return self._unknown[kind, name]

    def _ids_by_name(self, kind: str) -> Mapping[str, set[str]]:
        if kind not in self._names:
            named = [(id_, [e.name, *e.aliases]) for id_, e in self._shipped[kind].items()]
            for draft in (draft for draft in self._drafts if draft.kind == kind):
                aliases = draft.table.get("aliases")
                listed = aliases if isinstance(aliases, list) else []
                named.append((draft.id, [draft.table.get("name", ""), *listed]))
            ids = self._names[kind] = {}
            for id_, names in named:
                for name in names:
                    if isinstance(name, str) and slug(name):
                        ids.setdefault(slug(name), set()).add(id_)
        return self._names[kind]
