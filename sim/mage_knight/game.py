"""Mage Knight as the commands that list and check content see it."""

from collections.abc import Mapping

from sim.core.changes import Changes
from sim.core.content import Entry, Paths
from sim.mage_knight.combat.checking import load_fight_content
from sim.mage_knight.content import Content
from sim.mage_knight.models import MODELS


class MageKnight:
    aliases = ("mk",)
    models: Mapping[str, type[Entry]] = MODELS

    def load_content(self, files: Paths, changes: Changes) -> Content:
        return load_fight_content(files, changes)

    def read_back(self, content: Content, kind: str, id_: str) -> list[str]:
        from sim.mage_knight.describing import describe

        return describe(content, kind, id_)
