"""How hard each nemesis of Aeon's End is, and why."""
