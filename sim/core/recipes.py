"""What it takes to build a match anywhere, and the few matches that a process keeps built."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import msgspec

from sim.core.content import SavedFile
from sim.core.games import Content, Game, Match, PlayableGame

_MATCHES_KEPT = 64
_CONTENTS_KEPT = 16


@dataclass(frozen=True)
class ContentRecipe:
    """Loaded content that travels as the text of its custom files and its changes."""

    name: str
    game: Game[Any] = field(compare=False)
    files: tuple[tuple[str, str], ...] = field(compare=False)
    changes: tuple[str, ...] = field(compare=False)
    at_hand: Content | None = field(compare=False, repr=False)

    @classmethod
    def of(cls, game: Game[Any], content: Content) -> "ContentRecipe":
        files, changes = content.library.custom_files, content.library.changes
        return cls(_name_content(type(game), files, changes), game, files, changes, content)

    def load(self) -> Any:
        return self.at_hand or _load(self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self, at_hand=None))


@dataclass(frozen=True)
class MatchRecipe:
    """Recipes with the same name play the same games."""

    name: str
    game: PlayableGame[Any, Any] = field(compare=False)
    content: ContentRecipe = field(compare=False)
    setup: object = field(compare=False)

    @classmethod
    def of(cls, game: PlayableGame[Any, Any], content: Content, setup: object) -> "MatchRecipe":
        recipe = ContentRecipe.of(game, content)
        return cls(_digest(recipe.name, setup), game, recipe, setup)

    def build(self) -> Match:
        return _build(self)


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16]


@lru_cache(_CONTENTS_KEPT)
def _name_content(game: type, files: tuple[tuple[str, str], ...], changes: tuple[str, ...]) -> str:
    """Paths are left out, so that a run resumes after its files have moved."""
    return _digest(game.__module__, game.__name__, [text for _, text in files], changes)


@lru_cache(_CONTENTS_KEPT)
def _load(recipe: ContentRecipe) -> Any:
    return recipe.game.load_content([SavedFile(*file) for file in recipe.files], recipe.changes)


@lru_cache(_MATCHES_KEPT)
def _build(recipe: MatchRecipe) -> Match:
    return recipe.game.match(recipe.content.load(), recipe.setup)
