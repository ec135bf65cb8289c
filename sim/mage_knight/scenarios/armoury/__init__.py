"""Everything that the kernel needs to pack a fight's `Kit` by itself.

The combat packer's own steps run here once for all content. Where a step depends on what else is
in the fight, it is run for each case, and the kernel picks by `Fact`s.
"""

from sim.mage_knight.scenarios.armoury.packing import new_desk, pack_armoury, pack_tokens

__all__ = ["new_desk", "pack_armoury", "pack_tokens"]
