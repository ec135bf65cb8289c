"""Single fights as games that runs and studies can play: game n is one deal, solved."""
