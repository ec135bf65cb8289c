"""The matchup study as words, tables and figures."""
