"""The nemesis difficulty study in words, tables and figures."""
